"""Filling a sentence's fields, while keeping the bot's own words apart from players'."""

import functools
import re
from collections.abc import Iterable, Iterator

from cluesome_chat.adapter import Span

Text = tuple[Span, ...]
Field = str | int | Text

_MARKUP = re.compile(r"(\{[^{}]+\}|\*|\[[^\[\]]+\]\(contact\))")


def text(template: str, /, **fields: Field) -> Text:
    """Fill each {field}. A plain string is taken for a player's text, and stays inert.

    - {count:slip|slips} gives a number and the noun that agrees with it.
    - *Stars* stress a phrase.
    - [in private](contact) lets an adapter add how to reach the bot.
    """
    spans: list[Span] = []
    stressed = False
    for piece in _pieces(template):
        if piece == "*":
            stressed = not stressed
        elif piece.endswith("](contact)"):
            spans.append(Span("contact", piece[1:].removesuffix("](contact)")))
        elif piece.startswith("{"):
            name, _, nouns = piece[1:-1].partition(":")
            spans += _spans(fields[name], stressed, nouns)
        else:
            spans.append(Span("strong" if stressed else "text", piece))
    return tuple(_merged(spans))


def render(line: Text, language: str) -> tuple[Span, ...]:
    """A line's spans, in a language."""
    return line


def own(words: str) -> Text:
    """Words of the bot's own that are no template, such as the name of a command."""
    return (Span("text", words),)


def listed(items: Iterable[Field], separator: str = ", ") -> Text:
    spans = [span for item in items for span in (Span("text", separator), *_spans(item))]
    return tuple(spans[1:])


def entries(items: Iterable[Field], separator: str = "; ") -> Text:
    """A list that ends its line, with its opening space and its full stop.

    An adapter may lay it out with one entry to a line.
    """
    spans = [span for item in items for span in (Span("entry", separator), *_spans(item))]
    if spans and not spans[-1].text.endswith((".", "?", "!")):
        spans.append(Span("entry", "."))
    return (Span("entry", " "), *spans[1:]) if spans else ()


def sentences(*parts: Text) -> Text:
    """Whole sentences on one line. Empty ones are left out."""
    return listed(filter(None, parts), " ")


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1] + "…"


@functools.lru_cache(maxsize=1024)
def _pieces(template: str) -> tuple[str, ...]:
    return tuple(filter(None, _MARKUP.split(template)))


def _spans(value: Field, stressed: bool = False, nouns: str = "") -> Text:
    if isinstance(value, str):
        return (Span("key" if stressed else "quote", value),)
    if isinstance(value, int):
        one, _, many = nouns.partition("|")
        words = f"{value} {one if value == 1 else many}" if nouns else str(value)
        return (Span("strong" if stressed else "text", words),)
    return tuple(Span("strong", s.text) if stressed and s.kind == "text" else s for s in value)


def _merged(spans: list[Span]) -> Iterator[Span]:
    """Join the bot's neighbouring words, so that "!" and a command's name are one span."""
    run: Span | None = None
    for span in spans:
        if run and run.kind == span.kind and span.kind in ("text", "strong"):
            run = Span(run.kind, run.text + span.text)
            continue
        if run:
            yield run
        run = span
    if run:
        yield run
