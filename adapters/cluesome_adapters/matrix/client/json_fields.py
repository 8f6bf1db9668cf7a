"""Reading JSON that anyone may have written: a value of the wrong shape counts as missing."""

from typing import Any

Json = dict[str, Any]


def _at(value: object, keys: tuple[str, ...]) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def table(value: object, *keys: str) -> Json:
    found = _at(value, keys)
    return found if isinstance(found, dict) else {}


def tables(value: object, *keys: str) -> list[Json]:
    found = _at(value, keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def text(value: object, *keys: str) -> str:
    found = _at(value, keys)
    # JSON can spell half a surrogate pair, which could be neither stored nor sent.
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""


def texts(value: object, *keys: str) -> list[str]:
    found = _at(value, keys)
    return [text(item) for item in found if text(item)] if isinstance(found, list) else []


def number(value: object, *keys: str, default: int = 0) -> int:
    found = _at(value, keys)
    return found if isinstance(found, int) and abs(found) < 2**53 else default
