"""Asking the judge about close answers, through the whole bot."""

import pytest

from cluesome_chat.game import events
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import replies
from cluesome_chat.wording.next_step import HOW_TO_RULE
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, words


def waiting(*lines, players=7, **settings):
    """The clock has just closed on "igloo", and the first guessers sent these, one each."""
    sim = Simulation(deck=["igloo"] if settings.get("deal") == "deck" else (), **settings)
    sim.start_with_slip("igloo", players)
    guessers = sim.guessers
    if sim.game.countdown:
        sim.wait(30)
    for guesser, line in zip(guessers, lines or ["an igloo"], strict=False):
        sim.say(guesser, line, ROOM if sim.game.countdown else None)
    sim.wait(5 if sim.game.countdown else 30)
    return sim, sim.judge, guessers


def verdicts(sim):
    return [clue["outcome"] for clue in sim.export()["games"][0]["clues"]]


@pytest.mark.parametrize("reveal", ["sealed", "countdown"])
@pytest.mark.parametrize("deal", ["bot", "honor", "deck"])
def test_the_judge(deal, reveal):
    sim, judge, (near, *_) = waiting(deal=deal, reveal=reveal)
    assert judge == (sim.giver if deal == "deck" else sim.author)
    (question,) = [sent for sent in sim.sent if "an igloo" in sent.text and sent.to != near]
    assert (question.to, question.message.alerts) == (judge, (judge,))
    assert "Cluesome!" in sim.whisper(judge, "Yes!")
    assert "an igloo" in sim.room
    assert ("Too hard" in sim.room, sim.scores[near]) == (False, 2)


def test_the_judge_at_linked_tables():
    sim = Simulation(networks=("near", "far"))
    sim.homes.update(dict.fromkeys(NAMES[3:7], "far"))
    sim.start(7).clue()
    judge = sim.judge
    near = next(name for name in sim.guessers if sim.homes[name] != sim.homes[judge])
    sim.whisper(near, f"the {sim.slip}")
    sim.wait(30)
    assert sim.whisper(judge, "yes").count("Cluesome!") == 2


@pytest.mark.parametrize(
    ("reply", "right"), [("yes", [0, 1, 2]), ("no", []), ("B", [1]), ("a and c", [0, 2])]
)
def test_a_short_reply_picks_some(reply, right):
    sim, judge, guessers = waiting("iglo", "an igloo", "igloo or tent", players=10)
    sim.whisper(judge, reply)
    assert [place for place, name in enumerate(guessers) if name in sim.scores] == right


@pytest.mark.parametrize("seconds", [15, 40, 0])
def test_waiting_for_the_judge(seconds):
    sim, judge, (near, *_) = waiting(judge_seconds=seconds)
    waited = sim.wait(60)
    prompt, reveal = (
        next(s.at for s in sim.sent if p in s.text) for p in ("Answer now", "Too hard")
    )
    assert round(reveal - prompt) == 30 + seconds
    assert len(waited.events(events.JudgeAwaited)) == bool(seconds)
    assert "igloo" not in sim.room.partition("Too hard")[2] + str(sim.export())
    assert "Cluesome!" in sim.whisper(judge, "yes")
    assert sim.scores[near] == 2


def test_a_close_answer_is_published_once_its_slip_is_shown():
    sim, judge, _ = waiting("an igloo", "tent")
    sim.whisper(judge, "no")
    assert sim.export()["games"][0]["clues"][0]["answers"] == []
    sim.say(sim.giver, "!pass")
    answers = sim.export()["games"][0]["clues"][0]["answers"]
    assert [answer["text"] for answer in answers] == ["an igloo", "tent"]


def test_plainly_wrong_answers_trouble_nobody():
    sim, judge, _ = waiting("tent", "snow house", "no idea")
    assert (verdicts(sim), sim.game.question) == (["too_hard"], ())
    assert "tent" not in sim.told(judge)


def test_a_ruling_that_cannot_change_the_outcome_is_not_waited_for():
    sim, judge, (_, _, near, *_) = waiting("igloo", "igloo", "iglo", players=12)
    assert verdicts(sim) == ["success"]
    sim.whisper(judge, "yes")
    assert (sim.scores[near], "iglo" in sim.room.splitlines()[-1]) == (1, True)


def test_no_answer_changes_during_the_wait():
    sim, judge, (near, other, *_) = waiting()
    assert words(Reason.TOO_LATE) in sim.whisper(other, "igloo")
    assert sim.whisper(near, "hmm") == ""
    sim.whisper(near, "bet")
    sim.whisper(judge, "yes")
    assert (sim.scores[near], other in sim.scores) == (2, False)


@pytest.mark.parametrize("why", ["away", "unreachable for now"])
def test_a_judge_who_cannot_be_asked_is_not_waited_for(why):
    sim = Simulation().start_with_slip("igloo")
    sim.whisper(sim.guessers[0], "iglo")
    if why == "away":
        sim.say(sim.judge, "!away")
    else:
        sim.adapters["net"].closed_until[sim.judge] = sim.loop.time() + 100
    assert "Too hard" in sim.wait(30.1 if why == "away" else 35.1)


@pytest.mark.parametrize("interruption", ["pause", "outage", "kill"])
def test_an_interruption_asks_again_with_a_full_wait(interruption):
    sim, judge, (near, *_) = waiting()
    sim.wait(10)
    net = sim.adapters["net"]
    stop, go_on = {
        "pause": (lambda: sim.say(sim.host, "!pause"), lambda: sim.say(sim.host, "!resume")),
        "outage": (lambda: sim.do(lambda: net.link.parted(ROOM)), lambda: sim.do(net.rejoin)),
        "kill": (sim.crash, sim.boot),
    }[interruption]
    stop()
    sim.wait(100)
    assert "an igloo" in go_on()
    sim.wait(14)
    sim.whisper(judge, "yes")
    assert (verdicts(sim), sim.scores[near], "Too hard" in sim.room) == (["cluesome"], 2, False)


def test_a_skip_during_the_wait_follows_the_reveal():
    sim, judge, (near, *_) = waiting("iglo", "iglo", "iglo", "iglo")
    sim.say(sim.host, "!skip")
    sim.whisper(judge, "yes")
    assert (verdicts(sim), sim.scores[near], sim.game.turns_called) == (["too_easy"], 1, 2)


def test_a_foul_during_the_wait_drops_the_answers_unseen():
    sim, judge, _ = waiting()
    sim.say(judge, "!foul")
    sim.whisper(judge, "yes")
    assert (verdicts(sim), "an igloo" in sim.room) == (["foul"], False)


def test_the_judges_leaving_ends_the_wait():
    sim, judge, _ = waiting()
    assert "Too hard" in sim.say(judge, "!leave")


def test_a_delayed_answer_joins_the_question():
    sim, judge, (first, second, *_) = waiting()
    sim.wait(2)
    assert sim.whisper(second, "iglo", age=5).events(events.Asked)
    sim.whisper(judge, "yes")
    assert (verdicts(sim), sim.scores[first], sim.scores[second]) == (["success"], 1, 1)


def test_accept_and_reject_mean_the_clue_that_waits():
    sim, judge, (first, second, *_) = waiting("iglo", "an igloo")
    sim.say(judge, f"!reject {first}")
    assert sim.game.phase is Phase.JUDGING
    assert "Cluesome!" in sim.say(judge, f"!accept {second}")


def test_accept_and_a_name_is_a_ruling_even_from_someone_who_is_guessing():
    sim, judge, (_, near, *_) = waiting("igloo", "iglo", deal="deck", judge_seconds=0)
    sim.clue()
    sim.whisper(judge, f"accept {near}")
    assert (sim.held, verdicts(sim)) == ({}, ["success"])


def test_the_first_reply_is_the_ruling_and_answer_gets_past_it():
    sim, judge, _ = waiting("igloo", "iglo", deal="deck", judge_seconds=0)
    sim.clue()
    sim.whisper(judge, "!answer yes")
    assert (sim.held[judge], bool(sim.game.question)) == (("yes", False), True)
    sim.whisper(judge, "B")
    assert (sim.held[judge], bool(sim.game.question)) == (("B", False), True)
    sim.whisper(judge, "A")
    assert (sim.held[judge], verdicts(sim)) == (("B", False), ["success"])


def test_a_ruling_that_comes_too_late_says_so():
    sim, judge, (near, *_) = waiting(judge_seconds=0)
    sim.play(0)
    assert words(replies.QUESTION_CLOSED) in sim.whisper(judge, "yes")
    assert words(Reason.TOO_LATE_TO_RULE) in sim.whisper(judge, f"!accept {near}")
    assert near not in sim.scores


def test_the_last_clues_judge_can_rule_after_a_new_lobby_has_opened():
    sim = Simulation(judge_seconds=0).start(5)
    for _ in range(4):
        sim.play(1)
    sim.clue()
    judge = sim.judge
    sim.answer(1, wrong=f"the {sim.slip}")
    sim.say(judge, "!join")
    sim.whisper(judge, "yes")
    assert (verdicts(sim)[-1], sim.game.phase, sim.game.slips) == ("too_easy", Phase.LOBBY, ())


def test_early_guess():
    sim = Simulation().start(7)
    sim.pick()
    early = next(name for name in NAMES if name not in (sim.giver, sim.author))
    sim.say(sim.giver, "A first line")
    sim.whisper(early, sim.slip)
    sim.say(sim.giver, "stop")
    for guesser in set(sim.guessers) - {early}:
        sim.whisper(guesser, "yurt")
    assert sim.wait(29) == ""
    assert ("Cluesome!" in sim.wait(2), sim.solvers) == (True, {early: False})


@pytest.mark.parametrize("slip", ["good luck", "Do you love me?", "two", "accept defeat"])
def test_an_early_guess_is_read_like_any_other(slip):
    sim = Simulation(deal="deck", deck=[slip]).start(5)
    early = sim.who(sim.game.queue[0])
    sim.pick()
    sim.say(sim.giver, "A first line")
    sim.whisper(early, slip)
    sim.say(sim.giver, "stop")
    assert ("Cluesome!" in sim.wait(30), sim.solvers) == (True, {early: False})


def test_remarks_on_lines_of_their_own_make_no_list_of_slips():
    sim, judge, (near, *_) = waiting("hmm\nigloo\nnot sure")
    sim.whisper(judge, "yes")
    assert sim.scores[near] == 2


@pytest.mark.parametrize(
    ("reply", "room"), [("ok", None), ("it counts", None), ("Bo", None), ("yes", ROOM)]
)
def test_a_judge_whose_reply_is_no_ruling_is_told_how_to_rule(reply, room):
    sim, judge, _ = waiting()
    assert words(HOW_TO_RULE) in sim.say(judge, reply, room)
    assert (sim.sent[-1].to, sim.game.phase) == (judge, Phase.JUDGING)


def test_a_second_letter_sent_by_itself_is_pointed_to_accept():
    sim, judge, _ = waiting("iglo", "an igloo")
    sim.whisper(judge, "A")
    assert words(replies.QUESTION_CLOSED) in sim.whisper(judge, "B")


def test_talk_during_a_countdowns_wait_is_no_late_answer():
    sim, _, (near, *_) = waiting(reveal="countdown")
    assert sim.say(near, "surely that counts") == ""


def test_loose_matching():
    sim = Simulation(match="loose").start_with_slip("rock and roll", players=8)
    for guesser, line in zip(sim.guessers, ["the rock and roll", "rock & roll"], strict=False):
        sim.whisper(guesser, line)
    assert ("Success:" in sim.wait(30), sim.tally) == (True, (2, 6))


@pytest.mark.parametrize("deal", ["bot", "deck"])
@pytest.mark.parametrize(
    ("reply", "counts"),
    [
        ("yep that counts", True),
        ("👍", True),
        ("not sure", False),
        ("yes but", False),
        ("no problem", False),
    ],
)
def test_a_casual_yes_is_taken_and_anything_else_is_asked_again(deal, reply, counts):
    sim, judge, (near, *_) = waiting(deal=deal)
    assert sim.whisper(judge, reply)
    assert (near in sim.scores, bool(sim.game.question)) == (counts, not counts)


def test_a_casual_yes_does_not_count_several_papers():
    sim, judge, (first, second, *_) = waiting("iglo", "igloo or tent")
    sim.whisper(judge, "yes to the first")
    sim.whisper(judge, "just a")
    assert (first in sim.scores, second in sim.scores) == (True, False)
