"""`check --connect`, on scripted servers."""

import pytest

from tests.irc.scripted import INSPIRCD, IRCU, SOJU, SOLANUM, UNREAL, ScriptedServer


@pytest.mark.parametrize(
    ("software", "replies", "ok", "text"),
    [
        (SOLANUM, {}, True, "may drop answers"),
        (SOLANUM, {"MODE #game qb": ":s 728 x #game q $~a op 1"}, False, "cannot speak"),
        (SOLANUM, {"MODE Cluesome": ":s 221 Cluesome +Ri"}, False, "user mode +R"),
        (IRCU, {}, True, "every 120 s"),
        (UNREAL, {}, True, "lift max-concurrent-conversations"),
        (INSPIRCD, {"MODE #game": ":s 324 Cluesome #game +Unt"}, False, "mode +U"),
        (SOJU, {"ISON": ":s 421 * ISON :Disconnected from upstream network"}, False, "bouncer"),
    ],
)
async def test_check_names_what_is_in_the_way(software, replies, ok, text, tmp_path):
    async with ScriptedServer(software, replies=replies).listening(tmp_path) as adapter:
        findings = await adapter.check(tmp_path)
    assert [finding.ok for finding in findings if text in finding.text] == [ok]
