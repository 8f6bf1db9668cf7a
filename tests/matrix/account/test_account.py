"""The bot's account: its profile, an expired token, a suspension, and replacing its identity."""

import pytest
from aiohttp import ClientSession, web

from cluesome_chat.adapter import Throttled
from tests.support.clients import until
from tests.support.processes import free_port

pytestmark = pytest.mark.server

APPROVAL = "https://localhost/account?action=org.matrix.cross_signing_reset"


async def test_the_name_and_the_avatar_are_set_once(plain_venue):
    venue = plain_venue

    async def profile_after_a_start(**keys):
        async with venue.running(**keys):
            return await venue.owner.call("GET", f"profile/{venue.bot}")

    (venue.folder / "face.png").write_bytes(b"one")
    first = await profile_after_a_start(display_name="Quizmaster", avatar="face.png")
    assert first["displayname"] == "Quizmaster"
    assert first["avatar_url"].startswith("mxc://localhost/")
    assert await profile_after_a_start(avatar="face.png") == first
    assert await profile_after_a_start() == first
    (venue.folder / "face.png").write_bytes(b"two")
    assert await profile_after_a_start(avatar="face.png") != first
    given = await profile_after_a_start(avatar="mxc://localhost/given")
    assert given["avatar_url"] == "mxc://localhost/given"


async def test_an_expired_token_is_replaced_on_the_same_device(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.exchange(link, ada)
    (device,) = await venue.devices()
    # The test server lets a token that can be refreshed live for a millisecond.
    expired = await venue.network.bot_account.log_in(device_id=device, refresh_token=True)
    venue.store_token(expired)
    await ada.whisper("meanwhile")
    assert f"encryption is set up, on device {device}" in await venue.findings(ok=True)
    (failure,) = await venue.findings(ok=False, password=None, access_token=expired)
    assert "has expired" in failure
    async with venue.running() as link:
        await link.hears("meanwhile")
        await venue.exchange(link, ada)
    assert await venue.devices() == {device}


async def suspend(venue, value):
    endpoint = f"/_synapse/admin/v1/suspend/{venue.bot}"
    await venue.network.server.admin.call("PUT", endpoint, {"suspend": value})


async def test_a_private_message_that_meets_a_suspension_holds_the_game_and_is_kept(venue):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await venue.exchange(link, ada)
        await suspend(venue, True)
        with pytest.raises(Throttled):
            await venue.tell(ada, "hand")
        assert (link.rooms, link.advice) == ({}, [])
        await suspend(venue, False)
        await until(lambda: link.rooms)


async def test_a_suspension_holds_the_game_until_it_is_lifted(venue, caplog):
    (ada,) = await venue.players("Ada")
    async with venue.running() as link:
        await suspend(venue, True)
        await venue.announce("unheard")
        assert link.rooms == {}
        (failure,) = await venue.findings(ok=False)
        assert "is suspended" in failure
        spent = link.spent
        await until(lambda: link.spent > spent)
        await venue.adapter.ping()
        assert link.rooms == {}
        await suspend(venue, False)
        await until(lambda: link.rooms)
        await venue.exchange(link, ada)
    assert "suspended" in caplog.text and "power level" not in caplog.text


@pytest.fixture
async def oauth_url(synapse):
    """Synapse, with the answers that differ under the Matrix Authentication Service scripted."""

    async def answer(request):
        if request.path.endswith("/v1/auth_metadata"):
            return web.json_response({"issuer": "https://localhost/"})
        if request.path.endswith("/device_signing/upload"):
            flows = {"flows": [{"stages": ["m.oauth"]}], "params": {"m.oauth": {"url": APPROVAL}}}
            return web.json_response(flows, status=401)
        token = request.headers.get("Authorization", "").replace("mat_", "", 1)
        url, body = synapse.url + request.raw_path, await request.read()
        headers = {"Authorization": token} if token else {}
        async with http.request(request.method, url, data=body, headers=headers) as reply:
            return web.Response(status=reply.status, body=await reply.read())

    runner, port = web.ServerRunner(web.Server(answer), shutdown_timeout=0.1), free_port()
    async with ClientSession() as http:
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{port}"
        await runner.cleanup()


async def test_replacing_keys_names_what_it_takes(venue, oauth_url, caplog):
    async with venue.running():
        venue.data = venue.folder / "second"
    token = venue.network.bot_account.token
    keys = {"password": None, "access_token": token, "replace_cross_signing": True}
    for more, need in ({}, "account's password"), ({"homeserver": oauth_url}, "approv"):
        (failure,) = await venue.findings(ok=False, **keys | more)
        assert need in failure
        async with venue.running(**keys | more):
            assert need in caplog.text
    assert APPROVAL in caplog.text
    (failure,) = await venue.findings(ok=False, **keys | {"password": "wrong"})
    assert "Correct the user or the password" in failure


async def test_check_warns_of_a_chat_apps_token(venue, oauth_url):
    token = f"mat_{venue.network.bot_account.token}"
    keys = {"homeserver": oauth_url, "password": None, "access_token": token}
    (failure,) = await venue.findings(ok=False, **keys)
    assert "expires within minutes" in failure
