"""Commands: how they are recognized, refused and taught."""

import pytest

from cluesome_chat.game import events
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import help, replies
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, has_apology, words

PHRASES = ["The circle:", "is cluing", "Answer now", "Go!", "Cluesome!", "Success:", "Too hard:"]
PHRASES += ["Too easy:", "Game over"]


def test_commands_work_in_any_case_after_an_address_and_in_private():
    sim = Simulation()
    sim.say("Ada", "!JOIN")
    sim.say("Bo", "join", addressed=True)
    sim.say("Cy", "!join", addressed=True)
    sim.whisper("Dot", "!join")
    sim.say("Eve", "join us, Fay")
    assert [player.name for player in sim.match.players] == NAMES[:4]


def test_a_mistyped_command_is_no_slip_and_is_ignored_in_the_room():
    sim = Simulation().sit(["Ada"])
    before = sim.game
    assert sim.whisper("Ada", "!pcik 1") == words(replies.nearest_command("pcik", ["pick"]))
    assert sim.say("Ada", "!weather") == ""
    assert sim.game is before


def test_the_prefix_is_used_in_commands_and_in_the_bots_words_but_not_in_players():
    sim = Simulation(prefix="@")
    assert sim.say("Ada", "!join") == ""
    sim.say("Ada", "@join")
    assert sim.present == ["Ada"]
    assert "@status" in sim.say("Ada", "@help")
    assert "!bang" in sim.whisper("Ada", "!bang")


@pytest.mark.parametrize("phase", ["none", "lobby", "picking", "answering", "over"])
def test_a_stranger_changes_nothing_and_is_always_answered_briefly(phase):
    sim = Simulation()
    {
        "none": lambda: None,
        "lobby": lambda: sim.sit(NAMES[:5]),
        "picking": lambda: sim.start(5),
        "answering": lambda: sim.start(5).clue(),
        "over": lambda: sim.start(5).finish(),
    }[phase]()
    before = sim.bot.moderator.match_at("net/#room")
    for number, (name, entry) in enumerate(help.ENTRIES.items()):
        # An entry names its command a second time if it ends in an example.
        example = f"!{name}" + words(entry).partition(f"!{name}")[2].partition(f"!{name}")[2]
        for text in {f"!{name}", example} - {"!join"}:
            said = sim.say(f"Stranger{number}", text)
            assert said, text
            assert not has_apology(said)
            assert not [phrase for phrase in PHRASES if phrase in said]
    assert sim.bot.moderator.match_at("net/#room") == before


def test_a_command_with_words_it_does_not_take_changes_nothing():
    sim = Simulation().start(5)
    before = sim.game
    for text in ("end of the day, this is fun", "!leave Cy", "!skip Bo", "!pause it"):
        reply = replies.takes_no_argument(text.split()[0].removeprefix("!"))
        assert words(reply) in sim.say("Ada", text, addressed=True)
    assert sim.game is before


def test_a_giver_who_comes_back_gets_their_hand_and_one_who_does_not_misses_the_turn():
    sim = Simulation().start(6)
    sim.disconnect(sim.giver)
    assert sim.hand(sim.giver)[0] in sim.reconnect(sim.giver)
    last = sim.who(sim.game.circle[-1])
    sim.disconnect(last)
    assert {sim.who(clue.giver) for clue in sim.finish().game.clues} == set(NAMES[:6]) - {last}


def test_someone_who_joined_afresh_by_mistake_can_have_their_old_seat():
    sim = Simulation().start(6)
    sim.disconnect("Bo")
    assert sim.whisper("Bo_", "!hand") == words(replies.no_seat(sim.game))
    sim.say("Bo_", "!join")
    sim.say("Bo_", "!leave")
    assert sim.hand("Bo")[0] in sim.say("Ada", "!seat Bo_ Bo")
    assert sim.seat("Bo_") == 1


def test_the_wait_on_the_host_starts_afresh_with_each_step():
    sim = Simulation(deal="honor").sit(NAMES[:5])
    sim.wait(130)
    sim.say("Bo", "!start")
    assert all(name in sim.whisper("Bo", "!hand") for name in ("Ada", "Cy", "Dot", "Eve"))
    assert words(replies.host_only_for_now("Ada")) in sim.say("Bo", "!start now")


def test_a_line_typed_before_go_has_gone_out_does_not_count():
    sim = Simulation(reveal="countdown").start(5)
    sim.clue()
    sim.adapters["net"].send_seconds = 2
    sim.wait(31)
    sim.say(sim.guessers[0], "hmm, tricky")
    sim.wait(2)
    sim.say(sim.guessers[0], sim.slip)
    assert "Cluesome!" in sim.wait(7)


def test_names_that_fit_nobody_or_two_people_change_nothing():
    sim = Simulation()
    for person, name in [("a", "Ada"), ("b", "Sam Hill"), ("c", "Sam Lee"), ("d", "Ada")]:
        sim.change(person, name=name)
        sim.say(person, "!join")
    before = sim.game
    assert words(replies.unknown_name("Zed")) in sim.say("a", "!kick Zed")
    assert words(replies.ambiguous_name(["Sam Hill", "Sam Lee"])) in sim.say("a", "!kick sam")
    assert words(replies.ambiguous_name(["Ada (1)", "Ada (4)"])) in sim.say("a", "!host ada")
    assert sim.game is before
    sim.say("a", "!kick @lee")
    assert "Ada (4)" in sim.say("a", "!host Ada (4)")
    assert (sim.present, sim.host) == (["a", "b", "d"], "d")


def test_set():
    sim = Simulation().sit(NAMES[:5])
    assert words(replies.unknown_setting("round")) in sim.say("Ada", "!set round 2")
    for key, value in ("answer_seconds", "soon"), ("deal", 3):
        assert words(replies.bad_setting(key)) in sim.say("Ada", f"!set {key} {value}")
    assert words(replies.host_only("Ada")) in sim.say("Bo", "!set rounds 2")
    sim.say("Ada", "!set HALF = success")
    sim.say("Ada", "!start")
    assert words(Reason.LOBBY_ONLY) in sim.say("Ada", "!set rounds 2")
    sim.clue()
    sim.say("Ada", "!set answer_seconds 45")
    sim.whisper(sim.guessers[0], "yurt")
    assert "Too hard" in sim.wait(30)
    assert sim.clue().events(events.Prompted)[0].seconds == 45
    assert (sim.game.settings.half, sim.game.settings.rounds) == ("success", 1)


def test_a_pick_and_a_clue_prepared_ahead_are_released_by_stop():
    sim = Simulation().start(8)
    second = sim.who(sim.game.queue[0])
    assert words(replies.PICK_AHEAD_IN_PRIVATE) in sim.say(second, "!pick 2")
    assert words(Reason.PICK_FIRST) in sim.whisper(second, "!clue too soon")
    room = sim.room
    sim.whisper(second, "!pick 1")
    sim.whisper(second, "!clue for the first")
    sim.whisper(second, "!pick 3")
    sim.whisper(second, "!clue for the third")
    assert sim.room == room
    assert f"{second} is cluing" in sim.play(1)
    assert "third" not in sim.room
    assert sim.slip in [sent.text for sent in sim.sent if sent.to == second][-1]
    assert "for the third" in sim.say(second, "stop")
    assert sim.game.slips[sim.game.turn.slip].number == 3


def test_a_pause_keeps_answers_and_resuming_gives_a_full_clock():
    sim = Simulation().start(8)
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    sim.wait(25)
    sim.say(sim.host, "!pause")
    assert sim.wait(100) == ""
    assert "Answer now" in sim.say(sim.host, "!resume")
    assert "Cluesome!" not in sim.wait(29)
    assert "Cluesome!" in sim.wait(2)


def test_again_seats_those_still_here():
    sim = Simulation().start(6).finish()
    sim.disconnect("Fay")
    assert words(replies.host_only_or_join("Ada")) in sim.say("Bo", "!again")
    assert ("Eve" in sim.say("Ada", "!again"), sim.present) == (True, NAMES[:5])
    assert (sim.game.phase, sim.scores, sim.game.slips) == (Phase.LOBBY, {}, ())


def test_only_those_who_must_act_are_mentioned():
    sim = Simulation().start(8)
    sim.play(1)
    reveal = next(sent.message for sent in sim.sent if "Cluesome!" in sent.text)
    mentioned = [span.person for line in reveal.lines for span in line if span.kind == "mention"]
    assert mentioned == [sim.giver]


def test_edits_and_deletions_touch_only_the_present_answer():
    sim = Simulation().start(8)
    sim.clue()
    editor, deleter, other, *_ = sim.guessers
    sim.whisper(editor, "yurt", id="1")
    sim.whisper(deleter, sim.slip, id="2")
    sim.whisper(editor, f"!bet {sim.slip}", id="3", replaces="1")
    sim.whisper(other, "", id="4", replaces="1")
    assert sim.whisper(deleter, "", id="5", replaces="2")
    assert sim.held == {editor: (sim.slip, True)}
    sim.wait(30)
    sim.clue()
    sim.whisper(editor, sim.slip, id="6", replaces="1")
    assert sim.held == {}


def test_the_honor_deal():
    sim = Simulation(deal="honor").sit(NAMES[:6])
    assert words(Reason.HONOR_SLIPS) in sim.whisper("Ada", "tuba")
    assert sim.say("Ada", "!start").events(events.SlipsWanted)
    circle = [sim.who(seat) for seat in sim.game.circle]
    assert ", ".join(circle[1:5]) in sim.told(circle[0])
    assert ["Turn 1" in sim.say(name, "!ready") for name in circle] == [False] * 5 + [True]
    giver, author = circle[0], circle[-1]
    assert sim.say(giver, f"!pick {author} tuba")
    assert sim.game.turn.slip is None
    assert words(Reason.NOT_IN_HAND) in sim.whisper(giver, f"!pick {circle[1]} tuba")
    sim.sent.clear()
    sim.whisper(giver, f"!pick {author} piece of cake")
    assert "piece of cake" in sim.told(author)
    sim.say("Late", "!join")
    assert sim.clue().events(events.Prompted)[0].words == 3
    assert "Late" in sim.guessers
    sim.answer(1)
    assert sim.finish().game.turns_called == 6


def test_the_countdown():
    sim = Simulation(reveal="countdown").start(8)
    assert "Answer now" not in sim.clue()
    early, twice, editor, *_ = sim.guessers
    slip = sim.slip
    sim.say(early, slip)
    assert words(Reason.WAIT_FOR_GO) in sim.whisper(early, slip)
    assert sim.wait(30) == "Go!"
    sim.say(twice, f"{slip} (bet)")
    sim.say(twice, "yurt")
    sim.say(editor, "zoo", id="1")
    sim.say(editor, slip, id="2", replaces="1")
    assert sim.wait(4.9) == ""
    assert "zoo" in sim.wait(0.2)
    assert (sim.solvers, len(sim.game.clues[0].answers)) == ({twice: True}, 2)
    sim.clue()
    sim.wait(30)
    assert ["Too hard" in sim.say(name, "yurt") for name in sim.guessers] == [False] * 5 + [True]


@pytest.mark.parametrize("interruption", ["pause", "outage", "restart"])
def test_an_interruption_after_go_voids_the_clue(interruption):
    sim = Simulation(reveal="countdown").start(8)
    sim.clue()
    sim.wait(30)
    sim.say(sim.guessers[0], sim.slip)
    if interruption == "pause":
        sim.say(sim.host, "!pause")
    elif interruption == "outage":
        sim.do(lambda: sim.adapters["net"].link.parted(ROOM))
    else:
        sim.crash()
        sim.boot()
    assert (sim.game.clues[0].ruling, sim.scores) == ("void", {})
