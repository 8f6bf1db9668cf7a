"""An IRC connection's config."""

import re
import ssl
from pathlib import Path

from attrs import field, frozen

from cluesome_chat.adapter import Options

_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|(?i:[\da-f]*:[\da-f]*:[\da-f:.]*)")
_NICK = re.compile(r"[A-Za-z\[-`{-}][\w\[-`{-}-]*")
_ROOM = re.compile(r"[#&][^\s,]+")


@frozen
class Settings:
    host: str
    port: int
    tls: bool
    ca_file: Path | None
    nick: str
    realname: str
    rooms: tuple[str, ...]
    admins: tuple[str, ...]
    sasl_user: str
    sasl_password: str = field(repr=False)
    password: str = field(repr=False)
    room_keys: dict[str, str] = field(repr=False)

    def tls_context(self) -> ssl.SSLContext | None:
        return ssl.create_default_context(cafile=self.ca_file) if self.tls else None

    def join_command(self, room: str) -> str:
        return f"JOIN {room} {self.room_keys.get(room.lower(), '')}".strip()


def read(options: Options) -> Settings:
    tls = options.flag("tls", True)
    settings = Settings(
        host=options.text("host"),
        port=options.integer("port", 6697 if tls else 6667, 1, 65535),
        tls=tls,
        ca_file=options.path("ca_file"),
        nick=options.text("nick", "Cluesome"),
        realname=options.text("realname", "Cluesome bot"),
        rooms=options.texts("rooms", required=True),
        admins=options.texts("admins"),
        sasl_user=options.text("sasl_user", ""),
        sasl_password=options.secret("sasl_password"),
        password=options.secret("password"),
        room_keys={room.lower(): key for room, key in options.secrets("room_keys").items()},
    )
    if not _HOST.fullmatch(settings.host):
        options.problem("host", "must be a host name alone. A port goes in the port key.")
    if not _NICK.fullmatch(settings.nick):
        options.problem("nick", "must start with a letter, and hold no spaces or punctuation.")
    _check_rooms(options, settings)
    if settings.sasl_password and not settings.sasl_user:
        options.problem("sasl_user", "is missing. Add the account that sasl_password is for.")
    if settings.sasl_user and not settings.sasl_password:
        options.problem("sasl_user", "needs a password. Add sasl_password or sasl_password_env.")
    if not tls and (settings.password or settings.sasl_password or settings.room_keys):
        options.unencrypted("tls", settings.host)
    return settings


def _check_rooms(options: Options, settings: Settings) -> None:
    spellings = [room.lower() for room in settings.rooms]
    for room in settings.rooms:
        if not _ROOM.fullmatch(room):
            options.problem("rooms", f'"{room}" is no channel. List each like ["#one", "#two"].')
        elif spellings.count(room.lower()) > 1:
            options.problem("rooms", f'"{room.lower()}" is listed twice. Remove one.')
    if settings.rooms and settings.room_keys.keys() - spellings:
        options.problem("room_keys", "has a key for a room that is not in rooms. Check its name.")
