"""What is said of the decks."""

from collections.abc import Mapping

from cluesome_chat.wording.text import Text, entries, plural, shortened, text


def on_offer(sizes: Mapping[str, int]) -> list[Text]:
    rows = (
        plural("{name} ({count} slip)", "{name} ({count} slips)", count, name=name)
        for name, count in sizes.items()
    )
    lines = [text("The decks:{decks}", decks=entries(rows))]
    if len(sizes) > 1:
        lines.append(
            text("In the lobby, the host chooses one like this: !set deck {name}", name=[*sizes][1])
        )
    return lines


def unknown(typed: str) -> Text:
    return text("I have no deck called {name}; !decks lists them.", name=shortened(typed, 64))
