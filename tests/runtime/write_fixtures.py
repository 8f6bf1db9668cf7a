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
    sim = Simulation(**settings).start(5)
    sim.play(1)
    return sim


def games():
    """A game in each phase, with one more move to make in it."""
    yield Simulation().sit(NAMES[:5]), ["Ada", "hello"]
    yield Simulation(deal="honor").sit(NAMES[:5]), ["Ada", "!start"]
    yield begun(), ["Ada", "hello"]
    sim = begun()
    sim.pick()
    yield sim, [sim.giver, "half a clue"]
    sim = begun()
    sim.clue()
    yield sim, [sim.guessers[0], sim.slip, None]
    sim = begun(reveal="countdown")
    sim.clue()
    yield sim, [sim.guessers[0], "too soon"]
    sim = begun()
    sim.clue()
    sim.adapters["net"].lags[sim.guessers[1]] = 4
    sim.whisper(sim.guessers[0], sim.slip)
    sim.wait(31)
    yield sim, ["Ada", "hello"]
    sim = begun()
    sim.clue()
    sim.whisper(sim.guessers[0], sim.slip)
    sim.whisper(sim.guessers[1], f"a {sim.slip}")
    sim.wait(31)
    yield sim, ["Ada", "hello"]
    yield begun().finish(), ["Ada", "hello"]
    yield begun(), ["Ada", "!end"]


def main():
    version = len(database.MIGRATIONS)
    if version <= stored_format.RELEASED:
        sys.exit(f"Version {version} is released and cannot change. Append to MIGRATIONS first.")
    folder = STORED / str(version)
    folder.mkdir(exist_ok=True)
    (folder / "fields.txt").write_text(stored_format.describe())
    for sim, last_move in games():
        sim.say(*last_move)
        sim.whisper("Zed", "!slip kept for later")
        sim.say("Zed", "!notify")
        dump = [*sim.db.iterdump(), f"PRAGMA user_version = {version};\n"]
        (folder / f"{sim.game.phase.value}.sql").write_text("\n".join(dump))
        (folder / f"{sim.game.phase.value}.json").write_text(json.dumps(sim.export()) + "\n")
        sim.close()


if __name__ == "__main__":
    main()
