"""What a guesser's text may mean, in forms beyond the table of cases."""

import random

import pytest

from cluesome_chat import languages
from cluesome_chat.game import papers
from cluesome_chat.game.settings import Settings
from cluesome_chat.game.state import Paper
from cluesome_chat.reading import answers, commands
from cluesome_chat.reading.vocabulary import vocabulary
from tests.game.table import PASS
from tests.support.cases import rows


def read(text, prefix="!"):
    return answers.read(text, vocabulary("en"), prefix)


def marked(slip, *messages):
    return papers.marked(Paper(0, tuple(map(read, messages))), slip, Settings())


def likeliest(text, prefix="!"):
    line = read(text, prefix)
    return (line.kind, line.readings[0].text, line.readings[0].bet)


@pytest.mark.parametrize(
    "text",
    [
        "igloo, bet", "IGLOO BET!!", "igloo (bet)", "igloo [BET]", "igloo *bet*", "igloo +bet",
        "igloo—bet", "igloo ｂｅｔ", "igloo,bet", "igloo\nbet", "bet: igloo", "Bet - igloo",
        "bet on igloo", "I bet igloo", "I bet it's igloo", "igloo, I bet", "igloo bet 🙂",
        "maybe igloo bet", "bet maybe igloo", "igloo i think, bet", "is it igloo? bet",
        "igloo 🙂 bet", "igloo bet 💰", "igloo, and I bet", "I'd bet igloo", "igloo, I want to bet",
        "how about igloo with a bet",
    ],
)  # fmt: skip
def test_ways_to_bet(text):
    kind, answer, bet = likeliest(text)
    assert (kind, answer.lower(), bet) == ("answer", "igloo", True)


@pytest.mark.parametrize(
    "text",
    [
        "maybe igloo", "Maybe... igloo?", "igloo, I think", "i think its igloo", "igloo, maybe",
        "igloo maybe?", "could it be igloo?", "igloo :)", "igloo ;-)", "igloo 👍🏽",
        "no bet igloo", "igloo I think?", "igloo but no bet", "igloo but I won't bet",
        "igloo, I wouldn't bet on it", "igloo - don't bet on it", "igloo (no bet)",
    ],
)  # fmt: skip
def test_a_plain_hedge_is_no_part_of_the_answer(text):
    assert likeliest(text) == ("answer", "igloo", False)


@pytest.mark.parametrize(
    "text",
    ["no sweat", "yo-yo", "Hello, Dolly", "Guess Who", "Tibet", "better half",
     "a bet each way", "igloo 🍉", "Who's Afraid of Virginia Woolf?",
     "thanksgiving", "🍉", "I, Robot", "all", "I Am Legend", "It"],
)  # fmt: skip
def test_an_answer_that_only_looks_wrapped_has_one_reading(text):
    assert [(reading.text, reading.bet) for reading in read(text).readings] == [(text, False)]
    assert read(text).kind == "answer"


@pytest.mark.parametrize("core", ["C++", "-40", "?!", "🍉", "Wham!", "3.14"])
@pytest.mark.parametrize("form", ["{} bet", "bet {}", "{} (bet)"])
def test_a_bet_leaves_the_answers_own_marks(core, form):
    answer = marked(core, form.format(core))
    assert answer.exact
    # Beside punctuation alone, "bet" may be the whole message.
    assert answer.bet or core == "?!"


@pytest.mark.parametrize(
    ("text", "slip", "bet"),
    [
        ("The King and I bet", "The King and I", True),
        ("bet On the Road", "On the Road", True),
        ("Dr. No bet", "Dr. No", False),
        ("I think Is This Love", "Is This Love", False),
        ("OK Computer", "OK Computer", False),
        ("forget-me-not bet", "forget-me-not", True),
        ("lemon drop bet", "lemon drop", True),
        ("東京bet", "東京", True),
        ("BET서울", "서울", True),
        ("trash can, I bet", "trash can", True),
        ("scratch bet", "scratch", True),
        ("automatic response bet", "automatic response", True),
        ("is it sorry?", "Sorry", False),
        ("I think it's Sorry bet", "Sorry", True),
        ("Dr. No I think", "Dr. No", False),
        ("Yes, Minister", "Yes Minister", False),
    ],
)
def test_a_slip_that_runs_into_the_wrapping_is_still_right(text, slip, bet):
    answer = marked(slip, text)
    assert (answer.exact, answer.bet) == (True, bet)


def test_a_bet_may_carry_the_tables_own_prefix():
    assert likeliest("igloo c!bet", prefix="c!") == ("answer", "igloo", True)


@pytest.mark.parametrize(
    ("kind", "texts"),
    {
        "bet": ["bet", "BET!", "(bet)", "I bet", "ok bet", "bet 🙂", "ｂｅｔ", "hmm actually bet",
                "yeah bet", "sure, bet", "bet too", "I'd like to bet", "i bet it", "I bet on that",
                "bet lol", "bet thanks"],
        "no_bet": ["no bet", "No bet.", "cancel my bet", "WAIT NO BET", "no wait, no bet",
                   "no bet thanks", "cancel the bet", "undo bet", "I don't want to bet",
                   "nah no bet", "no, no bet"],
        "giving_up": ["pass", "No idea, sorry", "??", "🤷‍♀️", "i dont know lol", "hmm no clue",
                      "pass, I won't bet"],
        "remark": ["thanks!", "hahaha", "hmmmm", "👍", "...", "how to bet", "I think", "nice clue!",
                   "how much time left?", "thank you so much", "Oops wrong chat"],
        "question": ["how do i bet", "can I bet igloo?", "did you get that", "too late to bet?",
                     "where do I send it?", "can I guess again?"],
    }.items(),
)  # fmt: skip
def test_what_is_no_answer(kind, texts):
    assert {text: read(text).kind for text in texts} == dict.fromkeys(texts, kind)


@pytest.mark.parametrize(
    "text",
    [
        "igloo maybe", "this is igloo", "what is igloo?", "is that igloo?", "can I say igloo?",
        "I'm not sure but igloo", "igloo lol", "no wait, igloo", "I reckon igloo", "OK Igloo",
        "Igloo Maybe", "Maybe Igloo", "igloo, how do I bet?", "igloo\nthanks",
    ],
)  # fmt: skip
def test_any_other_words_round_the_slip_are_left_to_the_judge_as_typed(text):
    answer = marked("igloo", text)
    assert (answer.right, answer.nearest) == (False, " ".join(text.split()))


@pytest.mark.parametrize(
    ("text", "kind"),
    [("*igloo", "correction"), ("igloo*", "correction"), ("* igloo", "correction"),
     ("*igloo*", "answer"), ("*igloo no bet", "answer"), ("ig*loo", "answer")],
)  # fmt: skip
def test_one_star_at_an_end_marks_a_correction_unless_it_settles_the_bet_itself(text, kind):
    assert (read(text).kind, marked("igloo", text).exact) == (kind, True)


def test_a_very_long_line_is_not_read():
    assert likeliest("maybe " + "x" * 195) == ("answer", "maybe " + "x" * 195, False)


def test_a_question_with_a_bet_after_it_is_an_answer():
    assert likeliest("Do You Love Me? bet") == ("answer", "Do You Love Me?", True)


def test_every_house_slip_is_an_answer_as_it_stands():
    deck = languages.deck("en")
    assert [slip for slip in deck if likeliest(slip.lower())[::2] != ("answer", False)] == []


@pytest.mark.parametrize(
    ("messages", "bet", "asked"),
    [
        (["{} bet"], True, []),
        (["Bet: {} 🙂", "did you get that?"], True, []),
        (["yurt bet", "I mean {}"], False, []),
        # With "your" in it, this one reads as a question to the bot.
        (["is it {}?", "bet"], True, ["hold your horses"]),
    ],
)
def test_every_house_slip_scores_or_goes_to_the_judge_however_it_is_typed(messages, bet, asked):
    marks = {
        slip: marked(slip, *(message.format(slip) for message in messages))
        for slip in languages.deck("en")
    }
    assert [slip for slip, answer in marks.items() if not answer.exact] == asked
    assert all(answer.bet == bet if answer.exact else answer.in_doubt for answer in marks.values())


WRAPPING = ["bet", "no bet", "!bet", "(bet)", "I bet", "maybe", "I think", "is it", "lol", "🙂"]
WRAPPING += ["thanks", "no idea", "how do I", "can I", "you", "?", ",", "-", ";", "\n", "or", "ok,"]
WRAPPING += ["I won't bet", "yeah", "too late to", "on it", "is that", "oh", "*"]
GUESSES = ["igloo", "yurt", "tent"]


def test_no_form_of_words_buys_a_second_guess_or_a_bet_that_cannot_lose():
    chance, settings = random.Random(1), Settings()
    for _ in range(1000):
        messages = [
            " ".join(chance.choices([*WRAPPING, *GUESSES * 3], k=chance.randint(1, 5)))
            for _ in range(chance.randint(1, 3))
        ]
        lines = list(map(read, messages))
        wins = [papers.right_reading(lines, guess, settings) for guess in GUESSES]
        assert sum(win is not None for win in wins) <= 1, messages
        if any(reading.bet for reading in papers.readings(lines)):
            assert papers.held(lines).bet, messages


def paper_of(messages):
    lines = ()
    for message in messages.split(" | "):
        name, argument = commands.parse(message, "!", ["answer", "pass"])
        line = {None: read(message), "answer": answers.literal(argument, False), "pass": PASS}[name]
        lines = papers.extended(() if name else lines, line)
    return Paper(0, lines)


@pytest.mark.parametrize("row", rows("papers.tsv"), ids=lambda row: " ".join(row.values()))
def test_the_table_of_papers(row):
    slip, messages, expected = row.values()
    answer = papers.marked(paper_of(messages), slip, Settings())
    verdict, _, detail = expected.partition("; ")
    if answer is None:
        assert verdict == "no answer"
    elif answer.exact:
        assert verdict == ("right, bet" if answer.bet else "right")
    else:
        assert verdict == ("asked" if answer.in_doubt else "wrong")
        assert "no bet" not in detail or not answer.bet
        assert "shown whole" not in detail or answer.text == messages


def test_a_line_that_unfolds_past_the_limit_is_not_searched_for_keywords():
    short, long = "ﷺ" * 10, "ﷺ" * 11  # Each stands for 18 characters.
    assert likeliest(f"{short} bet") == ("answer", short, True)
    assert likeliest(f"{long} bet") == ("answer", f"{long} bet", False)
