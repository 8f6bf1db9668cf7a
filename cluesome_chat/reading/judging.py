"""A judge's reply: yes, no, or the letters of the papers that count."""

from cluesome_chat.reading.keywords import keyword
from cluesome_chat.reading.small_talk import without_smileys
from cluesome_chat.reading.vocabulary import LONGEST_PHRASE, Vocabulary
from cluesome_chat.wording.judging import LETTERS


def reply(text: str, entries: int, words: Vocabulary) -> tuple[int, ...] | None:
    """Return the indexes of the accepted entries, or None if the text is not a ruling."""
    bare, offered = without_smileys(text), list(LETTERS[:entries].lower())
    if words.says(bare, words.no):
        return ()
    if words.says(bare, words.yes):
        return tuple(range(len(offered)))
    ignored = words.and_ | words.yes | words.fillers
    typed = [word for word in keyword(bare).split() if word not in ignored]
    if typed and set(typed) <= set(offered):
        return tuple(sorted(set(map(offered.index, typed))))
    return None


def opens_with_yes(text: str, words: Vocabulary) -> bool:
    """Whether it is like "yep, that counts". A leading "no" is not read: "no problem" is a yes."""
    typed = keyword(text).split()
    if not typed:
        return "👍" in text
    openings = (" ".join(typed[:length]) for length in range(1, LONGEST_PHRASE + 1))
    is_yes = any(words.says(opening, words.yes) for opening in openings)
    return is_yes and words.reservations.isdisjoint(typed)
