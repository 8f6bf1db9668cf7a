"""Help, hints and receipts tell a player what the bot holds, and what to type next."""

import pytest

from cluesome_adapters.irc.protocol import wire
from cluesome_chat.commands.registry import COMMANDS, Argument
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def test_help_fits_three_irc_lines_and_gives_an_example_of_every_command():
    sim = Simulation()
    listing = sim.say("Ada", "!help all")
    assert len(wire.split(listing, 350)) <= 3
    for name, command in COMMANDS.items():
        needs_argument = command.argument in (Argument.REQUIRED, Argument.SECRET)
        said = sim.whisper(f"Asker of {name}", f"!help !{name}")
        assert (f"Example: !{name} " if needs_argument else f"!{name} ") in said
        assert f"!{name}" in listing


def test_help_and_status_fit_the_moment():
    sim = Simulation().sit(NAMES[:4])
    sim.say("Eve", "!join")
    assert "!fill" in sim.whisper("Eve", "!help")
    assert "Waiting for slips from Eve." in sim.say("Zed", "!status")
    sim.sit(["Eve"]).say("Ada", "!start")
    assert "replying with its number" in sim.whisper(sim.giver, "!help")
    assert '"pick 2"' in sim.whisper(sim.who(sim.game.queue[0]), "2")
    assert f"Waiting for {sim.giver} to pick" in sim.say("Zed", "!status")
    assert "so give its clue in the room, then say stop" in sim.pick()
    assert "then say stop" in sim.whisper(sim.giver, "!help")
    sim.clue()
    first, *rest = sorted(sim.guessers, key=lambda name: name == sim.host)
    said = sim.whisper(first, "!help")
    assert "add the word bet" in said
    assert not any(f"!{name}" in said for name in ("fill", "start", "pause", "join"))
    sim.whisper(first, "yurt")
    rest = ", ".join(name for name in sim.guessers if name != first)
    assert f"answers from {rest}.\n30 seconds left." in sim.say("Zed", "!status")
    last_call = f"10 seconds left. Nothing yet from {rest}."
    assert sim.wait(20) == f"{last_call} If you are stumped, send me the word pass."
    sim.say("Ada", "!pause")
    sim.wait(120)
    assert "any player to !resume" in sim.say("Zed", "!status")


def test_replies_in_the_lobby():
    sim = Simulation()
    for typed, reply in [
        ("!status", "Type !join"),
        ("!join", "Ada opened a game"),
        ("hello?", "Send me 4 words"),
        ("cat; dog", "Got 2 of 4: 1 cat; 2 dog.\nSend me 2 slips"),
        ("emu; fox", "Got all 4: 1 cat;"),
        ("gnu", "Got all 4 and 1 spare"),
        ("!drop 2", "1 cat; 3 emu;"),
        ("what now", "type !start"),
        ("!pcik 1", "Did you mean !pick?"),
        ("!set round 2", "Did you mean rounds?"),
        ("!set answer_seconds soon", "from 1 to 600"),
        ("!set deal 3", "bot, honor or deck"),
        ("!set pace slow", "over days"),
    ]:
        assert reply in sim.whisper("Ada", typed)
    assert "over days" in Simulation(pace="slow").say("Ada", "!join")


def test_a_receipt_names_the_old_answer_the_new_and_the_bet():
    sim = Simulation().start(5)
    sim.clue()
    assert "Answers go here" in sim.say(sim.guessers[0], "lovely weather")
    assert "You have no answer yet" in sim.whisper(sim.guessers[0], "!bet")
    assert "each slip as !slip TEXT" in sim.whisper(sim.guessers[0], "a; b; c")
    held = "Your answer is still igloo (bet). To change it, send another"
    held += ", or !answer and its exact text."
    for typed, receipt in [
        ("hmm", "Send your guess here, or say pass."),
        ("what do i do", "Send your guess here, or say pass."),
        ("igloo bet", "Got it: igloo (bet)"),
        ("thanks", held),
        ("no idea", held),
        ("did you get that?", held),
        ("yurt", "Got it: yurt (no bet), in place of igloo (bet)."),
        ("bet", "Got it: your answer is now yurt (bet)."),
        ("!pass", "You pass, in place of yurt (bet)."),
    ]:
        assert sim.whisper(sim.guessers[0], typed) == receipt


def test_the_honor_deal_says_what_to_send_and_to_whom():
    sim = Simulation(deal="honor").start(5)
    author = sim.who(sim.game.circle[-1])
    assert "then say ready" in sim.room
    assert "its author and its text" in sim.whisper(sim.giver, "tiger")
    assert "in private" in sim.say(sim.giver, f"!pick {author} tiger")
    assert f'send "pick {author}"' in sim.whisper(sim.giver, f"{author} tiger")
    assert "typed it as: tiger" in sim.told(author)


@pytest.mark.parametrize(("pace", "hint"), [("live", "say stop"), ("slow", "send me !clue")])
def test_a_giver_is_told_how_to_give_the_clue(pace, hint):
    sim = Simulation(pace=pace).start(5)
    assert "To pick one" in sim.told(sim.giver)
    assert hint in sim.pick()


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
