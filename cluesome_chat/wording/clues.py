"""How a clue's repeat shows what was not plain text. These are stored as part of the clue."""

SPOILER = "[spoiler]"


def action(name: str, words: str) -> str:
    return f"* {name} {words}"


def picture(caption: str) -> str:
    return f"[the picture above: {caption}]" if caption else "[the picture above]"
