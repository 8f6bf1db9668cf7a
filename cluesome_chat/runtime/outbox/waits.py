"""Stopping the giver's or the writers' clock while a message that they need is still queued."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import Factory, define

from cluesome_chat.game import delays
from cluesome_chat.ids import PersonId
from cluesome_chat.match import Match, Table
from cluesome_chat.runtime.outbox.queued import Queued
from cluesome_chat.tables.transaction import Transaction
from cluesome_chat.wording.outgoing import Kind

# For each clock. With no bound, a giver could stop their own clock for ever by asking for things.
_MOST_REPLIES = 2


@define
class _Wait:
    since: float = 0
    messages: set[Queued] = Factory(set)
    replies: int = 0


class Waits:
    def __init__(self, now: Callable[[], float], ended: Callable[[Table, float], None]) -> None:
        """`ended` is told the table, and for how many seconds it waited."""
        self._now, self._ended = now, ended
        self._by_table: dict[str, _Wait] = {}

    def is_waiting(self, table: str) -> bool:
        return table in self._by_table and bool(self._by_table[table].messages)

    def note(self, tx: Transaction, posted: Sequence[Queued]) -> None:
        """Learn of a transaction that has been kept, and of the messages that it posted."""
        table, before, after = tx.table.name, tx.before, tx.after
        if after is None or not delays.can_stand_still(after.game):
            self._by_table.pop(table, None)
            return
        wait = self._by_table.setdefault(table, _Wait())
        if before is None or _stage(before) != _stage(after):
            awaited = [queued for queued in posted if queued.message.urgent]
            if awaited:
                wait.replies = 0
        elif wait.replies < _MOST_REPLIES:
            awaited = [queued for queued in posted if _is_reply_to(_giver(after), queued)]
            if awaited:
                wait.replies += 1
        else:
            return
        if not wait.messages:
            wait.since = self._now()
        for queued in awaited:
            wait.messages.add(queued)
            queued.when_gone.append(partial(self._gone, tx.table, wait, queued))

    def _gone(self, table: Table, wait: _Wait, queued: Queued) -> None:
        wait.messages.remove(queued)
        if not wait.messages and self._by_table.get(table.name) is wait:
            self._ended(table, self._now() - wait.since)


def _stage(match: Match) -> object:
    """A value that changes with each new phase or clock, but not when a pick is changed."""
    return match.game.phase, match.game.deadline


def _giver(match: Match) -> PersonId | None:
    return match.players[match.game.turn.giver].id if match.game.turn else None


def _is_reply_to(giver: PersonId | None, queued: Queued) -> bool:
    return queued.answers(giver) and queued.message.kind <= Kind.HINT
