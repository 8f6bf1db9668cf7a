"""Sentences that are put into a language only when sent, with players' text kept apart.

Babel extracts the templates, so each is one whole sentence, written as a literal in the call.
"""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen

from cluesome_chat import languages
from cluesome_chat.adapter import Span

_MARKUP = re.compile(r"(\{\w+\}|\*|\[[^\[\]]+\]\(contact\))")
_MARKER = re.compile(r"[\[(]")  # How each of those in `_with_markers` starts.
_FULL_STOP = Span("entry", ".")


@frozen
class Sentence:
    template: str
    fields: tuple[tuple[str, "Field"], ...]
    plural: str = ""
    count: int = 1


Text = tuple[Span | Sentence, ...]
Field = str | int | Text


def text(template: str, /, **fields: Field) -> Text:
    """A sentence with named {fields}. A plain string is taken for a player's text, and stays inert.

    - *Stars* stress a phrase.
    - [in private](contact) lets an adapter add how to reach the bot.
    """
    return (Sentence(template, tuple(fields.items())),)


def plural(one: str, many: str, count: int, /, **fields: Field) -> Text:
    """A sentence whose form depends on a number, which it may show as {count}."""
    return (Sentence(one, tuple(fields.items()), many, count),)


def counted(template: str, count: int, /, **fields: Field) -> Text:
    """A plural whose forms are all alike in English, though not in other languages."""
    return plural(template, template, count, **fields)


def about(subjects: Sequence[Text], line: Text) -> Text:
    """Fill in the {names} of a line, and make it agree with how many they are."""
    names = ("names", listed(subjects))
    return tuple(
        evolve(part, fields=(*part.fields, names), count=len(subjects))
        if isinstance(part, Sentence)
        else part
        for part in line
    )


def own(words: str) -> Text:
    """Words of the bot's own that are never translated, such as the name of a command."""
    return (Span("text", words),)


def listed(items: Iterable[Field], separator: str = ", ") -> Text:
    between = Span("text", separator)
    parts = [part for item in items for part in (between, *_as_text(item))]
    return tuple(parts[1:])


def entries(items: Iterable[Field], separator: str = "; ") -> Text:
    """A list that ends its line, with its opening space and its full stop.

    An adapter may lay it out with one entry to a line.
    """
    parts = [part for item in items for part in (Span("entry", separator), *_as_text(item))]
    return (Span("entry", " "), *parts[1:], _FULL_STOP) if parts else ()


def numbered(items: Iterable[tuple[int, Field]]) -> Text:
    return entries(text("*{number}* {item}", number=number, item=item) for number, item in items)


def sentences(*parts: Text) -> Text:
    """Whole sentences on one line. Empty ones are left out."""
    return listed(filter(None, parts), " ")


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


def render(line: Text, language: str) -> tuple[Span, ...]:
    spans: list[Span] = []
    for span in _spans(line, language):
        if spans and span.kind == spans[-1].kind and span.kind in ("text", "strong"):
            # A "!" and the name of its command must be in one span.
            spans[-1] = Span(span.kind, spans[-1].text + span.text)
        elif span is not _FULL_STOP or not spans[-1].text.endswith((".", "?", "!")):
            spans.append(span)
    return tuple(spans)


def plain(line: Text, language: str) -> str:
    return "".join(span.text for span in render(line, language))


def _spans(line: Text, language: str, stressed: bool = False) -> Iterator[Span]:
    for part in line:
        if isinstance(part, Sentence):
            yield from _filled(part, language, stressed)
        elif part.kind == "text" and stressed:
            yield Span("strong", part.text)
        elif part.kind == "quote" and (stressed or _MARKER.search(part.text)):
            yield Span("key" if stressed else "quote", _with_markers(part.text, language))
        else:
            yield part


def _filled(sentence: Sentence, language: str, stressed: bool) -> Iterator[Span]:
    catalogue = languages.catalogue(language)
    if sentence.plural:
        template = catalogue.ngettext(sentence.template, sentence.plural, sentence.count)
    else:
        template = catalogue.gettext(sentence.template)
    fields = {"count": sentence.count, **dict(sentence.fields)}
    for piece in _pieces(template):
        if piece == "*":
            stressed = not stressed
        elif piece.endswith("](contact)"):
            yield Span("contact", piece[1:].removesuffix("](contact)"))
        elif piece.startswith("{"):
            yield from _spans(_as_text(fields[piece[1:-1]]), language, stressed)
        else:
            yield Span("strong" if stressed else "text", piece)


@functools.cache
def _pieces(template: str) -> tuple[str, ...]:
    return tuple(filter(None, _MARKUP.split(template)))


def _as_text(value: Field) -> Text:
    if isinstance(value, str):
        return (Span("quote", value),)
    return own(str(value)) if isinstance(value, int) else value


def _with_markers(words: str, language: str) -> str:
    """Translate the placeholders that are stored in English, inside a clue or as a name."""
    gettext = languages.catalogue(language).gettext
    words = words.replace("[spoiler]", gettext("[spoiler]"))
    words = words.replace("[the picture above", "[" + gettext("the picture above"))
    return words.replace("(forgotten)", gettext("(forgotten)"))
