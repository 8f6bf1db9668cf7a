"""Whether a message is the bot's business, and whether its sender is within the limits."""

from attrs import Factory, define, frozen

from cluesome_chat.commands import history
from cluesome_chat.commands.registry import COMMANDS, Needs
from cluesome_chat.commands.request import Request
from cluesome_chat.game import rulings
from cluesome_chat.moderator import flood
from cluesome_chat.moderator.dispatch import dispatch
from cluesome_chat.reading.cleaning import clean
from cluesome_chat.reading.commands import parse
from cluesome_chat.tables.members import Incoming
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording import replies

_LONGEST_MESSAGE = 2000


@frozen
class Backlog:
    """How many messages wait for the rate limit: those that this sender caused, and all."""

    theirs: int
    total: int


@define
class Hearing:
    _guard: flood.FloodGuard = Factory(flood.FloodGuard)

    def hear(self, tx: Transaction, message: Incoming, backlog: Backlog) -> None:
        if message.kind != "text":
            return
        said = clean(message.text[:_LONGEST_MESSAGE])
        name, argument = parse(said, tx.state.prefix, COMMANDS, message.addressed)
        request = Request(tx, message, said if message.replaces else argument)
        for_the_bot = request.private or name in COMMANDS or request.seat_if_any is not None
        if not (said or message.replaces) or not for_the_bot:
            return
        if not self._admits(request, backlog):
            return
        if len(message.text) > _LONGEST_MESSAGE and request.private:
            request.reply(replies.too_long(_LONGEST_MESSAGE))
            return
        if name in COMMANDS and COMMANDS[name].needs is Needs.CLUES:
            _reopen_last_game(tx)
        dispatch(request, name)
        history.empty_pockets_of_dealt_slips(tx)

    def _admits(self, request: Request, backlog: Backlog) -> bool:
        crowded = backlog.total >= flood.MOST_WAITING_IN_ALL and request.seat_if_any is None
        swamped = crowded or backlog.theirs >= flood.MOST_REPLIES_WAITING
        verdict = self._guard.judge(request.sender.id, request.tx.now, swamped)
        if verdict == "warn" and not swamped:
            request.whisper(replies.too_fast(flood.PER_SECOND))
        elif verdict == "warn" and backlog.total < 2 * flood.MOST_WAITING_IN_ALL:
            request.whisper(replies.TOO_MANY_REPLIES)
        return verdict == "take"


def _reopen_last_game(tx: Transaction) -> None:
    """A new lobby does not cut short the two minutes for appeals."""
    if tx.after and not tx.game.circle:
        last = tx.state.archive.last_played(tx.table.name)
        if last and rulings.appeals_are_open(last.game, tx.now):
            tx.before = tx.after = last
