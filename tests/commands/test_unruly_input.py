"""Any text at all, and any amount of it."""

import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.moderator import flood
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation

PIECES = [f"!{name} " for name in COMMANDS] + ["Ada ", "1 ", "²", "{}", "*", "\n", ";", "(bet)"]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(st.characters()), max_size=4).map("".join)


@settings(max_examples=30)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 5), st.booleans(), TEXT), max_size=30))
def test_no_text_breaks_a_step_or_comes_back_dangerous(honor, messages):
    night = Simulation(deal="honor" if honor else "bot").start(5)
    night.clue()
    for who, private, text in messages:
        night.change(NAMES[who], name=text)
        night.say(NAMES[who], text, None if private else ROOM)
    night.wait(30)
    for sent in night.sent:
        assert "went wrong" not in sent.text
        assert all(line[0].isalnum() or line[0] == "»" for line in sent.text.split("\n"))
        for character in sent.text.replace("\n", ""):
            assert unicodedata.category(character) not in ("Cc", "Cs")
            assert unicodedata.bidirectional(character) not in ("RLO", "LRO", "RLE", "RLI", "FSI")
    night.close()


def test_players_text_is_always_marked_as_theirs():
    night = Simulation()
    night.change("Ada", name="<b>@room")
    night.start(5).clue("<b>@room *x* {}")
    night.answer(0, wrong="<b>@room")
    spans = [span for sent in night.sent for line in sent.message.lines for span in line]
    assert {span.kind for span in spans if "@room" in span.text} == {"quote", "key", "mention"}
    assert '"<b>@room *x* {}"' in night.room


def test_twenty_messages_in_ten_seconds_are_always_taken():
    night = Simulation()
    for _ in range(3):
        assert all("No game is on" in night.whisper("Ada", "!status") for _ in range(20))
        night.wait(10)


def test_a_flood_gets_one_refusal():
    night = Simulation()
    said = [night.whisper("Ada", "!status") for _ in range(300)]
    assert sum("No game is on" in reply for reply in said) <= flood.BURST + 2
    assert sum("skip the rest" in reply for reply in said) == 1


def test_spare_slips_and_message_length_are_limited():
    night = Simulation().sit(["Ada"])
    for count, kept in [(100, 4), (10, 12)]:
        assert night.whisper("Ada", ";".join(map(str, range(count)))).count("at most 12") == 1
        assert len(night.game.slips) == kept
    assert "2000 characters" in night.whisper("Ada", "x" * 5000)


def test_a_flood_from_anyone_delays_no_reveal_and_grows_no_queue():
    night = Simulation(pace=(5, 0.5)).start(8)
    night.wait(50)
    night.clue()
    night.wait(1)
    prompted = next(sent.at for sent in night.sent if "Answer now" in sent.text)
    night.whisper(night.guessers[0], night.slip)
    flooder = night.guessers[1]
    outbox = night.bot.connections["net"].outbox
    for number in range(600):
        night.say(flooder, ["!leave", "!join", f"!kick {number}", "!help"][number % 4])
        night.whisper(f"Stranger{number}", "!rules")
        night.wait(0.05)
        assert outbox.backlog() <= 2 * flood.MOST_WAITING_IN_ALL + flood.MOST_REPLIES_WAITING
    revealed = next(sent.at for sent in night.sent if "Cluesome!" in sent.text)
    assert round(revealed - prompted, 2) == 30
