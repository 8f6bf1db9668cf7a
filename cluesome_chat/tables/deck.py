"""Drawing house slips, so that a table sees none twice until its deck is spent."""

import random
from collections.abc import Collection

from attrs import Factory, define

from cluesome_chat.game.matching import key
from cluesome_chat.match import Match, Table
from cluesome_chat.tables.state import ModeratorState
from cluesome_chat.wording.house_deck import HOUSE_DECK


@define
class DeckDraws:
    """One transaction's draws. Players' slips are never looked at, since they are secret."""

    drawn: list[str] = Factory(list)
    started_afresh: bool = False
    _unseen: list[str] | None = None

    def draw(
        self, state: ModeratorState, table: Table, match: Match, avoid: Collection[str]
    ) -> str:
        deck = table.deck or HOUSE_DECK
        if self._unseen is None:
            self._unseen = _shuffled(state, deck, state.archive.house_slips_seen(table.name))
        if (slip := self._take(avoid)) is None:
            # The deck is spent. Even so, no slip comes up twice in a game while that can be helped.
            in_game = {slip.text for slip in match.game.slips if slip.author is None}
            self.drawn, self.started_afresh = sorted({*in_game, *self.drawn}), True
            self._unseen = _shuffled(state, deck, self.drawn)
            slip = self._take(avoid)
        if slip is None:
            self._unseen = _shuffled(state, deck, ())
            slip = self._take(avoid) or deck[0]
        self.drawn.append(slip)
        return slip

    def _take(self, avoid: Collection[str]) -> str | None:
        assert self._unseen is not None
        avoided = set(map(key, avoid))
        slip = next((slip for slip in self._unseen if key(slip) not in avoided), None)
        if slip is not None:
            self._unseen.remove(slip)
        return slip


def _shuffled(state: ModeratorState, deck: tuple[str, ...], seen: Collection[str]) -> list[str]:
    unseen = sorted(set(deck).difference(seen))
    random.Random(state.draw()).shuffle(unseen)
    return unseen
