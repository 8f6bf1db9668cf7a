"""Whom a typed name means."""

from collections.abc import Sequence


def fitting(typed: str, among: Sequence[str]) -> list[int]:
    """The labels that a typed name may mean: whole, else unqualified, else by any one word."""
    wanted = _bare(typed)
    folded = [_bare(label) for label in among]
    return (
        [i for i, label in enumerate(folded) if label == wanted]
        or [i for i, label in enumerate(folded) if label.partition(" (")[0] == wanted]
        or [i for i, label in enumerate(folded) if wanted in map(_bare, label.split())]
    )


def split_off(argument: str, among: Sequence[str]) -> tuple[str, str]:
    """Cut "NAME REST" in two, where the name may have spaces in it. The longest name wins."""
    words = argument.split()
    cuts = range(min(len(words) - 1, 8), 0, -1)
    cut = next((cut for cut in cuts if fitting(" ".join(words[:cut]), among)), 1)
    return " ".join(words[:cut]), " ".join(words[cut:])


def _bare(name: str) -> str:
    return name.casefold().replace("(", " (").replace("  ", " ").strip().lstrip("(@").rstrip("):,")
