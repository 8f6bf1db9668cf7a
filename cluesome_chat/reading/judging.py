"""A judge's reply: yes, no, or the letters of the papers that count."""

from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.small_talk import without_smileys
from cluesome_chat.reading.vocabulary import Vocabulary
from cluesome_chat.wording.judging import LETTERS


def reply(text: str, entries: int, words: Vocabulary) -> tuple[int, ...] | None:
    """The places of the entries that count, or None if the text is no ruling."""
    bare, offered = without_smileys(text), list(LETTERS[:entries].lower())
    if words.says(bare, words.no):
        return ()
    if words.says(bare, words.yes):
        return tuple(range(len(offered)))
    typed = [word for word in keyword(bare).split() if word not in words.and_ | words.yes]
    if typed and set(typed) <= set(offered):
        return tuple(sorted(set(map(offered.index, typed))))
    return None
