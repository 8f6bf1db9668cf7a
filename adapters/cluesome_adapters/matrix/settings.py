"""The connection's table in the config file."""

import re
from urllib.parse import urlsplit

from attrs import field, frozen

from cluesome_chat.adapter import Options

_USER = re.compile(r"@[^:\s]+:\S+")
_ROOM = re.compile(r"#[^:\s]+:\S+|!\S+")


@frozen
class Settings:
    homeserver: str
    user: str
    password: str = field(repr=False)
    access_token: str = field(repr=False)
    rooms: tuple[str, ...]
    admins: tuple[str, ...]
    replace_cross_signing: bool


def read_settings(options: Options) -> Settings:
    settings = Settings(
        homeserver=_read_homeserver(options),
        user=options.text("user"),
        password=options.secret("password"),
        access_token=options.secret("access_token").strip(),
        rooms=options.texts("rooms", required=True),
        admins=options.texts("admins"),
        replace_cross_signing=options.flag("replace_cross_signing", False),
    )
    if not settings.password and not settings.access_token:
        options.problem("password", "is missing. Add password, password_file or access_token.")
    for key, users in ("user", [settings.user]), ("admins", settings.admins):
        for user in users:
            if user and not _USER.fullmatch(user):
                options.problem(key, f'"{user}" is not a full user id. Write it as @name:server.')
    for room in settings.rooms:
        if not _ROOM.fullmatch(room):
            options.problem(
                "rooms", f'"{room}" is not a room. Give its address, as #name:server, or its !id.'
            )
    return settings


def _read_homeserver(options: Options) -> str:
    written = options.text("homeserver")
    if not written:
        return ""
    try:
        url = urlsplit(written if "://" in written else f"https://{written}")
        valid = url.scheme in ("http", "https") and url.port != 0
    except ValueError:
        valid = False
    if not valid or not url.hostname or re.search(r"[\s@#?]", written):
        options.problem("homeserver", "is not a web address. Write it as https://host.")
        return ""
    if url.scheme == "http":
        options.unencrypted("homeserver", url.hostname)
    return url.geturl().rstrip("/")
