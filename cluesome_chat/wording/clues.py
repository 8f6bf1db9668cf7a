"""Placeholders for spoilers, pictures and actions, which are stored as part of a clue's text."""

SPOILER = "[spoiler]"
_PICTURE = "[the picture above"


def action(name: str, words: str) -> str:
    return f"* {name} {words}"


def picture(caption: str) -> str:
    return f"{_PICTURE}: {caption}]" if caption else f"{_PICTURE}]"


def needs_the_original(clue: str) -> bool:
    return SPOILER in clue or _PICTURE in clue
