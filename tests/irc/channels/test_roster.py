"""Which seat someone gets back when they return, on scripted servers."""

import pytest

from tests.irc.scripted import ScriptedServer


async def seats_after(lines, tmp_path):
    """Ada and Bo are seated, and their seats are kept up to date. Gives whose the last JOIN got."""
    server = ScriptedServer(replies={"CAP LS": ":s CAP * LS :extended-join account-notify"})
    async with server.playing(tmp_path) as link:
        seats = {name: server.people[name] for name in ("ada", "bo")}
        for line in lines:
            await server.tell(line)
            person, was = link.sightings[-1]
            seats = {name: person if s.id in (person.id, was) else s for name, s in seats.items()}
            server.adapter.seat("#game", list(seats.values()))
    assert person.rooms == {"#game"}
    return [name for name, seat in seats.items() if seat.id == person.id]


SHARING = [":bo!bo@h CHGHOST ada h", ":ada!ada@h QUIT", ":bo!ada@h QUIT"]


@pytest.mark.parametrize(
    ("lines", "seats"),
    [
        ([":ada!ada@h QUIT", ":cy!cy@h CHGHOST ada h", ":ADA!ada@h JOIN #game *"], ["ada"]),
        ([":ada!ada@h QUIT", ":cy!cy@h CHGHOST ada h", ":dot!ada@h JOIN #game *"], []),
        ([":ada!ada@h ACCOUNT Al", ":ada!ada@h QUIT", ":phone!p@far JOIN #game Al"], ["ada"]),
        ([*SHARING, ":bo!ada@h JOIN #game *"], ["bo"]),
        ([*SHARING, ":ada!ada@h JOIN #game *"], []),
    ],
    ids=["same nick", "only the mask", "account", "last to leave", "left while it was shared"],
)
async def test_a_returning_player_gets_their_own_seat_or_none(lines, seats, tmp_path):
    assert await seats_after(lines, tmp_path) == seats
