"""Listing the decks, choosing one, and drawing from it."""

from types import SimpleNamespace

import pytest
from attrs import evolve

from cluesome_chat import languages
from cluesome_chat.commands import decks
from cluesome_chat.tables.transaction import CommandError
from cluesome_chat.wording.decks import on_offer
from tests.support.simulation import Simulation, words

DECKS = {
    "Space Night": tuple(f"star {number}" for number in range(64)),
    "Tiere": tuple(f"Tier {number}" for number in range(40)),
}


def reload(sim, offered=DECKS, **settings):
    (table,) = sim.config.tables
    table = evolve(table, decks=offered, settings=evolve(table.settings, **settings))
    sim.config = evolve(sim.config, tables=(table,))
    sim.loop.run_until_complete(sim.bot.configure(sim.config))
    return sim


def chosen(typed):
    table = SimpleNamespace(decks=DECKS)
    return decks.chosen(SimpleNamespace(tx=SimpleNamespace(table=table)), typed)


def dealt(sim, deck):
    slips = [slip.text for slip in reload(sim, deck=deck).start(4).game.slips]
    sim.say("Ada", "!end")
    return slips


def test_the_decks_are_listed_with_their_sizes():
    said = reload(Simulation(deck=DECKS["Tiere"])).say("Zed", "!decks")
    assert words(on_offer({"house": 40, "Space Night": 64, "Tiere": 40})[0]) in said


@pytest.mark.parametrize(
    "typed", ["Space Night", "space_night", '"SPACE-NIGHT".', "spacenight deck"]
)
def test_a_name_is_found_however_it_is_typed(typed):
    assert chosen(typed) == "Space Night"


@pytest.mark.parametrize("typed", ["house", "House deck"])
def test_the_house_deck_can_be_chosen(typed):
    assert chosen(typed) == ""


@pytest.mark.parametrize("typed", ["space", "../decks/Tiere", "/etc/passwd", "deck", ""])
def test_anything_else_is_refused(typed):
    with pytest.raises(CommandError):
        chosen(typed)


def test_spending_one_deck_does_not_bring_back_the_slips_of_another():
    sim = Simulation(deal="deck")
    stars = dealt(sim, "Space Night") + dealt(sim, "Space Night")
    assert {slip for _ in range(3) for slip in dealt(sim, "Tiere")} == set(DECKS["Tiere"])
    stars += dealt(sim, "Space Night") + dealt(sim, "Space Night")
    assert sorted(stars) == sorted(DECKS["Space Night"])


def test_a_game_whose_deck_has_gone_plays_on_with_the_house_deck():
    sim = reload(Simulation(deal="deck"), deck="Tiere").start(4)
    reload(sim, offered={}).say("Late", "!join")
    assert set(sim.hand(sim.who(4))) < set(languages.deck("en"))
    assert sim.finish().game.turns_called == 5
