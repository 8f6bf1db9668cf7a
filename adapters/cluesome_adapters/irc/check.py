"""Trying a connection for `check --connect`, under a nick that a running bot is not using."""

import asyncio

from cluesome_adapters.irc.channels.moderation import Moderation
from cluesome_adapters.irc.protocol.features import OPERATOR_MODES, Family, WhoEntry
from cluesome_adapters.irc.protocol.member import Member
from cluesome_adapters.irc.protocol.numerics import Numeric, is_error
from cluesome_adapters.irc.protocol.settings import Settings
from cluesome_adapters.irc.protocol.wire import Line
from cluesome_adapters.irc.session import services
from cluesome_adapters.irc.session.client import Client, answers_ping
from cluesome_adapters.irc.session.conversations import LIMITS, describe
from cluesome_adapters.irc.session.login import register, user_mode_command
from cluesome_chat.adapter import Fatal, Finding

OP_SECONDS = 3  # How long ChanServ may take to op us as we join.
_REPLY_SECONDS = 30
_FIXES: dict[str, str] = {
    Numeric.ERR_LINKCHANNEL: "Ask an operator to let the bot in, or put the new channel in rooms.",
    Numeric.ERR_CHANNELISFULL: "Ask an operator to raise the channel's limit.",
    Numeric.ERR_INVITEONLYCHAN: "Ask an operator for an invite exception for the bot.",
    Numeric.ERR_BANNEDFROMCHAN: "Ask an operator to lift the ban.",
    Numeric.ERR_BADCHANNELKEY: "Give its key in room_keys.",
    Numeric.ERR_NEEDREGGEDNICK: "Log in, with sasl_user or nickserv_password.",
}


async def check(settings: Settings) -> list[Finding]:
    findings = []
    # As long as the real one, so that the server objects to the length of both or neither.
    client = Client(settings, f"{settings.nick[:-4] or 'bot'}-chk", charge=lambda: None)
    try:
        await client.connect()
        security = "TLS, certificate verified" if settings.tls else "without TLS"
        findings.append(Finding(True, f"connected to {settings.host}:{settings.port}, {security}"))
        await register(client)
        findings.append(await _try_login(client))
        if settings.connect_commands:
            reason = "as they could disturb a running bot"
            findings.append(Finding(True, f"connect_commands were not sent, {reason}"))
        findings += await _try_user_modes(client)
        if client.features.family is Family.UNREAL:
            limit = describe(LIMITS[Family.UNREAL])
            findings.append(Finding(True, f"at UnrealIRCd's stock limits, {limit}"))
        for room in settings.rooms:
            findings += await _try_room(client, room)
    except (Fatal, OSError) as error:
        findings.append(Finding(False, str(error)))
    finally:
        client.close("Only checking")
    return findings


async def _try_login(client: Client) -> Finding:
    if client.settings.nickserv_password:
        if client.features.family is Family.OFTC:
            reason = "as it would take the nick from a running bot"
            return Finding(True, f"the NickServ login was not tried, {reason}")
        if not await services.identify(client):
            return Finding(False, "NickServ did not confirm the login. Check nickserv_password.")
    account = client.me.account or client.settings.sasl_user
    return Finding(True, f"logged in as {account}" if account else "in, with no account")


async def _try_user_modes(client: Client) -> list[Finding]:
    if command := user_mode_command(client):
        client.send(command)
    replies = await _ask(client, f"MODE {client.me.nick}")
    modes = [line.param(1) for line in replies if line.command == Numeric.RPL_UMODEIS]
    blocking = [m for m in client.features.blocking_user_modes if modes and m in modes[-1]]
    findings = []
    for mode in blocking:
        fault = f"user mode +{mode} keeps players' private messages from the bot"
        if mode in client.settings.user_modes.partition("-")[0]:
            findings.append(Finding(True, f"{fault}, as user_modes asks"))
        else:
            findings.append(Finding(False, f"{fault}. Ask the network's staff to let it go."))
    return findings


async def _try_room(client: Client, room: str) -> list[Finding]:
    settings, features = client.settings, client.features
    replies = await _ask(client, settings.join_command(room), features.who_command(room))
    entry = _bots_entry(client, replies)
    if entry is None:
        return [_cannot_join(room, replies)]
    if OPERATOR_MODES.isdisjoint(entry.modes) and client.is_me(entry.nick):
        if settings.chanserv_op:
            client.send(f"PRIVMSG ChanServ :OP {room}")
        if settings.has_login:
            await asyncio.sleep(OP_SECONDS)
    moderation = Moderation(features)
    replies = await _ask(client, *moderation.queries(room), features.who_command(room))
    for line in replies:
        moderation.read_reply(line)
    entry = _bots_entry(client, replies) or entry
    return [Finding(True, f"joined {room}"), _rank(client, room, entry, moderation)]


async def _ask(client: Client, *commands: str) -> list[Line]:
    """All that the server says until it has dealt with these commands."""
    for command in (*commands, f"ISON {client.me.nick}"):
        client.send(command)
    replies = []
    try:
        async with asyncio.timeout(_REPLY_SECONDS):
            while not answers_ping(line := await client.next_line()):
                replies.append(line)
    except TimeoutError:
        raise ConnectionError("the server has stopped answering") from None
    return replies


def _bots_entry(client: Client, replies: list[Line]) -> WhoEntry | None:
    """A running bot's entry if there is one, or else ours. None if we are not in the channel."""
    fold = client.features.fold
    listed = filter(None, map(client.features.read_who, replies))
    entries = {fold(entry.nick): entry for _, entry in listed}
    ours = entries.get(fold(client.me.nick))
    return ours and entries.get(fold(client.settings.nick), ours)


def _cannot_join(room: str, replies: list[Line]) -> Finding:
    refusal = next((line for line in replies if is_error(line.command)), None)
    cause = refusal.param(-1) if refusal else "no reason given"
    fix = _FIXES.get(refusal.command if refusal else "", "Check its name in rooms.")
    return Finding(False, f"cannot join {room}: {cause}. {fix}")


def _rank(client: Client, room: str, entry: WhoEntry, moderation: Moderation) -> Finding:
    bot = Member(client.settings.nick, entry.mask, entry.account or client.me.account)
    has_op = not OPERATOR_MODES.isdisjoint(entry.modes)
    if hidden := moderation.hidden_lines(bot, entry.modes):
        return Finding(has_op, f"in {room}, {hidden}")
    if has_op:
        return Finding(True, f"the bot has op in {room}")
    if not entry.modes and moderation.mutes(bot):
        return Finding(False, f"the bot cannot speak in {room}. Ask an operator to op it.")
    rank = f"the bot has {'voice but no op' if entry.modes else 'neither op nor voice'} in {room}"
    family = client.features.family
    if family in (Family.SOLANUM, Family.IRCU):
        drops = "the server may drop answers, and " if family is Family.SOLANUM else ""
        return Finding(True, f"{rank}, so {drops}{describe(LIMITS[family])}")
    return Finding(True, f"{rank}. It can speak, but not voice the players.")
