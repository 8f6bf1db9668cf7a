"""`check --connect`, on scripted servers."""

import pytest

from tests.irc.scripted import SOLANUM, ScriptedServer


@pytest.mark.parametrize(
    ("replies", "ok", "text"),
    [
        ({}, True, "may drop answers"),
        ({"MODE #game qb": ":s 728 x #game q $~a op 1"}, False, "cannot speak"),
        ({"MODE Cluesome": ":s 221 Cluesome +Ri"}, False, "user mode +R"),
    ],
)
async def test_check_on_solanum(replies, ok, text, tmp_path):
    async with ScriptedServer(SOLANUM, replies=replies).listening(tmp_path) as adapter:
        findings = await adapter.check(tmp_path)
    assert [finding.ok for finding in findings if text in finding.text] == [ok]
