"""A made-up language, which is English in Cyrillic letters, so that a Latin word is a leak."""

import re
import string

from babel.messages import Catalog

from cluesome_chat import languages
from cluesome_chat.game.settings import ALLOWED
from cluesome_chat.match import HOUSE_DECK_NAME
from scripts import catalogues
from tests.support.script import NAMES

CODE = "ru"  # Babel must know its plural rules. These have three forms.
_LETTERS = "абцдефгхижклмнопщрстувшчыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_MARKUP = re.compile(r"(\{\w+\}|![a-z]+|\(contact\))")
# What stays as it is in every language, beside commands and the letters of the judge's list.
_VALUES = [value for allowed in ALLOWED.values() if isinstance(allowed, tuple) for value in allowed]
_NEVER_TRANSLATED = {*NAMES, *ALLOWED, *_VALUES, CODE, HOUSE_DECK_NAME}


def respelled(english):
    pieces = _MARKUP.split(english)
    return "".join(p if _MARKUP.fullmatch(p) else p.translate(_CYRILLIC) for p in pieces)


def english_in(said, besides=()):
    words = re.findall(r"[A-Za-z_]*[a-z][A-Za-z_]*", re.sub("![a-z]+", "", said))
    return set(words) - _NEVER_TRANSLATED - set(besides)


def write(folder, english, translate=respelled):
    """The three files that a language is. `folder` holds the other languages."""
    own = folder / CODE
    own.mkdir()
    (own / "deck.txt").write_text("\n".join(map(respelled, languages.deck("en"))))
    lists = (folder / "en/words.toml").read_text()
    (own / "words.toml").write_text(re.sub('".*?"', lambda entry: respelled(entry[0]), lists))
    catalogue = Catalog(CODE, fuzzy=False)
    for sentence in filter(lambda sentence: sentence.id, english):
        if sentence.pluralizable:
            one, many = sentence.id
            catalogue.add(sentence.id, tuple(map(translate, (one, many, many))))
        else:
            catalogue.add(sentence.id, translate(sentence.id))
    (own / "messages.mo").write_bytes(catalogues.compiled(catalogue))
