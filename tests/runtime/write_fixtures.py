"""Stores one game in each phase, for a new storage version.

Run it once for each version: python -m tests.runtime.write_fixtures
"""

import json
from pathlib import Path

from cluesome_chat.runtime.storage import database
from tests.support.script import NAMES
from tests.support.simulation import Simulation


def begun(**settings):
    night = Simulation(**settings).start(5)
    night.play(1)
    return night


def nights():
    yield Simulation().sit(NAMES[:5])
    yield Simulation(deal="honor").sit(NAMES[:5]), ["Ada", "!start"]
    yield begun()
    night = begun()
    night.pick()
    yield night, [night.giver, "half a clue"]
    night = begun()
    night.clue()
    yield night, [night.guessers[0], night.slip, None]
    night = begun(reveal="countdown")
    night.clue()
    night.wait(30)
    yield night, [night.guessers[0], "too late"]
    yield begun().finish()
    yield begun(), ["Ada", "!end"]


if __name__ == "__main__":
    folder = Path(__file__).parent / "stored" / str(len(database.MIGRATIONS))
    folder.mkdir(parents=True)
    for night, last_move in (
        n if isinstance(n, tuple) else (n, ["Ada", "hello"]) for n in nights()
    ):
        night.say(*last_move)
        night.whisper("Zed", "!slip kept for later")
        night.say("Zed", "!notify")
        dump = [*night.db.iterdump(), f"PRAGMA user_version = {len(database.MIGRATIONS)};\n"]
        (folder / f"{night.game.phase.value}.sql").write_text("\n".join(dump))
        (folder / f"{night.game.phase.value}.json").write_text(json.dumps(night.export()) + "\n")
        night.close()
