"""The bot's own messages, as a graphical client is given them."""

import re

import pytest

from cluesome_adapters.matrix.messages.writing import render
from cluesome_chat.adapter import Span
from tests.support.simulation import ROOM, Simulation


def with_direct_rooms(**settings):
    sim = Simulation(**settings)
    sim.adapters["net"].direct_rooms = True
    return sim.start(7)


def last_to(sim, destination, words=""):
    return [sent.message for sent in sim.sent if sent.to == destination and words in sent.text][-1]


def html(message):
    return render(message)["formatted_body"]


def entries(message):
    return re.findall("<li>(.*?)</li>", html(message))


@pytest.mark.parametrize("command", ["!help", "!help all", "!rules", "!scores", "!stats", "!recap"])
def test_a_long_reply_is_a_list(command):
    sim = with_direct_rooms().finish()
    sim.say("Ada", command)
    assert len(entries(last_to(sim, ROOM))) >= 4


@pytest.mark.parametrize("deal", ["bot", "honor", "deck"])
def test_every_lobby_has_the_words_that_bring_up_the_invite(deal):
    sim = Simulation(deal=deal)
    sim.say("Ada", "!join")
    assert "in private (@bot:x)" in render(last_to(sim, ROOM), "@bot:x")["body"]


def test_the_judges_question_is_a_list():
    sim = with_direct_rooms()
    sim.clue()
    author, slip, (one, two, *others) = sim.author, sim.slip, sim.guessers
    sim.whisper(one, f"{slip}x")
    sim.whisper(two, f"{slip}y")
    for name in others:
        sim.whisper(name, "pass")
    sim.wait(3)
    asked = [entry.partition(": ")[2] for entry in entries(last_to(sim, author, "count as"))]
    assert sorted(asked) == [f'"{slip}x"', f'"{slip}y"']


def test_the_slip_stands_out_wherever_a_player_is_told_of_it():
    sim = with_direct_rooms()
    giver, second = sim.giver, sim.who(sim.game.queue[0])
    sim.whisper(giver, "1")
    for person in giver, sim.author:
        assert f"<strong>{sim.slip}</strong>" in html(last_to(sim, person))
    sim.whisper(second, "pick 1")
    noted = html(last_to(sim, second))
    sim.whisper(second, "!clue A cold home")
    prepared = html(last_to(sim, second))
    sim.play(1)
    assert f"<strong>{sim.slip}</strong>" in noted
    assert f"<strong>{sim.slip}</strong>" in prepared


def test_a_giver_who_picked_ahead_is_called_in_the_direct_room():
    sim = with_direct_rooms()
    second = sim.who(sim.game.queue[0])
    sim.whisper(second, "pick 1 !clue A cold home")
    sim.play(1)
    assert last_to(sim, second, "is ready").text.count("To give it, say stop.") == 1
    call = last_to(sim, second)
    assert call.notify and "It is your turn" in call.text


@pytest.mark.parametrize(
    ("line", "details", "is_partial"),
    [
        ("a home", {}, False),
        ("", {"kind": "picture"}, True),
        ("brr", {"kind": "picture"}, True),
        ("ice", {"spans": (Span("spoiler", "ice"),)}, True),
    ],
)
def test_a_copied_prompt_says_when_the_clue_must_be_seen_in_the_room(line, details, is_partial):
    sim = with_direct_rooms()
    sim.pick()
    sim.say(sim.giver, line, **details)
    sim.say(sim.giver, "stop")
    copy = last_to(sim, sim.guessers[0])
    assert copy.text.startswith(f"{sim.giver}'s clue is")
    assert ("game room" in copy.text) == is_partial


def test_a_corrected_result_and_the_end_are_copied_too():
    sim = with_direct_rooms()
    sim.clue()
    guesser, slip = sim.guessers[0], sim.slip
    sim.wait(32)
    sim.whisper(guesser, slip, age=5)
    assert f"Right: {guesser}." in last_to(sim, guesser, "delayed").text
    sim.say(sim.host, "!end")
    assert "Game over" in last_to(sim, guesser).text


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"deal": "deck"}, "you write none"), ({"deal": "honor"}, "whom to send them to")],
)
def test_a_newcomer_is_told_where_a_game_differs_from_the_invites_welcome(settings, words):
    assert words in with_direct_rooms(**settings).told("Bo")
