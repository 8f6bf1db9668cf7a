"""What players type in their own language."""

import re

import pytest

from cluesome_chat import languages
from cluesome_chat.reading import answers, judging, picks, slips, small_talk, stop
from cluesome_chat.reading.vocabulary import LONGEST_PHRASE, vocabulary
from scripts import catalogues

TRANSLATED = sorted(set(languages.available()) - {"en"})
# How an English sentence tells a player to type a plain word.
ASKS_FOR = {
    "join": '"join"',
    "stop": "say stop",
    "pass": "(say|word) pass",
    "bet": "word bet",
    "ready": "[Ss]ay ready",
    "yes": "yes (or no|for all)",
    "no": "yes or no|no for none",
    "pick": '"pick ',
}
QUOTED = re.compile(r'[„“"«「]\s*(.+?)\s*[“”"»」]')
FIXED_ARGUMENTS = re.compile(
    r"![a-z]+ (?:now|all|confirm|remove|month|deal deck|deck|pick|bet)\b|\w*_seconds|/[a-z]+| -R"
)


def translations(language):
    for entry in catalogues.read(languages.FOLDER / language):
        if entry.pluralizable:
            yield from ((entry.id[1], form) for form in entry.string)
        elif entry.id:
            yield entry.id, entry.string


def meanings(typed, words):
    found = {
        "join": words.says(typed, words.join),
        "stop": stop.split(f"A fruit. {typed}", words) == ("A fruit.", True),
        "pass": words.says(typed, words.pass_),
        "bet": answers.read(f"igloo {typed}", words).readings[0].bet,
        "ready": words.says(typed, words.ready),
        "yes": judging.reply(typed, 2, words) == (0, 1),
        "no": judging.reply(typed, 2, words) == (),
        "pick": picks.after_verb(typed, words),
    }
    return [meaning for meaning, is_meant in found.items() if is_meant]


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_word_that_a_sentence_asks_for_is_in_quotes_and_understood(language):
    words, seen = vocabulary(language), set()
    for english, translation in translations(language):
        asked = [[meaning] for meaning, how in ASKS_FOR.items() if re.search(how, english)]
        quoted = [typed for typed in QUOTED.findall(translation) if typed[0] not in "{*"]
        assert [meanings(typed, words) for typed in quoted] == asked, translation
        seen.update(*asked)
    assert seen == ASKS_FOR.keys()


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_fixed_arguments_of_commands_stay_english(language):
    for english, translation in translations(language):
        assert all(fixed in translation for fixed in FIXED_ARGUMENTS.findall(english)), translation


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_example_list_is_four_slips(language):
    example = dict(translations(language))["igloo; piece of cake; Marie Curie; tuba"]
    assert len(slips.read(example, vocabulary(language)).slips) == 4


@pytest.mark.parametrize("language", languages.available())
def test_a_word_file_has_every_list_and_no_word_with_two_meanings(language):
    lists, words = languages.words(language), vocabulary(language)
    assert len(lists["numbers"]) == len(lists["ordinals"]) == 8  # Its own four, and the English.
    moves = [words.join, words.stop, words.pass_, words.bet, words.no_bet, words.yes, words.no]
    assert len(frozenset().union(*moves)) == sum(map(len, moves))
    assert (words.yes | words.no | words.and_).isdisjoint(judging.LETTERS.lower())
    assert max(len(phrase.split()) for phrase in words.stock | words.no_bet) <= LONGEST_PHRASE


@pytest.mark.parametrize("language", languages.available())
def test_no_house_slip_is_taken_for_talk_a_hedge_or_a_bet(language):
    words = vocabulary(language)
    for slip in languages.deck(language):
        line = answers.read(slip, words)
        assert (line.kind, line.readings[0].text) == ("answer", slip)
        assert not small_talk.is_small_talk(slip, words), slip


@pytest.mark.parametrize(
    ("language", "typed", "answer", "bet"),
    [
        ("de", "Iglu, Wette!", "Iglu", True),
        ("de", "ich wette auf Iglu", "Iglu", True),
        ("de", "Iglu, aber keine Wette", "Iglu", False),
        ("de", "Iglu, ich wette lieber nicht", "Iglu", False),
        ("de", "vielleicht Iglu?", "Iglu", False),
        ("de", "weiches Bett", "weiches Bett", False),
        ("de", "Iglu bet", "Iglu", True),
        ("es", "¡Apuesto! iglú", "iglú", True),
        ("es", "iglú, no apuesto", "iglú", False),
        ("es", "iglú sin apuesta", "iglú", False),
        ("es", "¿puede ser iglú?", "iglú", False),
        ("es", "creo que es iglú, apuesto", "iglú", True),
        ("fr", "igloo, pari\u00a0!", "igloo", True),
        ("fr", "igloo, pas de pari", "igloo", False),
        ("fr", "igloo mais je ne parie pas", "igloo", False),
        ("fr", "est-ce que c’est igloo ?", "igloo", False),
        ("fr", "Notre-Dame de Paris", "Notre-Dame de Paris", False),
        ("en", "igloo Wette", "igloo Wette", False),
    ],
)
def test_answers_and_bets(language, typed, answer, bet):
    line = answers.read(typed, vocabulary(language))
    assert (line.kind, line.readings[0].text, line.readings[0].bet) == ("answer", answer, bet)


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "danke schön!"),
        ("de", "weiss nicht"),
        ("de", "Kann ich noch wetten?"),
        ("es", "jajaja, gracias"),
        ("es", "¿Puedo cambiar mi apuesta?"),
        ("fr", "d’accord, merci"),
        ("fr", "je peux changer mon pari ?"),
    ],
)
def test_talk_is_no_answer(language, typed):
    assert answers.read(typed, vocabulary(language)).kind in ("remark", "giving_up", "question")
