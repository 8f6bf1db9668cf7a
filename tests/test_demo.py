import asyncio
import os
import pty
import re
import select
import subprocess
import sys
from types import SimpleNamespace

import pytest

from cluesome_adapters.console.deck import DECK
from cluesome_adapters.console.mates import guesses
from cluesome_chat import cli
from cluesome_chat.runtime import fast_forward
from tests.support.processes import COMMAND

ITEMS = "|".join(DECK)
SLIP_FOR = {clue.text: item.name for item in DECK.values() for clue in item.clues}
MATES_CLUE = rf"<\w+> ({'|'.join(map(re.escape, SLIP_FOR))})\n.*?Answer now"
YOUR_HAND = rf"Your turn.*? 1 ({ITEMS}).*? 2 ({ITEMS})"


@pytest.fixture
def play(monkeypatch):
    """Runs the demo on a fast clock, and returns all that it printed.

    The person is a generator. It yields what it types and the pattern that it then waits for, and
    is sent the match. When it ends, it presses Ctrl-D.
    """

    def run(person, seed=1):
        reading, writing = os.pipe()
        printed, unread, awaited = [], "", "Press Enter"

        def write(text):
            nonlocal unread, awaited
            printed.append(text)
            unread += text
            if awaited and (match := re.search(awaited, unread, re.DOTALL)):
                unread = unread[match.end() :]
                try:
                    typed, awaited = person.send(match if person.gi_suspended else None)
                    keyboard.write(typed.encode())
                except StopIteration:
                    awaited = None
                    keyboard.close()

        with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as keyboard:
            screen = SimpleNamespace(write=write, flush=lambda: None, isatty=lambda: False)
            with monkeypatch.context() as patch:
                patch.setattr(sys, "stdin", SimpleNamespace(fileno=stdin.fileno, isatty=lambda: 1))
                patch.setattr(sys, "stdout", screen)
                patch.setattr(asyncio, "run", lambda game: fast_forward.run(within_an_hour(game)))
                assert cli._demo(SimpleNamespace(auto=False, seed=seed)) == 0
        assert awaited is None, f"no {awaited!r} in {unread}"
        return "".join(printed)

    return run


async def within_an_hour(game):
    return await asyncio.wait_for(game, 3600)


def guess_until(pattern, typed="\n", answer=lambda slip: "pass"):
    while True:
        match = yield typed, f"{MATES_CLUE}|{pattern}|you decide on close answers"
        if "you decide" in match[0]:
            typed = "yes\n"
        elif match[1]:
            typed = answer(SLIP_FOR[match[1]]) + "\n"
        else:
            return match


@pytest.mark.parametrize(
    ("name", "clue", "right"),
    [
        ("volcano", "xyzzy", 0),
        ("cactus", "The worst thing for HUGGING!", 1),
        ("library", "A building full of stories", 2),
        ("Mount Everest", "Climbers queued here", 2),
        ("pizza", "Round, flat, Italian and cheesy", 3),
        ("volcano", "lava", 3),
        ("Robin Hood", "Like a robin", 3),
        ("piece of cake", "Out of order", 0),
    ],
)
def test_a_hint_or_two_reaches_a_few_and_a_giveaway_reaches_too_many(name, clue, right):
    assert guesses(clue, len(name.split()), shown=())[:5].count(name) == right


def test_mates_guess_only_what_has_the_word_count_and_has_not_been_shown():
    assert set(guesses("Paris", 2, shown=())) == {"Mona Lisa", "Eiffel Tower"}
    assert guesses("Paris", 2, shown=[DECK["Mona Lisa"]]) == ["Eiffel Tower"]
    assert guesses("Paris", 1, shown=()) == []


def test_every_item_has_three_clues_that_do_not_name_it():
    for item in DECK.values():
        assert len(item.clues) == 3
        for clue in item.clues:
            assert item.name.lower() not in f"{clue.text} {clue.wrong_answer}".lower()


def test_a_person_guesses_then_gives_and_plays_to_the_end(play):
    def person():
        hand = yield from guess_until(YOUR_HAND, answer=lambda slip: f"{slip} bet")
        first, second = DECK[hand[2]], DECK[hand[3]]
        yield f"1\n{first.name}\nstop\n", f"Too easy: .*? link with {first.name}: "
        for nonsense in ("xyzzy", "Game over. Turn 1 of 7: Zed", "plugh"):
            pick = "2\n" if nonsense == "xyzzy" else ""
            yield f"{pick}{nonsense}\nstop\n", "Too hard: 0 of 5"
        yield f"{min(second.hints)}\nstop\n", f"Cluesome! It was {second.name}"
        yield from guess_until("That ends the demo", typed="")

    printed = play(person())
    you = re.search(r"You are (\w+)", printed)[1]
    before_giving = printed[: printed.index("Your turn")]
    assert len(re.findall(rf"Right: [^\n]*{you} \(bet\)", before_giving)) >= 2
    assert f"[{you}, in private] 2\n" in printed
    assert f"<{you}> xyzzy\n<{you}> stop\n" in printed
    assert "They link none of those words" in printed
    assert printed.count("Type your guess") == 1


def test_a_givers_commands_and_second_thoughts_are_no_part_of_the_clue(play):
    def person():
        hand = yield from guess_until(YOUR_HAND)
        yield "1\n2\n!hand\nxyzzy\nstop\n", 'Answer now[^\n]*"xyzzy".*Too hard'
        yield "pass\n", f"{hand[3]}.*Turn"

    assert not re.search(r"<\w+> (\d|!hand|pass)\n", play(person()))


def test_someone_who_picked_ahead_is_not_asked_to_pick(play):
    def person():
        yield "\n", MATES_CLUE
        yield from guess_until("Type your clue", typed="!pick 1\npass\n")

    assert "Type the number" not in play(person())


def test_authors_accept_typos_and_play_goes_on(play):
    def typo(slip):
        return slip + slip[-1]

    def person():
        yield from guess_until(YOUR_HAND, answer=typo)
        yield "1\nxyzzy\nstop\n", "Too hard"
        yield from guess_until("That ends the demo", typed="pass\n", answer=typo)

    assert play(person()).count("Accepted:") == 6


@pytest.mark.server
def test_the_demo_plays_itself_without_a_terminal_and_repeats_by_seed(tmp_path):
    def demo(*flags):
        options = {"capture_output": True, "text": True, "stdin": subprocess.DEVNULL, "timeout": 60}
        return subprocess.run([COMMAND, "demo", *flags], cwd=tmp_path, **options)

    first, second = demo("--seed", "3"), demo("--auto", "--seed", "3")
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout == second.stdout != demo("--seed", "4").stdout
    assert re.search("(?s)scripted.*Turn 7 of 7.*Game over", first.stdout)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.server
def test_at_a_terminal_enter_begins_and_ctrl_d_quits():
    terminal, theirs = pty.openpty()
    demo = subprocess.Popen([COMMAND, "demo", "--seed", "1"], stdin=theirs, stdout=subprocess.PIPE)
    try:
        os.write(terminal, b"\n")
        seen = b""
        while b"Type your guess" not in seen:
            assert select.select([demo.stdout], [], [], 60)[0] and demo.poll() is None, seen
            seen += os.read(demo.stdout.fileno(), 4096)
        os.write(terminal, b"\x04")
        assert demo.wait(30) == 0
    finally:
        demo.kill()


@pytest.mark.parametrize("seed", range(3))
def test_the_sample_game_shows_the_judge_once_from_each_side(seed, capsys):
    assert cli._demo(SimpleNamespace(auto=True, seed=seed)) == 0
    printed = capsys.readouterr().out
    you = re.search(r"what (\w+) sees", printed)[1]
    assert len(re.findall(rf"Accepted: [^\n]*\({you}\b", printed)) == 1
    assert printed.count("[Bot, in private] Does this count") == 1
    assert printed.count("Accepted:") == 2
