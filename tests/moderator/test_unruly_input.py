"""Any text at all, and any amount of it."""

import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from cluesome_chat.commands.registry import COMMANDS
from cluesome_chat.game.refusals import Reason
from cluesome_chat.moderator import flood
from cluesome_chat.wording import replies, status
from tests.support.script import NAMES
from tests.support.simulation import ROOM, Simulation, has_apology, words

PIECES = [f"!{name} " for name in COMMANDS] + ["Ada ", "1 ", "²", "{}", "*", "\n", ";", "(bet)"]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(st.characters()), max_size=4).map("".join)


@settings(max_examples=30)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 5), st.booleans(), TEXT), max_size=30))
def test_no_text_breaks_a_step_or_comes_back_dangerous(honor, messages):
    sim = Simulation(deal="honor" if honor else "bot").start(5)
    sim.clue()
    for who, private, text in messages:
        sim.change(NAMES[who], name=text)
        sim.say(NAMES[who], text, None if private else ROOM)
    sim.wait(30)
    for sent in sim.sent:
        assert not has_apology(sent.text)
        assert all(line[0].isalnum() or line[0] == "»" for line in sent.text.split("\n"))
        for character in sent.text.replace("\n", ""):
            assert unicodedata.category(character) not in ("Cc", "Cs")
            assert unicodedata.bidirectional(character) not in ("RLO", "LRO", "RLE", "RLI", "FSI")
    sim.close()


def test_players_text_is_always_marked_as_theirs():
    sim = Simulation()
    sim.change("Ada", name="<b>@room")
    sim.start(5).clue("<b>@room *x* {}")
    sim.answer(0, wrong="<b>@room")
    spans = [span for sent in sim.sent for line in sent.message.lines for span in line]
    assert {span.kind for span in spans if "@room" in span.text} == {"quote", "key", "mention"}
    assert "<b>@room *x* {}" in sim.room


def test_twenty_messages_in_ten_seconds_are_always_taken():
    sim = Simulation()
    for _ in range(3):
        assert all(words(status.NO_GAME) in sim.whisper("Ada", "!status") for _ in range(20))
        sim.wait(10)


def test_a_flood_gets_one_refusal():
    sim = Simulation()
    said = [sim.whisper("Ada", "!status") for _ in range(300)]
    assert sum(words(status.NO_GAME) in reply for reply in said) <= flood.BURST + 2
    assert sum(words(replies.too_fast(flood.PER_SECOND)) in reply for reply in said) == 1


def test_spare_slips_and_message_length_are_limited():
    sim = Simulation().sit(["Ada"])
    for count, kept in [(100, 4), (10, 12)]:
        said = sim.whisper("Ada", ";".join(map(str, range(count))))
        assert said.count(words(Reason.TOO_MANY_SLIPS)) == 1
        assert len(sim.game.slips) == kept
    for text in "x" * 5000, "\ufdfa" * 200:  # Each of the second stands for 18.
        assert words(replies.too_long(2000)) in sim.whisper("Ada", text)


def test_a_flood_from_anyone_delays_no_reveal_and_grows_no_queue():
    sim = Simulation(limit=(5, 0.5)).start(8)
    sim.wait(50)
    sim.clue()
    sim.wait(1)
    prompted = next(sent.at for sent in sim.sent if "Answer now" in sent.text)
    sim.whisper(sim.guessers[0], sim.slip)
    flooder = sim.guessers[1]
    outbox = sim.bot.connections["net"].outbox
    for number in range(600):
        sim.say(flooder, ["!leave", "!join", f"!kick {number}", "!help"][number % 4])
        sim.whisper(f"Stranger{number}", "!rules")
        sim.wait(0.05)
        assert outbox.backlog() <= 2 * flood.MOST_WAITING_IN_ALL + flood.MOST_REPLIES_WAITING
    revealed = next(sent.at for sent in sim.sent if "Cluesome!" in sent.text)
    assert round(revealed - prompted, 2) == 30
