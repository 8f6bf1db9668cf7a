"""The `cluesome-chat` command. Its flags are public; this module is internal."""

import argparse
import asyncio
import contextlib
import io
import json
import logging
import os
import random
import sqlite3
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from cluesome_chat.adapter import Fatal, Finding
from cluesome_chat.runtime import fast_forward, logs
from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config import loading, starter
from cluesome_chat.runtime.config.file import ConfigError, ConfigFile
from cluesome_chat.runtime.export import document, html, page_names
from cluesome_chat.runtime.export.publisher import Publisher
from cluesome_chat.runtime.outbox import capacity
from cluesome_chat.runtime.service import serve
from cluesome_chat.runtime.storage import backup, database
from cluesome_chat.runtime.storage.store import Store

log = logging.getLogger(__name__)

_CHECK_SECONDS = 60


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # The locale may be unable to spell a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    logs.set_up(args.log_level)
    try:
        status: int = args.command(args)
    except ConfigError as error:
        print(error, file=sys.stderr)
        return 2
    except database.DataError as error:
        print(f"cluesome-chat: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # Whoever read the output has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"cluesome-chat: {where}{error.strerror}.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 1
    return status


def _run(args: argparse.Namespace) -> int:
    def read_config() -> loading.Config:
        return loading.load(ConfigFile.read(args.config))

    async def run(db: sqlite3.Connection) -> int:
        with contextlib.closing(Publisher(settings)) as publisher:
            bot = Bot(Store(db, publisher.rewrite))
            return await serve(bot, read_config, settings, publisher.configure)

    settings = read_config()
    os.umask(0o077)
    with database.for_running(settings.data_dir) as db:
        log.info("starting, with data in %s", settings.data_dir)
        return asyncio.run(run(db))


def _demo(args: argparse.Namespace) -> int:
    async def play() -> int:
        store = Store(database.migrate(sqlite3.connect(":memory:")))
        return await serve(Bot(store, lambda: chance.getrandbits(64)), lambda: settings, settings)

    database.require_recent_sqlite()
    chance = random.Random(args.seed)
    auto = args.auto or not sys.stdin.isatty()
    settings = loading.load(
        ConfigFile(Path("demo"), starter.demo_config(auto, chance.getrandbits(31)))
    )
    return fast_forward.run(play()) if auto else asyncio.run(play())


def _check(args: argparse.Namespace) -> int:
    """Validate the config, and print the verdict, then the failures, then the details."""
    try:
        source = ConfigFile.read(args.config)
        settings = loading.load(source, check_writable=True)
    except ConfigError:
        print(f"{args.config} cannot be used yet.", flush=True)
        raise
    database.require_recent_sqlite()
    failures, successes = [], []
    for name in settings.connections if args.connect else ():
        for finding in asyncio.run(_try_connection(settings, name)):
            if finding.ok:
                successes.append(f"{name}: ok: {finding.text}")
            else:
                failures.append(f"{name}: FAILED: {finding.text}")
    if failures:
        print(f"{args.config} is valid, but a connection needs mending.")
    elif settings.warnings:
        print(f"{args.config} can be used, but not every deck can.")
    else:
        print(f"{args.config} is fine.")
    for line in (*failures, *settings.warnings, *successes, *source.notes):
        print(line)
    for name, connection in settings.connections.items():
        limit = connection.send_burst, connection.send_rate
        print(f"{name}: {capacity.described(*limit, connection.adapter.direct_rooms)}")
    print("\nThe settings in force:")
    for place, value in source.in_force.items():
        print(f"{'.'.join(place)} = {json.dumps(value, ensure_ascii=False)}")
    return 2 if failures else 0


async def _try_connection(settings: loading.Config, name: str) -> Sequence[Finding]:
    try:
        async with asyncio.timeout(_CHECK_SECONDS):
            return await settings.connections[name].adapter.check(settings.data_dir_of(name))
    except (Fatal, OSError) as error:
        return [Finding(False, str(error) or "the server did not answer. Check its address.")]


def _init(args: argparse.Namespace) -> int:
    choices = {"irc": ["irc"], "matrix": ["matrix"], "both": list(starter.NETWORKS)}
    if os.path.lexists(args.config):
        raise ConfigError(f"{args.config}: is already there. Edit it, or name another with -c.")
    network = args.network or ("" if sys.stdin.isatty() else "both")
    while network not in choices:
        print("Which network: irc, matrix or both? [both] ", end="", flush=True)
        network = sys.stdin.readline().strip().lower() or "both"
    with os.fdopen(os.open(args.config, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
        file.write(starter.starting_config(choices[network]))
    unused = ", and delete the connection you do not need" if network == "both" else ""
    print(f"Wrote {args.config}. Next:")
    print(f"  1. Put your own values in place of the examples{unused}.")
    print(f"  2. cluesome-chat check -c {args.config} --connect")
    print(f"  3. cluesome-chat run -c {args.config}")
    return 0


def _export(args: argparse.Namespace) -> int:
    with database.for_reading(loading.find_data_dir(ConfigFile.read(args.config))) as db:
        store = Store(db)
        if args.format == "json":
            sys.stdout.writelines(document.chunks(store.every_game()))
        else:
            _write_pages(store, args.output)
    return 2 if store.unreadable else 0


def _write_pages(store: Store, folder: Path) -> None:
    written = False
    for table, name in page_names.file_names(store.tables()).items():
        if (page := html.page(store, table)) is None:
            continue
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(page)
        print(folder / name)
        written = True
    if not written:
        print("No game has been played yet, so there is no page to write.", file=sys.stderr)


def _backup(args: argparse.Namespace) -> int:
    os.umask(0o077)
    backup.back_up(loading.find_data_dir(ConfigFile.read(args.config)), args.destination)
    print(f"Backed up to {args.destination}. To restore, stop the bot and make that its data_dir.")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cluesome-chat",
        description="Moderates Cluesome, the clue-giving party game, on IRC and Matrix.",
        epilog="Start with demo, then init, check and run. Exit status: 0 fine, "
        "1 a restart may fix it, 2 the operator must fix it.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('cluesome-chat')}"
    )
    parser.set_defaults(log_level="warning")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(action: Callable[[argparse.Namespace], int], does: str) -> argparse.ArgumentParser:
        name = action.__name__.lstrip("_")
        sub = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        sub.set_defaults(command=action)
        if action is not _demo:
            default, about = Path("config.toml"), "the config file (default: %(default)s)"
            sub.add_argument(
                "-c", "--config", type=Path, default=default, metavar="FILE", help=about
            )
        return sub

    demo = command(_demo, "learn the game in the terminal, against scripted players")
    demo.add_argument("--auto", action="store_true", help="play a whole game unattended")
    demo.add_argument("--seed", type=int, metavar="N", help="repeat the same deal")
    init = command(_init, "write a starting config; never overwrites")
    init.add_argument("--network", choices=["irc", "matrix", "both"], help="otherwise it asks")
    check = command(_check, "report every problem in the config, or the settings in force")
    check.add_argument("--connect", action="store_true", help="try each connection too")
    run = command(_run, "run the bot; SIGHUP reloads the config")
    levels = ["debug", "info", "warning", "error"]
    run.add_argument(
        "--log-level", type=str.lower, choices=levels, default="info", help="default: info"
    )
    dump = command(_export, "print the games as JSON, or write a web page for each table")
    dump.add_argument("--format", choices=["json", "html"], default="json", help="default: json")
    dump.add_argument(
        "--output", type=Path, default=Path(), metavar="DIR", help="where pages go (default: here)"
    )
    copy = command(_backup, "copy and verify the data, even while the bot runs")
    copy.add_argument("destination", type=Path, metavar="DEST", help="a new or empty folder")
    return parser
