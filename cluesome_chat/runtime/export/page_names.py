"""What each table's results page is called."""

import re
from collections.abc import Iterable


def file_names(tables: Iterable[str]) -> dict[str, str]:
    """Map each table to a unique file name. In a clash, the earlier table gets the plain one."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for table in dict.fromkeys(tables):
        stem = re.sub(r"\W+", "-", table).strip("-").lower()
        while stem in taken:
            stem += "_"
        taken.add(stem)
        stems[table] = stem
    return {table: f"{stem}.html" for table, stem in stems.items()}


def short_name(table: str) -> str:
    """The room's short name: "#game" for "matrix/#game:server", and "" for a Matrix room id."""
    room = table.split("/", 1)[-1]
    return "" if room.startswith("!") else room.partition(":")[0]
