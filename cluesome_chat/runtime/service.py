"""The bot as a process: it runs until a signal, or until no connection is left."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable

from cluesome_chat.runtime.bot import Bot
from cluesome_chat.runtime.config.file import ConfigError
from cluesome_chat.runtime.config.loading import Config

log = logging.getLogger(__name__)


async def serve(
    bot: Bot,
    read_config: Callable[[], Config],
    config: Config,
    on_config: Callable[[Config], None] = lambda _: None,
) -> int:
    """Returns the exit status, or raises the error of a database that turned out damaged."""
    # Full collections stop every clock while they walk every game, so make them rare.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)
    signals: asyncio.Queue[signal.Signals | None] = asyncio.Queue()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, signals.put_nowait, number)

    async def configure(config: Config) -> None:
        for warning in config.warnings:
            log.warning("%s", warning)
        on_config(config)
        await bot.configure(config)
        for connection in bot.connections.values():
            connection.task.add_done_callback(lambda _: signals.put_nowait(None))

    bot.damage.add_done_callback(lambda _: signals.put_nowait(None))
    await configure(config)
    while not all(connection.task.done() for connection in bot.connections.values()):
        received = await signals.get()
        if bot.damage.done():
            await bot.stop()
            raise bot.damage.result()
        if received is signal.SIGHUP:
            if changed := _reread(read_config, config):
                await configure(changed)
                log.info("config reloaded")
        elif received is not None:
            log.info("stopping on %s", received.name)
            await bot.stop()
            return 0
    await bot.stop()
    return 2 if any(connection.needs_fixing for connection in bot.connections.values()) else 0


def _reread(read_config: Callable[[], Config], running: Config) -> Config | None:
    """Reload the config. Log any error and return None, so that a running bot never stops."""
    refused = "config refused, the old settings stay"
    try:
        changed = read_config()
        if changed.data_dir == running.data_dir:
            return changed
        log.error("%s: data_dir: cannot change while the bot runs. Restart it.", refused)
    except ConfigError as error:
        for problem in str(error).split("\n"):
            log.error("%s: %s", refused, problem)
    except Exception:
        log.exception("%s: it could not be read", refused)
    return None
