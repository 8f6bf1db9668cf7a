"""Typed indexes into `Game.seats` and `Game.slips`."""

from collections.abc import Iterator
from typing import NewType, Protocol, TypeVar

SeatId = NewType("SeatId", int)
SlipId = NewType("SlipId", int)

Id_contra = TypeVar("Id_contra", contravariant=True)
Item_co = TypeVar("Item_co", covariant=True)


class ById(Protocol[Id_contra, Item_co]):
    """A tuple as mypy should see it: only one kind of id may index it."""

    def __getitem__(self, id_: Id_contra, /) -> Item_co: ...

    def __iter__(self) -> Iterator[Item_co]: ...

    def __len__(self) -> int: ...
