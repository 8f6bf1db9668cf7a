"""An IRC connection's config."""

import ipaddress
import re
import ssl
from pathlib import Path

from attrs import evolve, field, frozen

from cluesome_adapters.irc.protocol import wire
from cluesome_chat.adapter import Options
from cluesome_common import network

_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|(?i:[\da-f]*:[\da-f]*:[\da-f:.]*)")
_NICK = re.compile(r"[A-Za-z\[-`{-}][\w\[-`{-}-]*")
_ROOM = re.compile(r"[#&][^\s,]+")
_USERNAME = re.compile(r"[^\s@!:]+")
_USER_MODES = re.compile(r"([+-][A-Za-z]+)*")


@frozen
class Settings:
    host: str
    port: int
    tls: bool
    ca_file: Path | None
    client_cert: Path | None
    bind_address: str
    nick: str
    username: str
    user_modes: str
    chanserv_op: bool
    realname: str
    rooms: tuple[str, ...]
    admins: tuple[str, ...]
    sasl_user: str
    sasl_password: str = field(repr=False)
    nickserv_password: str = field(repr=False)
    password: str = field(repr=False)
    room_keys: dict[str, str] = field(repr=False)
    connect_commands: tuple[str, ...] = field(repr=False)

    @property
    def has_login(self) -> bool:
        return bool(self.sasl_user or self.nickserv_password or self.client_cert)

    def tls_context(self) -> ssl.SSLContext | None:
        if not self.tls:
            return None
        context = network.tls_context(self.ca_file)
        if self.client_cert:
            # With no password at all, OpenSSL would ask for one at the terminal.
            context.load_cert_chain(self.client_cert, password="")
        return context

    def join_command(self, room: str) -> str:
        return f"JOIN {room} {self.room_keys.get(room.lower(), '')}".strip()


def read(options: Options) -> Settings:
    tls = options.flag("tls", True)
    settings = Settings(
        host=options.text("host"),
        port=options.integer("port", 6697 if tls else 6667, 1, 65535),
        tls=tls,
        ca_file=options.path("ca_file"),
        client_cert=options.path("client_cert"),
        bind_address=options.text("bind_address", ""),
        nick=options.text("nick", "Cluesome"),
        username=options.text("username", "cluesome"),
        user_modes=_with_sign(options.text("user_modes", "").replace(" ", "")),
        chanserv_op=options.flag("chanserv_op", False),
        realname=options.text("realname", "Cluesome bot"),
        rooms=options.texts("rooms", required=True),
        admins=options.texts("admins"),
        sasl_user=options.text("sasl_user", ""),
        sasl_password=options.secret("sasl_password"),
        nickserv_password=options.secret("nickserv_password"),
        password=options.secret("password"),
        room_keys={room.lower(): key for room, key in options.secrets("room_keys").items()},
        connect_commands=tuple(map(_raw_command, options.secret_lines("connect_commands"))),
    )
    _check_names(options, settings)
    _check_rooms(options, settings)
    _check_credentials(options, settings)
    _check_certificates(options, settings)
    return settings


def _with_sign(modes: str) -> str:
    return f"+{modes}" if modes[:1].isalpha() else modes


def _raw_command(command: str) -> str:
    """Turn a chat client's form of a command, such as /msg or /quote, into a raw IRC line."""
    if message := re.fullmatch(r"(?is)/?msg +(\S+) +(.*)", command):
        return f"PRIVMSG {message[1]} :{message[2]}"
    return re.sub(r"(?i)^/(quote +|raw +)?", "", command)


def _check_names(options: Options, settings: Settings) -> None:
    if not _HOST.fullmatch(settings.host):
        options.problem("host", "must be a host name alone. A port goes in the port key.")
    if not _NICK.fullmatch(settings.nick):
        options.problem("nick", "must start with a letter, and hold no spaces or punctuation.")
    if not _USERNAME.fullmatch(settings.username):
        options.problem("username", "must be one word, with no @, ! or colon.")
    if not _USER_MODES.fullmatch(settings.user_modes):
        options.problem("user_modes", 'must be mode letters, like "+x-i".')
    if settings.bind_address:
        try:
            ipaddress.ip_address(settings.bind_address)
        except ValueError:
            options.problem("bind_address", "must be one of this machine's IP addresses.")


def _check_credentials(options: Options, settings: Settings) -> None:
    if settings.sasl_password and not settings.sasl_user:
        options.problem("sasl_user", "is missing. Add the account that sasl_password is for.")
    if settings.sasl_user and not (settings.sasl_password or settings.client_cert):
        fix = "Add sasl_password or sasl_password_env, or else client_cert."
        options.problem("sasl_user", f"needs a password. {fix}")
    if settings.client_cert and not settings.tls:
        options.problem("client_cert", "works only over TLS. Set tls = true.")
    if any(len(command.encode()) > wire.MOST_BYTES for command in settings.connect_commands):
        options.problem("connect_commands", f"has a line over {wire.MOST_BYTES} bytes. Shorten it.")
    passwords = (settings.password, settings.sasl_password, settings.nickserv_password)
    if not settings.tls and (any(passwords) or settings.room_keys or settings.connect_commands):
        options.unencrypted("tls", settings.host)


def _check_certificates(options: Options, settings: Settings) -> None:
    """Try the files now, so that a reload with a bad one does not drop a working connection."""
    try:
        if settings.ca_file:
            evolve(settings, client_cert=None).tls_context()
    except OSError:
        options.problem("ca_file", "cannot be used. Give a readable PEM file with a certificate.")
    try:
        if settings.client_cert:
            evolve(settings, ca_file=None).tls_context()
    except OSError:
        fix = "Give a readable PEM file with a certificate and its unencrypted key."
        options.problem("client_cert", f"cannot be used. {fix}")


def _check_rooms(options: Options, settings: Settings) -> None:
    spellings = [room.lower() for room in settings.rooms]
    for room in settings.rooms:
        if not _ROOM.fullmatch(room):
            options.problem("rooms", f'"{room}" is no channel. List each like ["#one", "#two"].')
        elif spellings.count(room.lower()) > 1:
            options.problem("rooms", f'"{room.lower()}" is listed twice. Remove one.')
    if settings.rooms and settings.room_keys.keys() - spellings:
        options.problem("room_keys", "has a key for a room that is not in rooms. Check its name.")
