"""What a guesser's text may mean, in forms beyond the table of cases."""

import random

import pytest

from cluesome_chat import languages
from cluesome_chat.game import answers
from cluesome_chat.game.matching import key
from cluesome_chat.reading.answers import read


def likeliest(text, prefix="!"):
    reply = read(text, prefix)
    return (reply.kind, reply.readings[0].text, reply.readings[0].bet)


@pytest.mark.parametrize(
    "text",
    [
        "igloo, bet", "IGLOO BET!!", "igloo (bet)", "igloo [BET]", "igloo *bet*", "igloo +bet",
        "igloo—bet", "igloo ｂｅｔ", "igloo,bet", "igloo\nbet", "bet: igloo", "Bet - igloo",
        "bet on igloo", "I bet igloo", "I bet it's igloo", "igloo, I bet", "igloo bet 🙂",
        "igloo bet please", "maybe igloo bet", "bet maybe igloo", "igloo i think, bet",
        "is it igloo? bet", "igloo 🙂 bet", "igloo bet?", "igloo bet 💰", "ok, igloo bet",
        "igloo lol, betting on it", "igloo, and I bet", "igloo bet thanks",
        "I'm thinking igloo bet", "I'd bet igloo", "igloo, I want to bet", "I wanna bet on igloo",
        "igloo and I'm gonna bet on that", "oh igloo bet", "how about igloo with a bet",
        "is it igloo with a bet?",
    ],
)  # fmt: skip
def test_a_bet_in_any_dress(text):
    kind, answer, bet = likeliest(text)
    assert (kind, answer.lower(), bet) == ("answer", "igloo", True)


@pytest.mark.parametrize(
    "text",
    [
        "maybe igloo", "Maybe... igloo?", "igloo, I think", "i think its igloo", "igloo maybe",
        "could it be igloo?", "hmm igloo", "igloo lol", "igloo :)", "igloo ;-)", "igloo 👍🏽",
        "no wait, igloo", "sorry, igloo", "answer: igloo", "igloo, right?", "igloo (no bet)",
        "no bet igloo", "igloo I think?", "do you mean igloo?", "igloo\nthanks", "igloo, not sure",
        "igloo, how do I bet?", "I think is igloo", "or igloo?", "igloo, I’m sure", "igloo! easy",
        "haha nice one. igloo", "hmm, do you mean igloo?", "igloo. this is fun", "Sorry, igloo",
        "I'm thinking igloo", "is it igloo do you think?",
        "I'm going to say igloo", "gonna go with igloo", "I am thinking igloo", "I see, igloo",
        "oh igloo",
        "ok igloo", "wait igloo", "sorry igloo", "igloo thank you", "pretty sure it's igloo",
        "I reckon igloo", "igloo i believe", "igloo but no bet", "igloo but I won't bet",
        "igloo, I wouldn't bet on it", "igloo - don't bet on it", "igloo how do I bet",
    ],
)  # fmt: skip
def test_a_hedge_is_no_part_of_the_answer(text):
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
    held = answers.updated(None, 0, read(form.format(core)), "")
    marked = answers.marked(held, core)
    assert marked.exact
    # Beside punctuation alone, "bet" may be the whole message.
    assert marked.bet or core == "?!"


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
        ("bet sorry", "Sorry", True),
        ("Yes, Minister", "Yes Minister", False),
    ],
)
def test_a_slip_that_runs_into_the_wrapping_is_still_right(text, slip, bet):
    marked = answers.marked(answers.updated(None, 0, read(text), ""), slip)
    assert (marked.exact, marked.bet) == (True, bet)


def test_a_bet_may_carry_the_tables_own_prefix():
    assert likeliest("igloo c!bet", prefix="c!") == ("answer", "igloo", True)


@pytest.mark.parametrize(
    ("kind", "texts"),
    {
        "bet": ["bet", "BET!", "(bet)", "I bet", "ok bet", "bet 🙂", "ｂｅｔ", "hmm actually bet",
                "yeah bet", "sure, bet", "also bet", "bet too", "I wanna bet", "I'd like to bet",
                "i bet it", "I bet on that", "bet lol", "bet thanks",
                "I'm gonna bet on this one"],
        "no_bet": ["no bet", "No bet.", "cancel my bet", "WAIT NO BET", "no wait, no bet",
                   "no bet thanks", "no bet lol", "cancel the bet", "undo bet", "take back my bet",
                   "I don't want to bet", "nah no bet", "no, no bet", "I'm not betting this time"],
        "giving_up": ["pass", "No idea, sorry", "??", "🤷‍♀️", "i dont know lol", "hmm no clue",
                      "pass, I won't bet"],
        "small_talk": ["thanks!", "hahaha", "hmmmm", "👍", "...", "how do i bet",
                       "can I bet igloo?",
                       "did you get that", "ok thanks bot", "maybe not", "where do I send it?",
                       "Omg this is fun 😂", "sorry what was the clue?", "i dont understand",
                       "is it too late to bet", "too late to bet?", "what's a bet", "I think",
                       "is it worth a bet?", "probably", "right?", "was that right", "did it work",
                       "how much time left?", "nice clue!", "Thanks Cluesome", "oh I know",
                       "can I guess again?", "I am away right now, and will reply later.",
                       "[Auto-Reply] gone fishing", "I'm sorry", "I'm pretty sure", "I'm not sure",
                       "I'm gonna go with that", "I'm not sure but it fits", "ok good",
                       "thank you so much", "sorry about that"],
        "list": ["cat; dog", "cat\ndog\nemu"],
    }.items(),
)  # fmt: skip
def test_what_is_no_answer(kind, texts):
    assert {text: read(text).kind for text in texts} == dict.fromkeys(texts, kind)


@pytest.mark.parametrize(
    "text",
    [
        "this is igloo",
        "what is igloo?",
        "that's igloo",
        "is that igloo?",
        "I'm not sure but igloo",
        "can I say igloo?",
    ],
)
def test_what_may_be_a_comment_still_counts_if_it_names_the_slip(text):
    held = answers.updated(None, 0, read(text), "")
    assert (answers.marked(held, "igloo").exact, answers.marked(held, "yurt")) == (True, None)


def test_a_question_with_a_bet_after_it_is_an_answer():
    assert likeliest("Do You Love Me? bet") == ("answer", "Do You Love Me?", True)


def test_every_house_slip_is_an_answer_as_it_stands():
    deck = languages.deck("en")
    assert [slip for slip in deck if likeliest(slip.lower())[::2] != ("answer", False)] == []


WRAPPING = ["bet", "no bet", "!bet", "(bet)", "I bet", "maybe", "I think", "is it", "lol", "🙂"]
WRAPPING += ["thanks", "no idea", "how do I", "can I", "you", "?", ",", "-", ";", "\n", "or", "ok,"]
WRAPPING += ["I won't bet", "yeah", "too late to", "on it", "is that", "oh"]
GUESSES = ["igloo", "yurt", "tent"]


def test_no_form_of_words_buys_a_second_guess_or_a_bet_that_cannot_lose():
    chance = random.Random(1)
    for _ in range(1500):
        held, messages = None, []
        for _ in range(chance.randint(1, 3)):
            words = chance.choices([*WRAPPING, *GUESSES * 3], k=chance.randint(1, 5))
            messages.append(" ".join(words))
            held = answers.updated(held, 0, read(messages[-1]), "")
        texts = [held.text, *(reading.text for reading in held.other_readings)]
        wins = [answers.marked(held, text) for text in filter(None, texts)]
        assert all(win.exact for win in wins), messages
        # At most one guess can win, and so can only texts that hold it, or that hold one core.
        assert sum(getattr(answers.marked(held, guess), "exact", 0) for guess in GUESSES) <= 1
        keys = sorted((key(win.text) for win in wins), key=len)
        assert all(keys[0] in other for other in keys if keys[0].isalpha()), messages
        if any(win.bet for win in wins):
            loss = answers.marked(held, "zebra")
            assert loss is not None and loss.bet and not loss.right, messages
