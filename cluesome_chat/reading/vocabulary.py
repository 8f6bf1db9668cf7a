"""One language's words.toml, as sets of keywords."""

import functools
import itertools
import re
from collections.abc import Container, Iterable

from cluesome_chat import languages
from cluesome_chat.reading.keywords import keyword

LONGEST_PHRASE = 8  # In words.
_MOST_FILLERS = 3


class Vocabulary:
    def __init__(self, language: str) -> None:
        lists = languages.words(language)

        def phrases(*names: str) -> frozenset[str]:
            return frozenset(_forms(entry for name in names for entry in lists[name]))

        self.join, self.stop, self.ready = phrases("join"), phrases("stop"), phrases("ready")
        self.pass_, self.pick, self.and_ = phrases("pass"), phrases("pick"), phrases("and")
        self.yes, self.no, self.please = phrases("yes"), phrases("no"), phrases("please")
        self.reservations = phrases("reservations", "no")
        self.bet, self.no_bet = phrases("bet"), phrases("no_bet")
        self.fillers = phrases("fillers", "please")
        self.round_a_number = self.fillers | phrases("round_a_number")
        self.before_a_list = phrases("before_a_list")
        self.before_an_answer = phrases("before_an_answer")
        self.after_an_answer = phrases("after_an_answer")
        self.pronouns, self.question_words = phrases("pronouns"), phrases("question_words")
        self.giving_up, self.asking = phrases("giving_up", "pass"), phrases("asking")
        self.stock = self.giving_up | self.asking | self.fillers | phrases("remarks")
        # Each of these lists has four entries from the table's language, then four English ones.
        self.numbers = {
            form: place % 4 + 1
            for name in ("numbers", "ordinals")
            for place, entry in enumerate(lists[name])
            for form in _forms([entry])
        }

    def says(self, text: str, keywords: Container[str]) -> bool:
        """Whether the text is one of these keywords, apart from fillers as in "ok, stop please"."""
        return any(core in keywords for core in cores(text, self.fillers))


@functools.cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)


def cores(text: str, fillers: Container[str]) -> list[str]:
    """The text as a keyword, and then with ever more fillers off its ends."""
    words = keyword(text).split()
    if len(words) > 2 * LONGEST_PHRASE:
        return []
    starts, ends = [0], [len(words)]
    for _ in range(_MOST_FILLERS):
        opening = (
            n for n in range(len(words), 0, -1) if " ".join(words[starts[-1] : n]) in fillers
        )
        closing = (n for n in range(len(words)) if " ".join(words[n : ends[-1]]) in fillers)
        starts += itertools.islice(opening, 1)
        ends += itertools.islice(closing, 1)
    return [" ".join(words[start:end]) for start in starts for end in ends if start < end]


def _forms(entries: Iterable[str]) -> list[str]:
    """Expand each entry into its phrases, where "(a|b|)" is a, b or nothing."""
    choices = ([piece.split("|") for piece in re.split("[()]", entry)] for entry in entries)
    return [keyword(" ".join(words)) for each in choices for words in itertools.product(*each)]
