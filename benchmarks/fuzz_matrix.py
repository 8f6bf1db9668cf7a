"""The Matrix adapter's readers of network text, for `benchmarks.fuzz`."""

from collections.abc import Callable, Sequence

from cluesome_adapters.matrix.messages.reading import read
from cluesome_adapters.matrix.rooms.room import Room

BOT, ADA = "@bot:localhost", "@a:b"
LONGEST_EVENT, LONGEST_HTML = 65_000, 8000
PILL = f'<a href="https://matrix.to/#/{ADA}">'
BODY = [
    *("> ", "> <@a:b> ", "> * <@", "\n", "\n>", " ", "1. ", "a. ", "- ", "1", "x", ".png", "."),
    *(BOT, "Cluesome", "@Cluesome", ":", ","),
]
HTML = [
    *("<", ">", "</", "/", "<a ", "<!--", "<![", '"', "'", "=", " ", "\n", "x", "1", "%", ":"),
    *("&", "&#", "&amp;", "<b>", "<br>", "<ol>", "<li>", "</li>", "<ul>", "</ol>", "<img alt="),
    *("<span>", "<span data-mx-spoiler>", "</span>", "</mx-reply>", "</a>", PILL),
    *('<a href="matrix:u/', '<a href="matrix:u/a:b">x', '<a href="matrix:u/bot:localhost">'),
]
NAME = ["@", ":", " ", "x", "\u0301", "\u0323", "\ufdfa", "\u200b"]


def read_message(body, html="", msgtype="m.text"):
    content = {"msgtype": msgtype, "body": body, "formatted_body": html}
    names = {ADA: "a" * 256}
    return read(content | {"format": "org.matrix.custom.html"}, BOT, ["Cluesome"], names)


def read_name(name):
    room, content = Room("!room"), {"membership": "join", "displayname": name}
    room.apply({"type": "m.room.member", "state_key": ADA, "content": content})
    return room.name_of(ADA)


def readers() -> dict[str, tuple[Callable[[str], object], Sequence[str], int]]:
    """By name: a function of a text, the tokens that it treats specially, and its longest input."""
    return {
        "Matrix body": (read_message, BODY, LONGEST_EVENT),
        "Matrix sticker": (lambda text: read_message(text, "", "m.sticker"), BODY, LONGEST_EVENT),
        "Matrix HTML": (lambda text: read_message(text, text), HTML + BODY, LONGEST_HTML),
        "Matrix HTML, too long": (lambda text: read_message("x", text), HTML, LONGEST_EVENT),
        "Matrix display name": (read_name, NAME, LONGEST_EVENT),
    }
