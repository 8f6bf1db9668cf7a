"""Telling people apart by name, in both directions."""

from collections import Counter
from collections.abc import Sequence

from cluesome_chat.chat.party import Player, connection_of
from cluesome_chat.chat.speech import Text, listed, text


class Hint(Exception):
    """A command cannot be carried out as typed. It holds the one sentence that says why."""

    def __init__(self, template: str, *values: str | int | Text) -> None:
        self.text = text(template, *values)


def labels(players: Sequence[Player]) -> list[str]:
    """Each player's name, qualified only as far as a clash makes it necessary."""
    names = Counter(player.name.casefold() for player in players)
    if len(names) == len(players):
        return [player.name for player in players]
    places = Counter((player.name.casefold(), connection_of(player.id)) for player in players)
    result = []
    for number, player in enumerate(players, 1):
        name, connection = player.name.casefold(), connection_of(player.id)
        qualifier = connection if connection and places[name, connection] == 1 else number
        result.append(player.name if names[name] == 1 else f"{player.name} ({qualifier})")
    return result


def fitting(typed: str, among: Sequence[str]) -> list[int]:
    """The labels that a typed name may mean: whole, else unqualified, else by any one word."""
    wanted = _bare(typed)
    folded = [_bare(label) for label in among]
    return (
        [i for i, label in enumerate(folded) if label == wanted]
        or [i for i, label in enumerate(folded) if label.partition(" (")[0] == wanted]
        or [i for i, label in enumerate(folded) if wanted in map(_bare, label.split())]
    )


def find(typed: str, among: Sequence[str]) -> int:
    found = fitting(typed, among)
    if not found:
        raise Hint("I know nobody here called {}; check the spelling.", typed[:64])
    if len(found) > 1:
        raise Hint(
            "That could be {}; give the whole name.", listed((among[i] for i in found), " or ")
        )
    return found[0]


def split_off(argument: str, among: Sequence[str]) -> tuple[int, str]:
    """Read "NAME REST", where the name may have spaces in it. The longest name wins."""
    words = argument.split()
    cuts = range(min(len(words) - 1, 8), 0, -1)
    cut = next((cut for cut in cuts if fitting(" ".join(words[:cut]), among)), 1)
    return find(" ".join(words[:cut]), among), " ".join(words[cut:])


def _bare(name: str) -> str:
    return name.casefold().replace("(", " (").replace("  ", " ").strip().lstrip("(@").rstrip("):,")
