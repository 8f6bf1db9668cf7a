"""Seats and slips go by their place in `Game.seats` and `Game.slips`."""

from typing import NewType

SeatId = NewType("SeatId", int)
SlipId = NewType("SlipId", int)
