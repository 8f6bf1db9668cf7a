"""A game room on a real Synapse, with the adapter running alone in it."""

import contextlib

from cluesome_adapters.matrix.adapter import MatrixAdapter
from cluesome_adapters.matrix.client.store import Store
from tests.support.link import build, message, running
from tests.support.matrix import unique


def texts(link):
    return [heard.text for heard in link.messages]


def edit(event_id, body):
    return {
        "msgtype": "m.text",
        "body": f"* {body}",
        "m.new_content": {"msgtype": "m.text", "body": body},
        "m.relates_to": {"rel_type": "m.replace", "event_id": event_id},
    }


async def write(account, room_id, body, **content):
    """Send an unencrypted message, and return its id."""
    endpoint = f"rooms/{room_id}/send/m.room.message/{unique('t')}"
    reply = await account.call("PUT", endpoint, {"msgtype": "m.text", "body": body} | content)
    return reply["event_id"]


class Venue:
    def __init__(self, network, folder):
        self.network, self.folder = network, folder
        self.bot, self.owner, self.data = network.bot, network.owner, folder / "data"

    async def __aenter__(self):
        self.room = await self.network.room()
        self.room_id = self.network.room_ids[self.room]
        return self

    async def __aexit__(self, *error):
        await self.network.close()

    def build(self, **keys):
        """A new adapter, as after a restart. A key set to None is left out of its config."""
        table = self.network.connection(self.room, **keys)
        table = {key: value for key, value in table.items() if value is not None}
        return build(MatrixAdapter, table, self.folder)

    @contextlib.asynccontextmanager
    async def running(self, **keys):
        self.adapter = self.build(**keys)
        async with running(self.adapter, self.data) as link:
            yield link
            assert not link.task.done(), link.task.exception()

    async def findings(self, *, ok, **keys):
        """What `check` says is well, or what it says is not."""
        findings = await self.build(**keys).check(self.data)
        return [finding.text for finding in findings if finding.ok == ok]

    def store_token(self, token):
        with contextlib.closing(Store()) as store:
            store.open(self.data)
            store.put("login", "token", token)

    async def players(self, *names, server=None):
        """They are known to a running adapter once it has been pinged."""
        return await self.network.clients(names, self.room, server)

    def seat(self, link, *names):
        people = {person.name: person for person in link.rooms[self.room]}
        self.adapter.seat(self.room, [people[name] for name in names])

    async def announce(self, *spans, **fields):
        await self.adapter.send(message(*spans, room=self.room, **fields))

    async def tell(self, player, text):
        await self.adapter.send(message(text, person=player.user_id))

    async def exchange(self, link, player):
        """Prove that each side can read the other, in the room and in private."""
        word = unique("w")
        await self.adapter.ping()
        await self.announce(word)
        await player.expect(word)
        await self.tell(player, word)
        await player.expect(word, private=True)
        await player.say(f"said {word}")
        await player.whisper(f"whispered {word}")
        assert (await link.hears(f"said {word}")).room == self.room
        assert (await link.hears(f"whispered {word}")).room is None

    async def devices(self):
        """The ids of the bot's devices that have keys."""
        reply = await self.owner.call("POST", "keys/query", {"device_keys": {self.bot: []}})
        return set(reply["device_keys"].get(self.bot, {}))

    async def lurker(self, name, server=None):
        """A member of the game room whose client does nothing by itself."""
        account = self.network.account(name, server)
        await account.call("POST", f"join/{self.room}")
        return account

    async def bot_rooms(self):
        return set((await self.network.bot_account.call("GET", "joined_rooms"))["joined_rooms"])
