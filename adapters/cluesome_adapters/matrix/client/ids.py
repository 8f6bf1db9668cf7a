"""User ids, room ids and aliases."""

from urllib.parse import quote


def localpart(user: str) -> str:
    return user.removeprefix("@").partition(":")[0]


def server_name(identifier: str) -> str:
    return identifier.partition(":")[2]


def link_to(user_or_room: str) -> str:
    return f"https://matrix.to/#/{quote(user_or_room, safe='@:!')}"
