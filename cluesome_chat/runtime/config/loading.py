"""Validating the config file and building a `Config` from it."""

import re
from collections.abc import Mapping
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from urllib.parse import quote

from attrs import evolve, frozen

from cluesome_chat.adapter import Adapter
from cluesome_chat.game.settings import ALLOWED, NEEDS_COMPANY, Settings, changed, conflict
from cluesome_chat.ids import RoomId, room_id
from cluesome_chat.match import Table
from cluesome_chat.runtime.config import decks
from cluesome_chat.runtime.config.file import ConfigFile
from cluesome_chat.runtime.config.options import TableOptions
from cluesome_chat.runtime.export import page_names
from cluesome_chat.runtime.storage import database
from cluesome_common import files

_NAME = re.compile(r"[\w-]+")


@frozen
class ConnectionConfig:
    adapter: Adapter
    send_burst: int
    send_rate: float
    values: Mapping[str, object]
    ignore: tuple[str, ...] = ()


@frozen
class Config:
    data_dir: Path
    prefix: str
    connections: dict[str, ConnectionConfig]
    tables: tuple[Table, ...]
    publish_dir: Path | None = None
    warnings: tuple[str, ...] = ()

    def data_dir_of(self, connection: str) -> Path:
        return self.data_dir / "connections" / connection


def load(source: ConfigFile, *, check_writable: bool = False) -> Config:
    """Raises one `ConfigError` for all the problems in the file."""
    top = TableOptions(source, (), source.parse())
    data_dir = _data_dir(top, check_writable)
    prefix = top.text("prefix", "!")
    if not re.fullmatch(r"\S{0,3}[^\w\s/]", prefix):
        top.problem("prefix", 'must be up to four characters that end in a symbol, like "!".')
    usual = _game(top.table("game"), Table("", (), Settings()))
    described = top.tables("connections")
    if not described:
        top.problem("connections", "there are none. Add a table like [connections.irc].")
    installed = entry_points(group="cluesome_chat.adapters")
    connections = {}
    for name, options in described.items():
        if not _NAME.fullmatch(name):
            options.problem("", "a connection's name may hold only letters, digits, - and _.")
        if connection := _connection(options, installed):
            connections[name] = connection
    rooms = [room_id(name, room) for name, c in connections.items() for room in c.adapter.rooms]
    tables = _tables(top, rooms, usual, broken=described.keys() - connections.keys())
    publish_dir = _publish_dir(top, data_dir, check_writable)
    tables = _with_results_urls(top, tables)
    top.reject_unknown_keys()
    source.raise_problems()
    return Config(data_dir, prefix, connections, tables, publish_dir, tuple(source.warnings))


def find_data_dir(source: ConfigFile) -> Path:
    """For commands that only read the data, and so should not need the bot's secrets."""
    data_dir = _data_dir(TableOptions(source, (), source.parse()))
    source.raise_problems()
    return data_dir


def _data_dir(top: TableOptions, check_writable: bool = False) -> Path:
    path = _folder(top, "data_dir", "data")
    if path and check_writable and (blocked := database.unwritable(path)):
        top.problem("data_dir", f"cannot write to {blocked}. Let the bot's user write there.")
    return path or Path()


def _publish_dir(top: TableOptions, data_dir: Path, check_writable: bool) -> Path | None:
    path = _folder(top, "publish_dir", "")
    if path is None:
        return None
    if data_dir.resolve().is_relative_to(path.resolve()):
        top.problem("publish_dir", "holds data_dir, which must stay secret. Name another folder.")
    elif check_writable and (blocked := files.unwritable(path)):
        top.problem("publish_dir", f"cannot write to {blocked}. Let the bot's user write there.")
    return path


def _folder(top: TableOptions, key: str, default: str) -> Path | None:
    """A folder that the bot makes if it is not there."""
    path = top.location(key, default)
    try:
        if path is None or not files.is_file(path):
            return path
        top.problem(key, f"{path} is a file. Name a folder.")
    except OSError as error:
        top.problem(key, f"cannot use {path}: {error.strerror}.")
    return None


def _with_results_urls(top: TableOptions, tables: tuple[Table, ...]) -> tuple[Table, ...]:
    url = top.text("publish_url", "").rstrip("/")
    if not url:
        return tables
    if not top.values["publish_dir"]:
        top.problem("publish_url", "needs publish_dir, the folder that it serves. Add that.")
    if not re.fullmatch(r"(?i)https?://[^\s?#]+", url):
        top.problem("publish_url", "must be the address of a folder, starting with https://.")
    names = page_names.file_names(table.name for table in tables)
    return tuple(evolve(t, results_url=f"{url}/{quote(names[t.name])}") for t in tables)


def _game(options: TableOptions, usual: Table) -> Table:
    """Return `usual` with the settings and decks of one `game` section applied."""
    defaults = usual.settings
    values: dict[str, str | int] = {}
    for key, allowed in ALLOWED.items():
        if isinstance(allowed, range):
            values[key] = options.integer(key, getattr(defaults, key), allowed[0], allowed[-1])
        else:
            values[key] = options.choice(key, getattr(defaults, key), allowed)
    settings = changed(defaults, values)
    # A clash that comes from [game] has been reported there.
    if (clash := conflict(settings)) and clash != conflict(defaults):
        key, value = clash
        fix = f'Set {key} = "{ALLOWED[key][0]}", or pace = "live".'
        options.problem(key, f'"{value}" needs the players there together, unlike slow play. {fix}')
    table = evolve(
        usual,
        settings=settings,
        deck=decks.house_deck(options, usual.deck),
        decks=decks.named_decks(options, usual.decks),
    )
    options.reject_unknown_keys()
    return table


def _connection(options: TableOptions, installed: EntryPoints) -> ConnectionConfig | None:
    name = options.choice("adapter", None, installed.names)
    if not name:
        return None
    try:
        adapter: Adapter = installed[name].load()(options)
    except Exception as error:  # A plugin's fault is still the operator's to fix.
        options.problem("adapter", f"{name} failed to load ({error!r}). Reinstall its package.")
        return None
    options.flag("allow_plaintext", False)  # A known key, even if the adapter has no need of it.
    burst = options.integer("send_burst", adapter.send_burst, 1, 1_000_000)
    rate = options.number("send_rate", adapter.send_rate, 0.01, 1_000_000)
    ignore = options.texts("ignore")
    options.reject_unknown_keys()
    return ConnectionConfig(adapter, burst, rate, options.values, ignore)


def _tables(
    top: TableOptions, rooms: list[RoomId], usual: Table, broken: set[str]
) -> tuple[Table, ...]:
    """The linked tables, then one table for each room left over."""
    by_spelling = {room.casefold(): room for room in rooms}
    owners: dict[RoomId, str] = {}
    tables = []
    for name, options in top.tables("tables").items():
        if not _NAME.fullmatch(name):
            options.problem("", "a table's name may hold only letters, digits, - and _.")
        own_rooms = []
        for written in options.texts("rooms", required=True):
            room = by_spelling.get(written.casefold())
            if room is None and written.partition("/")[0] not in broken:
                hint = options.suggest(written, rooms) or ' Write each as "CONNECTION/ROOM".'
                options.problem("rooms", f'"{written}" is in no connection\'s rooms.{hint}')
            elif room and owners.setdefault(room, name) != name:
                options.problem(
                    "rooms", f'"{room}" is in table {owners[room]} too. Keep it in one.'
                )
            elif room and room not in own_rooms:
                own_rooms.append(room)
        game = options.table("game")
        table = evolve(_game(game, usual), name=name, rooms=tuple(own_rooms))
        for key, value in NEEDS_COMPANY.items():
            if len(own_rooms) > 1 and getattr(table.settings, key) == value:
                fix = f'Give this table game = {{ {key} = "{ALLOWED[key][0]}" }}.'
                game.problem(key, f'"{value}" cannot work across linked rooms. {fix}')
        options.reject_unknown_keys()
        tables.append(table)
    return (
        *tables,
        *(evolve(usual, name=room, rooms=(room,)) for room in rooms if room not in owners),
    )
