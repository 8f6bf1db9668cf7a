"""Commands: how they are recognized, refused and taught."""

import pytest

from cluesome_adapters.irc.protocol import wire
from cluesome_chat.commands.registry import COMMANDS, Argument
from cluesome_chat.game.phases import Phase
from cluesome_chat.game.refusals import Reason
from cluesome_chat.wording import help
from cluesome_chat.wording.refusals import refusal
from cluesome_chat.wording.text import plain
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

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
    assert sim.whisper("Ada", "!pcik 1") == "I have no such command. Did you mean !pick?"
    assert sim.say("Ada", "!weather") == ""
    assert sim.game is before


def test_the_prefix_is_used_in_commands_and_in_the_bots_words_but_not_in_players():
    sim = Simulation(prefix="@")
    assert sim.say("Ada", "!join") == ""
    assert "opened a game" in sim.say("Ada", "@join")
    assert "@status" in sim.say("Ada", "@help")
    assert "1 !bang" in sim.whisper("Ada", "!bang")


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
        example = plain(entry, "en").partition("Example: ")[2]
        for text in {f"!{name}", example or f"!{name}"} - {"!join"}:
            said = sim.say(f"Stranger{number}", text)
            assert said, text
            assert "went wrong" not in said
            assert not [phrase for phrase in PHRASES if phrase in said]
    assert sim.bot.moderator.match_at("net/#room") == before


def test_a_command_with_words_it_does_not_take_changes_nothing():
    sim = Simulation().start(5)
    before = sim.game
    for text in ("end of the day, this is fun", "!leave Cy", "!skip Bo", "!pause it"):
        assert "by itself" in sim.say("Ada", text, addressed=True)
    assert sim.game is before


def test_a_giver_who_comes_back_gets_their_hand_and_one_who_does_not_is_named():
    sim = Simulation().start(6)
    sim.disconnect(sim.giver)
    assert "To pick one" in sim.reconnect(sim.giver)
    last = sim.who(sim.game.circle[-1])
    sim.disconnect(last)
    assert f"{last} is away and misses their turn.\nGame over" in sim.finish().room


def test_someone_who_joined_afresh_by_mistake_can_have_their_old_seat():
    sim = Simulation().start(6)
    sim.disconnect("Bo")
    assert "!seat" in sim.whisper("Bo_", "!hand")
    sim.say("Bo_", "!join")
    sim.say("Bo_", "!leave")
    assert "Your hand" in sim.say("Ada", "!seat Bo_ Bo")
    assert sim.match.seat_of("net/Bo_") == 1


def test_the_wait_on_the_host_starts_afresh_with_each_step():
    sim = Simulation(deal="honor").sit(NAMES[:5])
    sim.wait(130)
    sim.say("Bo", "!start")
    assert "Message one slip to each" in sim.whisper("Bo", "!hand")
    assert "for the host" in sim.say("Bo", "!start now")


def test_a_line_typed_before_go_has_gone_out_does_not_count():
    sim = Simulation(reveal="countdown").start(5)
    sim.clue()
    sim.adapters["net"].send_seconds = 2
    sim.wait(31)
    sim.say(sim.guessers[0], "hmm, tricky")
    sim.wait(2)
    sim.say(sim.guessers[0], sim.slip)
    assert "Cluesome!" in sim.wait(7)


def test_every_refusal_has_its_sentence():
    assert all(refusal(reason) for reason in Reason)


def test_help_fits_three_irc_lines_and_names_every_command():
    said = Simulation().say("Ada", "!help all")
    assert len(wire.split(said, 350)) <= 3
    assert all(f"!{name}" in said for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_an_example(name):
    said = Simulation().whisper("Ada", f"!help !{name}")
    needs_argument = COMMANDS[name].argument in (Argument.REQUIRED, Argument.SECRET)
    assert (f"Example: !{name} " if needs_argument else f"!{name} ") in said


def test_names_that_fit_nobody_or_two_people_change_nothing():
    sim = Simulation()
    for person, name in [("a", "Ada"), ("b", "Sam Hill"), ("c", "Sam Lee"), ("d", "Ada")]:
        sim.change(person, name=name)
        sim.say(person, "!join")
    before = sim.game
    assert "nobody here called Zed" in sim.say("a", "!kick Zed")
    assert "Sam Hill or Sam Lee" in sim.say("a", "!kick sam")
    assert "Ada (1) or Ada (4)" in sim.say("a", "!host ada")
    assert sim.game is before
    assert "Sam Lee was removed" in sim.say("a", "!kick @lee")
    assert "Ada (4) is the host" in sim.say("a", "!host Ada (4)")


def test_set():
    sim = Simulation().sit(NAMES[:5])
    assert "Did you mean rounds?" in sim.say("Ada", "!set round 2")
    assert "from 1 to 600" in sim.say("Ada", "!set answer_seconds soon")
    assert "bot, honor or deck" in sim.say("Ada", "!set deal 3")
    assert "for the host" in sim.say("Bo", "!set rounds 2")
    sim.say("Ada", "!set HALF = success")
    sim.say("Ada", "!start")
    assert "has started" in sim.say("Ada", "!set rounds 2")
    sim.clue()
    sim.say("Ada", "!set answer_seconds 45")
    sim.whisper(sim.guessers[0], "yurt")
    assert "Too hard" in sim.wait(30)
    assert "within 45 seconds" in sim.clue()
    assert (sim.game.settings.half, sim.game.settings.rounds) == ("success", 1)


def test_status_says_what_the_game_waits_for_and_from_whom():
    sim = Simulation().sit(NAMES[:4])
    sim.say("Eve", "!join")
    assert "Waiting for slips from Eve." in sim.say("Zed", "!status")
    sim.sit(["Eve"]).say("Ada", "!start")
    assert f"Waiting for {sim.giver} to pick" in sim.say("Zed", "!status")
    sim.clue()
    first, *rest = sim.guessers
    sim.whisper(first, "yurt")
    assert f"answers from {', '.join(rest)}.\n30 seconds left." in sim.say("Zed", "!status")
    last_call = f"10 seconds left. Nothing yet from {', '.join(rest)}."
    assert sim.wait(20) == f"{last_call} If you are stumped, send me the word pass."


def test_a_pick_and_a_clue_prepared_ahead_are_released_by_stop():
    sim = Simulation().start(8)
    second = sim.who(sim.game.queue[0])
    assert "pick ahead" in sim.say(second, "!pick 2")
    assert "Pick a slip first" in sim.whisper(second, "!clue too soon")
    room = sim.room
    sim.whisper(second, "!pick 1")
    sim.whisper(second, "!clue for the first")
    sim.whisper(second, "!pick 3")
    sim.whisper(second, "!clue for the third")
    assert sim.room == room
    assert f"{second} is cluing" in sim.play(1)
    assert "third" not in sim.room
    assert f"It is your turn, and your slip is {sim.slip}." in sim.told(second)
    assert '"for the third" (' in sim.say(second, "stop")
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
    assert "for the host" in sim.say("Bo", "!again")
    assert sim.say("Ada", "!again").startswith("A new game for Ada, Bo, Cy, Dot, Eve.")
    assert (sim.game.phase, sim.scores, sim.game.slips) == (Phase.LOBBY, {}, ())


def test_a_first_timer_is_taught_and_a_regular_is_not():
    sim = Simulation().start(5).finish()
    for lesson in ("Welcome.", "New? Right scores", "Tip:"):
        assert lesson in sim.told("Ada") + sim.room
    assert sim.room.count("New?") == 1
    sim.sent.clear()
    sim.sit([*NAMES[:5], "Nell"]).say("Ada", "!start")
    sim.finish()
    assert {s.to for s in sim.sent if "Welcome." in s.text or "Tip:" in s.text} == {"Nell"}
    assert sim.room.count("New?") == 1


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
    assert "withdrawn" in sim.whisper(deleter, "", id="5", replaces="2")
    assert f"Right: {editor} (bet).\nNo answer" in sim.wait(30)
    sim.clue()
    sim.whisper(editor, sim.slip, id="6", replaces="1")
    assert sim.held == {}


def test_the_honor_deal():
    sim = Simulation(deal="honor").sit(NAMES[:6])
    assert "not to me" in sim.whisper("Ada", "tuba")
    assert "then say ready" in sim.say("Ada", "!start")
    circle = [sim.who(seat) for seat in sim.game.circle]
    assert f"each of {', '.join(circle[1:5])}," in sim.told(circle[0])
    assert ["Turn 1" in sim.say(name, "!ready") for name in circle] == [False] * 5 + [True]
    giver, author = circle[0], circle[-1]
    assert "in private" in sim.say(giver, f"!pick {author} tuba")
    assert "no such slip" in sim.whisper(giver, f"!pick {circle[1]} tuba")
    sim.whisper(giver, f"!pick {author} piece of cake")
    assert "typed it as: piece of cake" in sim.told(author)
    sim.say("Late", "!join")
    assert "has 3 words" in sim.clue()
    assert "Late" in sim.guessers
    sim.answer(1)
    assert ": Late" not in sim.finish().room.replace("No answer: Late", "")


def test_the_countdown():
    sim = Simulation(reveal="countdown").start(8)
    assert "Answer now" not in sim.clue()
    early, twice, editor, *_ = sim.guessers
    slip = sim.slip
    sim.say(early, slip)
    assert "said go" in sim.whisper(early, slip)
    assert sim.wait(30) == "Go!"
    sim.say(twice, f"{slip} (bet)")
    sim.say(twice, "yurt")
    sim.say(editor, "zoo", id="1")
    sim.say(editor, slip, id="2", replaces="1")
    assert sim.wait(4.9) == ""
    assert f"Right: {twice} (bet).\nWrong: zoo ({editor})." in sim.wait(0.2)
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
