"""Handling one message: flood limits, interpreting, dispatching and muting repeated replies."""

from attrs import Factory, define, frozen

from cluesome_chat.commands.dispatch import dispatch
from cluesome_chat.commands.registry import COMMANDS, WITH_ARGUMENT, Needs
from cluesome_chat.commands.request import Request
from cluesome_chat.meaning import intents
from cluesome_chat.meaning.interpret import interpret
from cluesome_chat.meaning.situation import LONGEST_MESSAGE, typed_in
from cluesome_chat.moderator import flood
from cluesome_chat.moderator.repeats import Repeats
from cluesome_chat.reading.cleaning import is_too_long
from cluesome_chat.tables.members import Incoming
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording import replies


@frozen
class Backlog:
    """How many messages wait for the rate limit: those that this sender caused, and all."""

    theirs: int
    total: int


@define
class Hearing:
    _guard: flood.FloodGuard = Factory(flood.FloodGuard)
    _repeats: Repeats = Factory(Repeats)

    def hear(self, tx: Transaction, message: Incoming, backlog: Backlog) -> None:
        sender = message.sender.id
        # A homeserver delivers what was sent while the bot was stopped. Only a slow game wants all.
        is_stale = message.age > tx.pace.closing and not (tx.running and tx.pace.keeps_deadline)
        if is_stale or self._guard.is_flooding(sender, tx.now):
            return
        request = Request(tx, message, typed_in(message))
        intent = interpret(request.situation, COMMANDS, WITH_ARGUMENT)
        if intent is None or not self._admits(request, intent, backlog):
            return
        if request.private and is_too_long(message.text, LONGEST_MESSAGE):
            intent = intents.Unclear(replies.too_long(LONGEST_MESSAGE))
        is_hint = not dispatch(request, intent) or _needs(intent) is None
        if tx.changes_anything:
            self._repeats.moved(sender)
        elif not all(self._repeats.allows(sender, said, tx.now, is_hint) for said in tx.outgoing()):
            tx.discard()

    def is_about_last_clue(self, tx: Transaction, message: Incoming) -> bool:
        """Whether it is a ruling or a late answer in this game, which is over."""
        if self._guard.is_flooding(message.sender.id, tx.now):
            return False
        situation = Request(tx, message, typed_in(message)).situation
        intent = interpret(situation, COMMANDS, WITH_ARGUMENT)
        if isinstance(intent, intents.Ruling | intents.TooLate) or _needs(intent) is Needs.CLUES:
            return True
        return _is_answer(intent) and situation.is_for_closed_clue

    def _admits(self, request: Request, intent: intents.Intent, backlog: Backlog) -> bool:
        seated = request.seat_if_any is not None
        crowded = backlog.total >= flood.MOST_WAITING_IN_ALL and not seated
        # An answer or a ruling must count, however many replies its sender is waiting for.
        is_timed = seated and (_is_answer(intent) or isinstance(intent, intents.Ruling))
        swamped = crowded or (backlog.theirs >= flood.MOST_REPLIES_WAITING and not is_timed)
        verdict = self._guard.judge(request.sender.id, request.tx.now, swamped)
        if verdict == "warn" and not swamped:
            request.whisper(replies.too_fast(flood.PER_SECOND))
        elif verdict == "warn" and backlog.total < 2 * flood.MOST_WAITING_IN_ALL:
            request.whisper(replies.TOO_MANY_REPLIES)
        return verdict == "take"


def _is_answer(intent: intents.Intent | None) -> bool:
    return isinstance(intent, intents.Guess) or _needs(intent) is Needs.ANSWERS


def _needs(intent: intents.Intent | None) -> Needs | None:
    """None unless it is a known command."""
    if isinstance(intent, intents.Command) and intent.name in COMMANDS:
        return COMMANDS[intent.name].needs
    return None
