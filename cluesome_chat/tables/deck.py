"""Drawing house slips, so that a table sees none twice until its deck is spent."""

import random
from collections.abc import Collection

from attrs import Factory, define

from cluesome_chat import languages
from cluesome_chat.game.matching import key
from cluesome_chat.match import Match, Table
from cluesome_chat.tables.state import ModeratorState


def house_deck(table: Table, language: str) -> tuple[str, ...]:
    return table.deck or languages.deck(language)


@define
class DeckDraws:
    """One transaction's draws. Players' slips are never looked at, since they are secret."""

    drawn: list[str] = Factory(list)
    spent: tuple[str, ...] = ()  # The deck, if it ran out, so that its slips count as unseen again.
    _unseen: list[str] | None = None

    def draw(
        self, state: ModeratorState, table: Table, match: Match, avoid: Collection[str]
    ) -> str:
        settings = match.game.settings
        # The house deck also stands in for one that a reload has taken away.
        deck = table.decks.get(settings.deck) or house_deck(table, settings.language)
        if self._unseen is None:
            self._unseen = _shuffled(state, deck, state.archive.house_slips_seen(table.name))
        if (slip := self._take(avoid)) is None:
            # The deck is spent. Even so, no slip comes up twice in a game while that can be helped.
            in_game = {slip.text for slip in match.game.slips if slip.author is None}
            self.drawn, self.spent = sorted({*in_game, *self.drawn}), deck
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
