"""Stores one game in each phase, and the list of stored fields, for the newest storage version.

Run it as often as that version changes before its release: python -m tests.runtime.write_fixtures
"""

import json
import sys
from pathlib import Path

from cluesome_chat.runtime.storage import database
from tests.runtime import stored_format
from tests.support.script import NAMES
from tests.support.simulation import Simulation

STORED = Path(__file__).parent / "stored"


def begun(**settings):
    night = Simulation(**settings).start(5)
    night.play(1)
    return night


def nights():
    """A game in each phase, with one more move to make in it."""
    yield Simulation().sit(NAMES[:5]), ["Ada", "hello"]
    yield Simulation(deal="honor").sit(NAMES[:5]), ["Ada", "!start"]
    yield begun(), ["Ada", "hello"]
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
    yield begun().finish(), ["Ada", "hello"]
    yield begun(), ["Ada", "!end"]


def main():
    version = len(database.MIGRATIONS)
    if version <= stored_format.RELEASED:
        sys.exit(f"Version {version} is released and cannot change. Append to MIGRATIONS first.")
    folder = STORED / str(version)
    folder.mkdir(exist_ok=True)
    (folder / "fields.txt").write_text(stored_format.describe())
    for night, last_move in nights():
        night.say(*last_move)
        night.whisper("Zed", "!slip kept for later")
        night.say("Zed", "!notify")
        dump = [*night.db.iterdump(), f"PRAGMA user_version = {version};\n"]
        (folder / f"{night.game.phase.value}.sql").write_text("\n".join(dump))
        (folder / f"{night.game.phase.value}.json").write_text(json.dumps(night.export()) + "\n")
        night.close()


if __name__ == "__main__":
    main()
