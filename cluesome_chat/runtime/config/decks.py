"""The `deck` and `decks` keys: an operator's own house deck, and a folder of decks to choose."""

from collections.abc import Mapping
from pathlib import Path

from cluesome_chat.game.matching import key
from cluesome_chat.match import HOUSE_DECK_NAME
from cluesome_chat.reading.cleaning import clean_name
from cluesome_chat.runtime.config import word_list
from cluesome_chat.runtime.config.file import read_text, why_unreadable
from cluesome_chat.runtime.config.options import TableOptions
from cluesome_common import files

Deck = tuple[str, ...]

_MOST_DECKS = 50  # `!decks` lists them all.
_SLIPS_SHOWN = 3  # From each end, where a header or a footer would be.


def house_deck(options: TableOptions, default: Deck) -> Deck:
    path = options.path("deck")
    if path is None or (text := options.file_text("deck", path)) is None:
        return default
    try:
        deck = word_list.slips_in(text)
    except word_list.Unusable as cause:
        if word_list.has_lines_for_a_deck(text):  # An upgrade must not stop the bot.
            options.warn("deck", f"{path} is left out. It {cause}")
        else:
            options.problem("deck", f"{path} {cause}")
        return default
    options.note("deck", _sample(path, deck))
    return deck


def named_decks(options: TableOptions, default: Mapping[str, Deck]) -> Mapping[str, Deck]:
    folder = options.location("decks", "")
    if folder is None:
        return default
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        options.problem("decks", f"cannot list {folder}: {error.strerror}. Name a folder of decks.")
        return default
    decks: dict[str, Deck] = {}
    for path in paths:
        name = clean_name(path.stem)
        try:
            _require_free_name(name, decks)
            decks[name] = word_list.slips_in(_text_of(path))
        except word_list.Unusable as cause:
            options.warn("decks", f"{path} is left out. It {cause}")
        else:
            options.note("decks", _sample(path, decks[name]))
    return dict(sorted(decks.items(), key=lambda item: item[0].casefold()))


def _require_free_name(name: str, decks: Mapping[str, Deck]) -> None:
    if len(decks) == _MOST_DECKS:
        raise word_list.Unusable(f"comes after {_MOST_DECKS} decks, the most. Remove some.")
    for other in (HOUSE_DECK_NAME, *decks):
        if key(other) == key(name):
            raise word_list.Unusable(f'has the same name as the deck "{other}". Rename it.')


def _text_of(path: Path) -> str:
    try:
        if not files.is_file(path):
            raise word_list.Unusable("is not a file. Put each deck directly in the folder.")
        return read_text(path)
    except (OSError, UnicodeError) as error:
        raise word_list.Unusable(f"cannot be read: {why_unreadable(error)}") from None


def _sample(path: Path, deck: Deck) -> str:
    shown = " | ".join([*deck[:_SLIPS_SHOWN], "...", *deck[-_SLIPS_SHOWN:]])
    return f"{path.name} has {len(deck)} slips: {shown}"
