"""The connection's table in the config file."""

import mimetypes
import re
from pathlib import Path
from urllib.parse import urlsplit

from attrs import field, frozen

from cluesome_adapters.matrix.client.ids import server_name
from cluesome_chat.adapter import Options
from cluesome_common.network import tls_context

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
    ca_file: Path | None
    display_name: str
    avatar: Path | str
    """An image file, or an mxc:// address, or "" to leave the avatar alone."""
    spare_rooms: int

    @property
    def address(self) -> str:
        """Where the search for the homeserver starts."""
        return self.homeserver or f"https://{server_name(self.user)}"


def read_settings(options: Options) -> Settings:
    settings = Settings(
        homeserver=_read_homeserver(options),
        user=options.text("user"),
        password=options.secret("password"),
        access_token=options.secret("access_token").strip(),
        rooms=options.texts("rooms", required=True),
        admins=options.texts("admins"),
        replace_cross_signing=options.flag("replace_cross_signing", False),
        ca_file=_read_ca_file(options),
        display_name=options.text("display_name", ""),
        avatar=_read_avatar(options),
        spare_rooms=options.integer("spare_rooms", 20, 0, 100),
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
    written = options.text("homeserver", "")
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


def _read_ca_file(options: Options) -> Path | None:
    try:
        if path := options.path("ca_file"):
            tls_context(path)
    except OSError:
        options.problem("ca_file", "cannot be used. Give a readable PEM file with a certificate.")
        return None
    return path


def _read_avatar(options: Options) -> Path | str:
    written = options.text("avatar", "")
    if not written or written.startswith("mxc://"):
        return written
    if not media_type(written).startswith("image/"):
        options.problem(
            "avatar", "is not an image. Give a .png or .jpg file, or an mxc:// address."
        )
        return ""
    return options.path("avatar") or ""


def media_type(file: Path | str) -> str:
    return mimetypes.guess_type(file)[0] or ""
