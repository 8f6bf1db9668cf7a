"""Trying a connection for `check --connect`, under a nick that a running bot is not using."""

from cluesome_adapters.irc.client import Client
from cluesome_adapters.irc.features import OPERATOR_MODES
from cluesome_adapters.irc.login import register
from cluesome_adapters.irc.settings import Settings
from cluesome_chat.adapter import Fatal, Finding

_MENDS = {
    "471": "Ask an operator to raise the channel's limit.",
    "473": "Ask an operator for an invite exception for the bot.",
    "474": "Ask an operator to lift the ban.",
    "475": "Give its key in room_keys.",
    "477": "Log in with sasl_user and sasl_password.",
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
        account = f"logged in as {settings.sasl_user}"
        findings.append(Finding(True, account if settings.sasl_user else "in, with no account"))
        for room in settings.rooms:
            findings += await _try_room(client, room)
    except (Fatal, OSError) as error:
        findings.append(Finding(False, str(error)))
    finally:
        client.close("Only checking")
    return findings


async def _try_room(client: Client, room: str) -> list[Finding]:
    features = client.features
    client.send(client.settings.join_command(room))
    client.send(features.who_command(room))
    ranks, refusal = {}, None
    while (line := await client.next_line()).command != "315":
        if line.command in ("352", "354"):
            nick, _, modes, _ = features.read_who(line)
            ranks[features.fold(nick)] = modes
        elif line.command.isdecimal() and line.command >= "400":
            refusal = refusal or line
    if features.fold(client.nick) not in ranks:
        cause = refusal.param(-1) if refusal else "no reason given"
        mend = _MENDS.get(refusal.command if refusal else "", "Check its name in rooms.")
        return [Finding(False, f"cannot join {room}: {cause}. {mend}")]
    # A running bot's own rank is the one that matters.
    modes = ranks.get(features.fold(client.settings.nick), ranks[features.fold(client.nick)])
    if OPERATOR_MODES.isdisjoint(modes):
        has = "voice but no op" if "v" in modes else "neither op nor voice"
        rank = f"{has} in {room}. Games work, but have it opped so that it can voice the players."
    else:
        rank = f"op in {room}"
    return [Finding(True, f"joined {room}"), Finding(True, f"the bot has {rank}")]
