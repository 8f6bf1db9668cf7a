"""What games.db can hold, as lines of text. Class names are left out, as they are not stored."""

import enum
import sqlite3
import types
import typing

import attrs

from cluesome_chat.match import Match
from cluesome_chat.runtime.storage import database

# The newest version that a release has written. Raise it in the commit that is released.
RELEASED = 3


def fields(kind, path):
    """Each stored value's place, and one type or constant that it may be."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if attrs.has(kind):
        for name, member in typing.get_type_hints(kind).items():
            yield from fields(member, f"{path}.{name}")
    elif origin is typing.Literal:
        yield from (f"{path}: {value!r}" for value in arguments)
    elif origin in (typing.Union, types.UnionType):
        for member in arguments:
            yield from fields(member, path)
    elif origin is not None:
        for place, member in enumerate(arguments):
            if member is not Ellipsis:
                yield from fields(member, f"{path}[{place or ''}]")
    elif isinstance(kind, typing.NewType):
        yield from fields(kind.__supertype__, path)
    elif issubclass(kind, enum.Enum):
        yield from (f"{path}: {member.value!r}" for member in kind)
    else:
        yield f"{path}: {kind.__name__}"


def columns():
    db = database.migrate(sqlite3.connect(":memory:"))
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        for _, column, kind, *_ in db.execute(f"PRAGMA table_info({table})"):
            yield f"table {table}.{column}: {kind}".strip()
    db.close()


def describe():
    return "".join(f"{line}\n" for line in sorted([*fields(Match, "match"), *columns()]))
