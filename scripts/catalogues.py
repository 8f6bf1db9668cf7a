"""Extracts the sentences, updates and compiles each language's catalogue, and lists its faults."""

import argparse
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from cluesome_chat import languages

ROOT = Path(__file__).parents[1]
# By folder: the functions that take a sentence, and which of their arguments hold it.
SOURCES = {
    "cluesome_chat/wording": {"text": (1,), "plural": (1, 2), "counted": (1, 1), "gettext": (1,)},
    "adapters/cluesome_adapters": {"translatable": (1,), "translate": (1,)},
}
# A field, a stray brace, a command, or the mark after "[in private]".
_MUST_STAY = re.compile(r"\{\w+\}|[{}]|(?<![\w}])![a-z]+|\]\(contact\)")


def sentences() -> Catalog:
    found = Catalog()
    for folder, keywords in SOURCES.items():
        calls = extract_from_dir(ROOT / folder, keywords=keywords, comment_tags=["Translators:"])
        for file, line, sentence, comments, _ in calls:
            found.add(sentence, locations=[(f"{folder}/{file}", line)], auto_comments=comments)
    return found


def read(folder: Path) -> Catalog:
    with (folder / "messages.po").open("rb") as file:
        return read_po(file, locale=folder.name, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def update(folder: Path, english: Catalog) -> None:
    """A reworded sentence keeps its old translation, marked as fuzzy until it is checked."""
    catalogue = read(folder) if (folder / "messages.po").exists() else _new(folder.name)
    catalogue.update(english, update_creation_date=False)
    with (folder / "messages.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (folder / "messages.mo").write_bytes(compiled(read(folder)))


def _new(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment="# The sentences that players read. See docs/languages.md.",
        project="cluesome-chat",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )


def faults(catalogue: Catalog, english: Catalog) -> Iterator[str]:
    for entry in catalogue:
        if entry.id and entry.id not in english:
            yield f"no longer in the source: {entry.id!r}"
    for sentence in english:
        if sentence.id and (fault := _fault(catalogue.get(sentence.id), sentence)):
            yield f"{fault}: {sentence.id!r}"


def _fault(entry: Message | None, sentence: Message) -> str | None:
    if entry is None or entry.id != sentence.id or not all(_forms(entry.string)):
        return "not translated"
    if entry.fuzzy:
        return "marked as fuzzy"
    wanted = set(_MUST_STAY.findall(" ".join(_forms(sentence.id))))
    optional = {"{count}"} if sentence.pluralizable else set()
    for form in _forms(entry.string):
        if differences := wanted.symmetric_difference(_MUST_STAY.findall(form)) - optional:
            return f"differs from the English in {' '.join(sorted(differences))}"
        if form.count("*") % 2:
            return "has an unpaired *"
    if "{count}" in wanted and "{count}" not in "".join(_forms(entry.string)):
        return "differs from the English in {count}"
    return None


def _forms(words: str | tuple[str, ...]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="LANGUAGE", help="such as de; default: all")
    english, status = sentences(), 0
    for code in parser.parse_args().codes or languages.available():
        if code == "en":
            continue
        if code not in languages.available():
            parser.error(f"write {languages.FOLDER / code / 'deck.txt'} first")
        try:
            update(languages.FOLDER / code, english)
        except (PoFileError, UnicodeError, UnknownLocaleError) as error:
            parser.error(f"{code}: {error}")
        found = list(faults(read(languages.FOLDER / code), english))
        for fault in found:
            print(f"{code}: {fault}")
        print(f"{code}: {len(english)} sentences, {len(found)} to mend.")
        status = 1 if found else status
    return status


if __name__ == "__main__":
    sys.exit(main())
