"""Talk that is no move: stock phrases, and questions about I, we or you."""

import re
from typing import Literal

from cluesome_chat.reading.keywords import WORD, fold, keyword
from cluesome_chat.reading.vocabulary import LONGEST_PHRASE, Vocabulary

# Faces, hands and emoticons. Any other emoji may well be an answer.
_SMILEYS = re.compile(
    r"[\U0001f600-\U0001f64f\U0001f910-\U0001f917\U0001f920-\U0001f92f\U0001f970-\U0001f97a"
    r"\U0001f9d0\U0001fae0-\U0001fae5☺☹👍👌👏👀🤞🤷🤦]"
    r"[\U0001f3fb-\U0001f3ff\ufe0f\u200d♂♀]*"
    r"|(?<!\w)(?:[:;=][-']?[)(DPp/|]{1,4}|[xX]D|\^_?\^|<3)(?!\w)|[:;]-?\){1,4}"
)
_MOST_WORDS = 20


def stock_phrase(text: str, words: Vocabulary) -> Literal["giving_up", "asking", "remark"] | None:
    """What a message is if it is made of set phrases, or of nothing but smileys and punctuation."""
    rest = without_smileys(text)
    typed, found = keyword(rest).split(), set()
    if not typed:
        if "🤷" in text or (rest and not fold(rest).strip("?¿؟ ")):
            return "giving_up"
        return None if fold(rest).strip(".,!?…-~ ") else "remark"
    while 0 < len(typed) <= _MOST_WORDS:
        openings = (" ".join(typed[:length]) for length in range(LONGEST_PHRASE, 0, -1))
        if (phrase := next((each for each in openings if each in words.stock), None)) is None:
            break
        found.add(phrase)
        typed = typed[len(phrase.split()) :]
    if typed:
        return None
    if found & words.giving_up:
        return "giving_up"
    return "asking" if found & words.asking else "remark"


def is_small_talk(text: str, words: Vocabulary) -> bool:
    return bool(stock_phrase(text, words)) or asks_what_to_do(text, words)


def asks_what_to_do(text: str, words: Vocabulary) -> bool:
    is_personal = is_question(text, words) and has_pronoun(text, words) and not is_title(text)
    return is_personal or stock_phrase(text, words) == "asking"


def is_question(text: str, words: Vocabulary) -> bool:
    """Whether the text as a whole is a question, which "do you love me? bet" is not."""
    opens_as_one = keyword(text).partition(" ")[0] in words.question_words
    return has_question_mark(text) or (opens_as_one and "?" not in text)


def has_question_mark(text: str) -> bool:
    return fold(without_smileys(text)).rstrip(" !.\"'”’»)").endswith(("?", "؟"))


def has_pronoun(text: str, words: Vocabulary) -> bool:
    return not words.pronouns.isdisjoint(keyword(text).split())


def is_title(text: str) -> bool:
    """Whether its capitals mark it as a name, like "Do You Love Me?"."""
    first, *others = WORD.findall(text) or [""]
    later = [word for word in others if len(word) > 1]
    capitals = sum(word[0].isupper() for word in later)
    return first[:1].isupper() and 2 * capitals > len(later) and not text.isupper()


def is_politeness(text: str, words: Vocabulary) -> bool:
    """Whether it adds nothing to the command before it, as in "!join please"."""
    bare = without_smileys(text)
    return not fold(bare).strip(" .,!?…。") or keyword(bare) in words.please


def without_smileys(text: str) -> str:
    return _SMILEYS.sub(" ", text).strip()
