"""Whether a message is a command."""

import pytest

from cluesome_chat.reading.commands import parse


@pytest.mark.parametrize(
    "said", ["!PICK 2", "! pick 2", "！ｐｉｃｋ 2", "!pick: 2", "!pick2", "“!pick 2”."]
)
def test_keyboards_change_no_command(said):
    assert parse(said, "!", ["pick"]) == ("pick", "2")


@pytest.mark.parametrize("said", ["pick 2", "!!!", "! wow", '"pick 2"'])
def test_plain_text_is_left_as_it_is(said):
    assert parse(said, "!", ["pick"]) == (None, said)


def test_a_commands_text_keeps_its_own_quotes():
    assert parse('!slip "Heroes"', "!", ["slip"]) == ("slip", '"Heroes"')
