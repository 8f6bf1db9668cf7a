"""Whether a message is the bot's business, and whether its sender is within the limits."""

from attrs import Factory, define, evolve, frozen

from cluesome_chat.commands import plain_text
from cluesome_chat.commands.registry import COMMANDS, Argument, Needs
from cluesome_chat.commands.request import Request
from cluesome_chat.game import rulings, timing
from cluesome_chat.moderator import flood
from cluesome_chat.moderator.dispatch import dispatch
from cluesome_chat.moderator.repeats import Repeats
from cluesome_chat.reading.cleaning import clean
from cluesome_chat.reading.commands import parse
from cluesome_chat.tables.members import Incoming
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording import clues, replies

_LONGEST_MESSAGE = 2000
ANSWERING = (None, "answer", "bet", "pass")  # The commands that answer. None is plain text.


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
        request = _read(tx, message)
        if request.command is None and plain_text.is_command_without_prefix(request):
            request = _read(tx, evolve(message, addressed=True))
        elif _may_open_an_answer(request.command) and plain_text.is_answer_to_the_bot(request):
            request = _read(tx, evolve(message, addressed=False))
        if not _is_for_the_bot(request) or not self._admits(request, backlog):
            return
        _reopen_last_game(request)
        if len(message.text) > _LONGEST_MESSAGE and request.private:
            request.reply(replies.too_long(_LONGEST_MESSAGE))
            is_hint = True
        else:
            is_hint = not dispatch(request) or request.command is None
        if tx.changes_anything:
            self._repeats.moved(message.sender.id)
        elif is_hint:
            tx.say_only(lambda hint: self._repeats.allows_hint(message.sender.id, hint, tx.now))
        tx.say_only(lambda reply: self._repeats.allows_in_room(message.sender.id, reply, tx.now))

    def _admits(self, request: Request, backlog: Backlog) -> bool:
        seated = request.seat_if_any is not None
        crowded = backlog.total >= flood.MOST_WAITING_IN_ALL and not seated
        # An answer must count, however many replies its sender is waiting for.
        may_be_answer = seated and request.tx.game.running and request.command in ANSWERING
        swamped = crowded or (backlog.theirs >= flood.MOST_REPLIES_WAITING and not may_be_answer)
        verdict = self._guard.judge(request.sender.id, request.tx.now, swamped)
        if verdict == "warn" and not swamped:
            request.whisper(replies.too_fast(flood.PER_SECOND))
        elif verdict == "warn" and backlog.total < 2 * flood.MOST_WAITING_IN_ALL:
            request.whisper(replies.TOO_MANY_REPLIES)
        return verdict == "take"


def _read(tx: Transaction, message: Incoming) -> Request:
    def parsed(text: str) -> tuple[str | None, str]:
        said = clean(text[:_LONGEST_MESSAGE])
        if message.replaces or message.kind != "text":
            return None, said
        return parse(said, tx.state.prefix, COMMANDS, message.addressed)

    command, argument = parsed(message.text)
    with_ids = without_spoilers = argument
    if spans := message.spans:
        _, with_ids = parsed("".join(f" {s.person} " if s.person else s.text for s in spans))
        hidden = (clues.SPOILER if span.kind == "spoiler" else span.text for span in spans)
        _, without_spoilers = parsed("".join(hidden))
    return Request(tx, message, command, argument, with_ids.replace("\n", " "), without_spoilers)


def _may_open_an_answer(name: str | None) -> bool:
    """With more words after it, such a command would be refused, or read less well."""
    return name == "bet" or (name in COMMANDS and COMMANDS[name].argument is Argument.NONE)


def _is_for_the_bot(request: Request) -> bool:
    message = request.message
    if not (request.command or request.argument or message.replaces or message.kind == "picture"):
        return False
    if request.private or request.command in COMMANDS or request.seat_if_any is not None:
        return True
    return request.command is None and plain_text.is_for_the_bot(request)


def _reopen_last_game(request: Request) -> None:
    """A new lobby cuts short neither the time for appeals nor that for a delayed answer."""
    tx, command = request.tx, COMMANDS.get(request.command or "")
    last = tx.state.archive.last_played(tx.table.name) if tx.after and not tx.game.circle else None
    if last is None or not rulings.appeals_are_open(last.game, tx.now):
        return
    seat, age = last.seat_of(request.sender.id), request.message.age
    is_delayed = seat is not None and timing.is_for_last_clue(last.game, seat, tx.now, age)
    if (command and command.needs is Needs.CLUES) or (is_delayed and request.command in ANSWERING):
        tx.before = tx.after = last
