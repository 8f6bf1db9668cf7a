"""A game over days, through the whole bot."""

import os
import random
import re
from collections import Counter

import pytest

from cluesome_chat.game import cluing, events, judging
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import replies
from cluesome_chat.wording.lobby import LIVE_GAME_FIRST
from cluesome_chat.wording.times import time_left
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words

HOUR, DAY = 3600, 24 * 3600


def slow(players=7, **settings):
    return Simulation(pace="slow", **settings).start(players)


def prepare(sim, who):
    return sim.whisper(who, "!pick 1 !clue a hint")


def test_the_lobby_starts_by_itself():
    sim = Simulation(pace="slow", deal="deck")
    sim.sit(NAMES[:4]).wait(DAY - 10)
    assert "The circle" in sim.wait(20)


def test_the_host_sets_the_pace_in_the_lobby_only():
    sim = Simulation().sit(NAMES[:5])
    sim.say("Ada", "!set pace slow")
    for setting in ("deal honor", "reveal countdown", "slow_seconds 8d", "slow_seconds 12h"):
        sim.say("Ada", f"!set {setting}")
    sim.say("Ada", "!start")
    sim.say("Ada", "!set pace live")
    settings = sim.game.settings
    assert (settings.pace, settings.slow_seconds) == ("slow", 12 * HOUR)
    assert (settings.deal, settings.reveal) == ("bot", "sealed")


def test_a_prepared_clue_goes_out_by_itself_and_ahead_of_givers_who_have_none():
    sim = slow()
    third = sim.who(sim.game.queue[1])
    prepare(sim, third)
    said = prepare(sim, sim.giver)
    assert (words(time_left(DAY)) in said, said.events(events.Noted)[0].clue) == (True, "a hint")
    assert all("a hint" in sim.told(guesser) for guesser in sim.guessers)
    assert "Answer now" in sim.answer(1)
    assert sim.giver == third


def test_a_givers_talk_in_the_room_is_no_clue():
    sim = slow()
    sim.pick()
    sim.say(sim.giver, "lovely weather")
    assert words(Reason.CLUE_FIRST) in sim.say(sim.giver, "stop")
    sim.say(sim.giver, "A cold home. Stop")
    assert sim.game.running.text == "A cold home."


def test_a_clue_that_merely_ends_in_stop_does_not_go_out_without_its_last_word():
    sim = slow()
    sim.pick()
    assert sim.slip in sim.whisper(sim.giver, "At a red light you stop")
    assert not sim.game.running


def test_whoever_comes_back_is_told_what_they_owe_once_each_time():
    sim = slow()
    prepare(sim, sim.giver)
    judge, (guesser, near, *others) = sim.judge, sim.guessers
    for name in (judge, guesser):
        sim.disconnect(name)
    assert len(sim.game.present) == 7
    assert sim.reconnect(guesser).count("a hint") == 1
    assert sim.reconnect(guesser) == ""
    sim.whisper(near, f"the {sim.slip}")
    for name in (guesser, *others):
        sim.whisper(name, "pass")
    sim.wait(5 * HOUR)
    assert f"the {sim.slip}" in sim.reconnect(judge)
    assert "Cluesome!" in sim.whisper(judge, "yes")


def test_one_reminder_goes_to_those_who_owe_a_move():
    sim = slow()
    prepare(sim, sim.giver)
    silent, *others = sim.guessers
    for name in others:
        sim.whisper(name, "yurt")
    sim.sent.clear()
    sim.wait(DAY - 10)
    (reminder,) = sim.sent
    assert (reminder.to, words(time_left(6 * HOUR)) in reminder.text) == (silent, True)


@pytest.mark.parametrize(("down_from", "down_for", "ends_at"), [(1, 2, 24), (20, 10, 42)])
def test_an_outage_leaves_the_deadline_or_half_a_clock(down_from, down_for, ends_at):
    sim = slow()
    prepare(sim, sim.giver)
    opened = sim.bot.now()
    sim.wait(down_from * HOUR)
    sim.crash()
    sim.wait(down_for * HOUR)
    assert sim.boot() == ""
    assert round((sim.game.deadline - opened) / HOUR) == ends_at


def test_an_idle_table_wakes_only_for_its_reminder():
    sim, wakes = slow(), []
    prepare(sim, sim.giver)
    sim.wait(60)
    select = sim.loop._clock.select
    sim.loop._clock.select = lambda timeout=None: wakes.append(timeout) or select(timeout)
    assert sim.wait(17 * HOUR) == ""
    assert len(wakes) < 10


def test_a_slow_seat_gives_way_to_a_live_game():
    sim = Simulation(rooms=(ROOM, "#live"), deal="deck").sit(NAMES[:5])
    sim.say("Ada", "!set pace slow")
    sim.say("Ada", "!start")
    busy = sim.who(sim.game.queue[-1])
    sim.change(busy, rooms=frozenset([ROOM, "#live"]))
    sim.say(busy, "!join", "#live")
    assert words(replies.has_seat_of_that_pace(busy)) in sim.say(busy, "!set pace slow", "#live")
    prepare(sim, sim.giver)
    sim.whisper(busy, "yurt")
    assert ("a hint" in sim.told(busy), sim.held) == (False, {})
    assert "a hint" in sim.say(busy, "!end", "#live")
    assert ("yurt" in sim.whisper(busy, "yurt"), sim.held) == (True, {busy: ("yurt", False)})


def with_two_rooms(**settings):
    """Five people sit in a slow lobby in #slow, and the usual room is free for a live game."""
    sim = Simulation(rooms=(ROOM, "#slow"), **settings)
    for name in NAMES[:6]:
        sim.change(name, rooms=frozenset([ROOM, "#slow"]))
    for name in NAMES[:5]:
        sim.say(name, "!join", "#slow")
    sim.say("Ada", "!set pace slow", "#slow")
    return sim


def test_rulings_and_late_answers_on_a_live_games_last_clue_stay_out_of_the_slow_game():
    sim = with_two_rooms(judge_seconds=0).start(5)
    for _ in range(4):
        sim.play(1)
    sim.clue()
    slip, judge, (right, near, late) = sim.slip, sim.judge, sim.guessers
    sim.whisper(right, slip)
    sim.whisper(near, f"the {slip}")
    sim.wait(33)
    assert words(Reason.TOO_LATE) in sim.whisper(late, slip)
    assert ("Too easy:" in sim.whisper(judge, "yes"), sim.tally) == (True, (2, 3))
    assert (late in sim.whisper(late, slip, age=4), sim.tally) == (True, (3, 3))
    assert sim.bot.moderator.match_at("net/#slow").game.slips == ()
    sim.whisper(right, "kazoo")
    assert sim.bot.moderator.match_at("net/#slow").game.slips[0].text == "kazoo"


def test_a_pockets_slips_go_to_one_game_only():
    sim = with_two_rooms()
    sim.whisper("Fay", "!slip kazoo")
    assert "kazoo" in sim.say("Fay", "!join", "#slow")
    assert "kazoo" not in sim.say("Fay", "!join")


def test_someone_in_a_live_game_is_not_asked_in_private_for_a_slow_games_slips():
    sim = with_two_rooms()
    sim.say("Fay", "!join")
    sim.sent.clear()
    assert words(LIVE_GAME_FIRST) in sim.say("Fay", "!join", "#slow")
    assert sim.told("Fay") == ""
    sim.say("Fay", "!leave")
    assert "!fill" in sim.told("Fay")


def test_a_turn_can_be_prepared_while_the_judge_is_awaited():
    sim = slow()
    prepare(sim, sim.giver)
    guesser = sim.guessers[0]
    sim.answer(0, wrong=f"the {sim.slip}")
    sim.whisper(guesser, "pick two")
    sim.whisper(guesser, "A cold home, stop")
    assert words(Reason.TOO_LATE) in sim.whisper(guesser, "bus stop")
    assert sim.game.seats[sim.seat(guesser)].noted_clue == "A cold home"


def test_the_last_clues_judge_is_asked_on_coming_back_after_the_end():
    sim = slow(9)
    for _ in range(8):
        sim.play(1)
    prepare(sim, sim.giver)
    slip, judge, guessers = sim.slip, sim.judge, sim.guessers
    sim.disconnect(judge)
    for guesser, line in zip(guessers, [slip, slip, f"the {slip}", *["yurt"] * 4], strict=True):
        sim.whisper(guesser, line)
    assert "Game over" in sim.wait(HOUR)
    assert f"the {slip}" in sim.reconnect(judge)


def test_what_was_sent_during_a_long_stop_is_read_however_old():
    sim = slow()
    prepare(sim, sim.giver)
    sim.crash()
    sim.wait(9 * DAY)
    sim.boot()
    sim.whisper(sim.guessers[0], "yurt", age=8 * DAY)
    assert sim.held == {sim.guessers[0]: ("yurt", False)}


def test_a_slow_game_at_linked_tables():
    sim = Simulation(networks=("near", "far"), pace="slow")
    sim.homes.update(dict.fromkeys(NAMES[3:6], "far"))
    sim.start(6)
    prepare(sim, sim.giver)
    sim.do(lambda: sim.adapters["far"].link.parted(ROOM))
    sim.wait(2 * DAY)
    sim.do(sim.adapters["far"].rejoin)
    assert sim.answer(1).count("Cluesome!") == 2


class Fortnight:
    """Fifteen people look in once or twice a day, as on IRC. Two vanish, and one joins late."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.sim = Simulation(pace="slow", seed=seed).start(14)
        self.hours = {name: chance.sample(range(24), chance.choice([1, 2])) for name in NAMES[:15]}
        self.answers = set()
        for name in NAMES[:14]:
            self.sim.disconnect(name)

    def play(self):
        sim, net = self.sim, self.sim.adapters["net"]
        for hour in range(60 * 24):
            if hour == 50:
                sim.crash()
                sim.wait(7 * HOUR)
                sim.boot()
            elif hour == 130:
                sim.do(lambda: net.link.parted(ROOM), 7 * HOUR)
                sim.do(net.rejoin)
            for name in self.looking_in(hour):
                self.look_in(name)
            if sim.game.over:
                return
            sim.wait(HOUR)

    def looking_in(self, hour):
        absent = (NAMES[3:5] if hour > 72 else []) + (NAMES[14:15] if hour < 100 else [])
        return [n for n, hours in self.hours.items() if hour % 24 in hours and n not in absent]

    def look_in(self, name):
        sim = self.sim
        sim.reconnect(name)
        if f"net/{name}" not in sim.match.seated and not sim.game.over:
            sim.say(name, "join")
        seat = sim.seat(name)
        if judging.is_asked(sim.game, seat):
            sim.whisper(name, "yes")
        self.give(name, seat)
        game = sim.game
        is_guesser = game.phase is Phase.ANSWERING and game.may_guess(seat, game.running)
        if is_guesser and name not in sim.held:
            guess = self.chance.choices([sim.slip, f"a {sim.slip}", "yurt"], [20, 3, 77])[0]
            assert guess in sim.whisper(name, guess)
            self.answers.add((len(game.clues), seat))
        sim.disconnect(name)

    def give(self, name, seat):
        game = self.sim.game
        if game.is_giver(seat) and game.phase is Phase.CLUING:
            self.sim.whisper(name, "!clue another hint")
        elif game.hand(seat) and not game.seats[seat].noted_clue and not game.over:
            is_due = game.is_giver(seat) and game.phase is Phase.PICKING
            if is_due or cluing.has_turn_to_come(game, seat):
                self.sim.whisper(name, f"!pick {game.slips[game.hand(seat)[0]].number} !clue hint")


@pytest.mark.parametrize("seed", range(int(os.environ.get("CLUESOME_FORTNIGHTS", "1"))))
def test_fifteen_people_who_are_never_online_together(seed):
    fortnight = Fortnight(seed)
    fortnight.play()
    sim, game = fortnight.sim, fortnight.sim.game
    assert game.phase is Phase.FINISHED
    assert sim.loop.time() / len(game.clues) < 1.5 * DAY
    marked = {(n, answer.seat) for n, clue in enumerate(game.clues) for answer in clue.answers}
    assert marked == fortnight.answers
    assert {sim.who(clue.giver) for clue in game.clues} >= set(NAMES[:15]) - set(NAMES[3:5])
    notified = Counter()
    for sent in sim.sent:
        if sent.to == ROOM and re.search("Cluesome!|Success:|Too hard:|Too easy:", sent.text):
            notified.clear()
        notified.update(sent.message.alerts)
        assert max(notified.values(), default=0) <= 3
