import pytest

from cluesome_adapters.matrix.rooms.room import Room

ADA = "@ada:localhost"


def room_with(levels):
    room = Room("!room")
    room.apply({"type": "m.room.power_levels", "state_key": "", "content": levels})
    return room


@pytest.mark.parametrize(
    ("level", "is_fifty"),
    [
        (50, True),
        ("50", True),
        (" +050 ", True),
        (50.5, True),
        ("49", False),
        ("high", False),
        ([], False),
    ],
)
def test_a_power_level_may_be_written_as_old_rooms_allow(level, is_fifty):
    assert room_with({"users": {ADA: level}}).is_moderator(ADA) == is_fifty
    assert room_with({"users_default": level}).is_moderator(ADA) == is_fifty
    for needed in {"events_default": level}, {"events": {"m.room.message": level}}:
        assert room_with(needed | {"users": {ADA: 49}}).may_speak(ADA) != is_fifty


def test_a_display_name_is_cut_before_it_is_compared():
    room, content = Room("!room"), {"membership": "join", "displayname": "@" * 65_000}
    room.apply({"type": "m.room.member", "state_key": ADA, "content": content})
    assert room.name_of(ADA) == "@" * 256
