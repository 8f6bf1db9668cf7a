"""People and rooms across connections. An id is `connection/name`, with the adapter's own name."""

from typing import NewType

PersonId = NewType("PersonId", str)
RoomId = NewType("RoomId", str)

NOBODY = PersonId("")


def person_id(connection: str, local: str) -> PersonId:
    return PersonId(f"{connection}/{local}")


def room_id(connection: str, local: str) -> RoomId:
    return RoomId(f"{connection}/{local}")


def connection_of(id_: PersonId | RoomId) -> str:
    return id_.partition("/")[0]


def local_part(id_: PersonId | RoomId) -> str:
    return id_.partition("/")[2]
