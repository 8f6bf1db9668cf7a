"""The IRC adapter: running a connection, and sending. `listener.py` reads what comes in."""

import asyncio
import logging
import math
import re
from collections.abc import Coroutine, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from cluesome_adapters.irc.channels.channel import Channel
from cluesome_adapters.irc.channels.roster import Roster
from cluesome_adapters.irc.check import check
from cluesome_adapters.irc.listener import Listener
from cluesome_adapters.irc.protocol import settings, wire
from cluesome_adapters.irc.protocol.features import Family
from cluesome_adapters.irc.session import services
from cluesome_adapters.irc.session.client import Client, ClosedByServer
from cluesome_adapters.irc.session.login import register, user_mode_command
from cluesome_chat.adapter import (
    Adapter,
    Fatal,
    Finding,
    Link,
    Message,
    Options,
    Person,
    Span,
    Throttled,
)

log = logging.getLogger(__name__)

COMMANDS_SECONDS = 2  # For a login among the connect commands to take effect before we join.
_FLOOD_KILL = re.compile("(?i)excess flood|recvq exceeded")
_MOST_SLOWDOWN = 8


class IrcAdapter(Adapter):
    send_burst = 5
    send_rate = 0.5

    def __init__(self, options: Options) -> None:
        self._settings = settings.read(options)
        self.rooms = self._settings.rooms
        self._seats: dict[str, Sequence[Person]] = {}
        self._devoiced: set[tuple[str, str]] = set()
        self._listener: Listener | None = None
        self._has_worked = False
        self._slowdown = 1

    async def run(self, link: Link) -> None:
        client = Client(self._settings, self._settings.nick, link.charge)
        try:
            await client.connect()
            welcome = await register(client)
            if self._settings.nickserv_password and not await services.identify(client):
                log.warning("%s: NickServ did not confirm the login", self._settings.host)
            self._has_worked = True
            log.info("%s: connected as %s", self._settings.host, client.me.nick)
            roster = Roster(self._settings, client.features.fold, self._seats, self._devoiced)
            self._listener = Listener(client, link, roster, began=welcome.tags.get("time", ""))
            await _until_one_fails(
                _keep_reading(self._listener),
                _enter(client, link, list(self._listener.channels.values())),
                client.keep_alive(),
                client.keep_sending(link.reserve),
                services.keep_nick(client),
            )
        except Fatal as error:
            if self._has_worked:
                # The same settings worked before, so the fault is more likely the network's.
                raise ConnectionError(error) from None
            raise
        except ConnectionError as error:
            # A server that hangs up in the middle of a burst may leave its reason unread.
            is_unexplained = not isinstance(error, ClosedByServer) and client.is_in_long_burst
            if _FLOOD_KILL.search(str(error)) or is_unexplained:
                self._slow_down()
            raise
        finally:
            if self._listener:
                self._listener.cancel_timers()
            self._listener = None
            client.close(
                link.translate("Games are saved, and go on when I am back", room=self.rooms[0])
            )

    async def send(self, message: Message) -> None:
        listener, target = self._connected(), self._target(message)
        if target is None:
            return
        client, conversations = listener.client, listener.conversations
        command, is_limited = self._command(target), self._is_limited(message, target)
        # A clock may start when we return, so wait until the server has passed the message on.
        # Without echo-message that costs a ping, which we spend only where a limit is known.
        is_echoed = "echo-message" in client.capabilities and command.startswith("PRIVMSG")
        confirms = message.urgent and (is_echoed or (is_limited and conversations.is_known))
        if is_limited:
            conversations.sent(target, at_risk=message.urgent and not confirms)
        # A nick may have grown since `split`.
        texts = wire.split(message.text, self._bytes_for_text(target))
        for text in texts:
            client.send(command + text)
        if confirms:
            await client.confirm(target, texts[-1])
            if is_limited and conversations.was_refused(target):
                listener.explain_delay(target, urgent=True)
                raise Throttled(0)  # `delay` now knows how long it must wait.

    def delay(self, message: Message) -> float:
        if self._listener is None:
            return 0
        target = self._target(message)
        if target is None:
            return math.inf  # They are offline, and are told what they owe when they come back.
        if not self._is_limited(message, target):
            return 0
        return self._listener.conversations.delay(target, urgent=message.urgent)

    def split(self, message: Message) -> Sequence[Message]:
        """Make plain lines, as some channels refuse bold and colour, and scripts trip on them."""
        if self._listener is None:
            return [message]
        target = self._target(message) or ""
        if self.delay(message):
            # Later, because the outbox is calling us and cannot take the advice until we return.
            explain = partial(self._listener.explain_delay, target, urgent=message.urgent)
            asyncio.get_running_loop().call_soon(explain)
        contact = f" (/msg {self._listener.client.me.nick})" if message.room else ""
        text = "\n".join(_line_text(line, contact) for line in self._filtered_lines(message))
        # Lines are run together, so one that ends in an example needs a mark where it stops.
        text = re.sub(r"(?<![.!:])\n", " |\n", text)
        parts = wire.split(text, self._bytes_for_text(target))
        return [evolve(message, lines=((Span("text", part),),)) for part in parts]

    def cost(self, message: Message) -> float:
        """ircu and UnrealIRCd charge more seconds for a longer line. We count 2 s as one send."""
        seconds = 2
        if self._family is Family.IRCU:
            seconds = 2 + self._length(message) // 120
        elif self._family is Family.UNREAL and not self._connected().client.me.account:
            seconds = max(2, 1 + self._length(message) // 90)
        return self._slowdown * seconds / 2

    def may_lose(self, person: str) -> bool:
        if self._family is not Family.SOLANUM:
            return False
        member = self._connected().roster.holder(person)
        return member is not None and not any(member.rooms.values())

    def seat(self, room: str, players: Sequence[Person]) -> None:
        self._seats[room] = players
        if self._listener:
            for channel in self._listener.channels.values():
                channel.changed.set()

    async def ping(self) -> None:
        await self._connected().client.ping()

    async def check(self, data_dir: Path) -> Sequence[Finding]:
        return await check(self._settings)

    @property
    def _family(self) -> Family:
        return self._listener.client.features.family if self._listener else Family.OTHER

    def _connected(self) -> Listener:
        if self._listener is None:
            raise ConnectionError("not connected")
        return self._listener

    def _slow_down(self) -> None:
        self._slowdown = min(2 * self._slowdown, _MOST_SLOWDOWN)
        log.warning(
            "%s: disconnected for flooding, it seems, so now sending at 1/%d of send_rate. "
            "Lower send_rate or send_burst in the config.",
            self._settings.host,
            self._slowdown,
        )

    def _filtered_lines(self, message: Message) -> Sequence[Sequence[Span]]:
        listener = self._connected()
        channel = listener.channel(message.room or "")
        kinds = channel.word_filter.kinds_left_out() if channel else ()
        if not kinds:
            return message.lines

        def allowed(span: Span) -> Span:
            is_left_out = span.kind in kinds and listener.roster.get(span.text) is None
            if not is_left_out:
                return span
            return Span("quote", listener.link.translate("[blocked]", room=message.room or ""))

        return [list(map(allowed, line)) for line in message.lines]

    def _target(self, message: Message) -> str | None:
        """The channel, or the person's nick at this moment. None if they are offline."""
        return message.room or self._connected().nick_of(message.person or "")

    def _is_limited(self, message: Message, target: str) -> bool:
        """Whether it would count against the server's limit on private conversations."""
        is_lifted = self._connected().conversations.limit.is_per_channel and self._ranked_in(target)
        return message.room is None and not is_lifted

    def _ranked_in(self, nick: str) -> str | None:
        """A channel that we share with this nick, and in which we have op or voice."""
        listener = self._connected()
        if member := listener.roster.get(nick):
            for channel in listener.channels.values():
                if channel.own_modes and channel.name in member.rooms:
                    return channel.name
        return None

    def _command(self, target: str) -> str:
        """The start of the line: CPRIVMSG where it lifts ircu's limit, and otherwise PRIVMSG."""
        is_offered = "CPRIVMSG" in self._connected().client.features.tokens
        if is_offered and (room := self._ranked_in(target)):
            return f"CPRIVMSG {target} {room} :"
        return f"PRIVMSG {target} :"

    def _length(self, message: Message) -> int:
        return len(f"{self._command(self._target(message) or '')}{message.text}".encode())

    def _bytes_for_text(self, target: str) -> int:
        as_sent = wire.MOST_BYTES - len(self._command(target).encode())
        return min(as_sent, self._connected().client.bytes_for_text(target))


async def _keep_reading(listener: Listener) -> None:
    while True:
        line = await listener.client.next_line()
        listener.handle(line)
        if listener.client.is_me(line.nick):
            await asyncio.sleep(0)  # An echoed prompt must count as sent before we read an answer.


async def _enter(client: Client, link: Link, channels: Sequence[Channel]) -> None:
    """Set our modes, log in and regain our nick, and only then join the channels."""
    if modes := user_mode_command(client):
        client.send_now(modes)
    for command in client.settings.connect_commands:
        await link.reserve()
        client.send(command)
    if client.settings.connect_commands:
        await asyncio.sleep(COMMANDS_SECONDS)
    if client.settings.has_login:
        await services.regain_nick(client)
    await client.ping()  # A bouncer lets us in, and lists old members, while its network is down.
    await _until_one_fails(
        *(channel.keep_joined() for channel in channels),
        *(channel.keep_voices() for channel in channels),
    )


async def _until_one_fails(*loops: Coroutine[None, None, None]) -> None:
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()


def _line_text(line: Sequence[Span], contact: str) -> str:
    text = "".join(span.text + contact if span.kind == "contact" else span.text for span in line)
    # A name from another network, like "Bot: quit", must not begin a line and command a bot.
    begins_with_theirs = line[0].kind not in ("text", "strong")
    if begins_with_theirs and not re.fullmatch(r"\w[\w\[-`{-}-]*", line[0].text):
        return f"» {text}"
    return text
