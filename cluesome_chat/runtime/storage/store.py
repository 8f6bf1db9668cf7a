"""Games, pockets and subscriptions in SQLite. It is the conversation's `Archive`."""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

from cluesome_chat.chat.party import Party, Player, Record
from cluesome_chat.chat.scene import Scene
from cluesome_chat.game import scoring
from cluesome_chat.game.matching import key
from cluesome_chat.game.state import Phase
from cluesome_chat.runtime.storage import snapshots

log = logging.getLogger(__name__)

_MESSAGES_REMEMBERED = 10_000


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def save(self, scene: Scene, message: str = "") -> None:
        """All of a scene's changes and the id of the message that made them, or else nothing."""
        db, changes_before = self._db, self._db.total_changes
        with db:
            if scene.party is not None and scene.party is not scene.before:
                same_game = scene.before is not None and scene.before.id == scene.party.id
                self._write(scene.before if same_game else None, scene.party)
            for person, slips in scene.pockets.items():
                db.execute("DELETE FROM pockets WHERE person = ?", [person])
                if slips:
                    db.execute("INSERT INTO pockets VALUES (?, ?)", [person, json.dumps(slips)])
            for person, mentioned_at in scene.subscriptions.items():
                row = [scene.table.name, person]
                db.execute("DELETE FROM subscriptions WHERE table_name = ? AND person = ?", row)
                if mentioned_at is not None:
                    db.execute("INSERT INTO subscriptions VALUES (?, ?, ?)", [*row, mentioned_at])
            if scene.forgotten:
                self._forget(scene.forgotten)
            if message and db.total_changes != changes_before:
                serial = db.execute("INSERT INTO handled VALUES (NULL, ?)", [message]).lastrowid
                db.execute(
                    "DELETE FROM handled WHERE serial = ? - ?", [serial, _MESSAGES_REMEMBERED]
                )
        if scene.forgotten:  # The old pages, with the name on them, are still in the log.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def has_handled(self, message: str) -> bool:
        return self._any("handled WHERE message = ?", message)

    def running(self) -> list[Party]:
        """A game that cannot be read is set aside, so that its table is free for another."""
        ids = self._ids("state = 'running' ORDER BY serial")
        parties = list(self._load(ids))
        with self._db:
            for game in set(ids) - {party.id for party in parties}:
                self._db.execute("UPDATE games SET state = 'set aside' WHERE id = ?", [game])
        return parties

    def latest(self, table: str) -> Party | None:
        ids = self._ids("table_name = ? AND +state = 'over' ORDER BY serial DESC LIMIT 1", table)
        return next(self._load(ids), None)

    def every_game(self) -> Iterator[Party]:
        return self._load(self._ids("1 ORDER BY serial"))

    def last_played(self, table: str) -> Party | None:
        condition = "table_name = ? AND +state = 'over' AND clued ORDER BY serial DESC LIMIT 1"
        return next(self._load(self._ids(condition, table)), None)

    def pocket(self, person: str) -> tuple[str, ...]:
        row = self._db.execute("SELECT json FROM pockets WHERE person = ?", [person]).fetchone()
        return tuple(json.loads(row[0])) if row else ()

    def subscribers(self, table: str) -> dict[str, float]:
        query = "SELECT person, mentioned_at FROM subscriptions WHERE table_name = ?"
        return dict(self._db.execute(query, [table]))

    def has_played(self, player: Player) -> bool:
        return self._any("results WHERE history_key = ? AND played", player.history_key)

    def was_shown(self, table: str, slip: str) -> bool:
        return self._any("shown WHERE table_name = ? AND slip_key = ?", table, key(slip))

    def records(self, table: str) -> list[Record]:
        # Beside max(), SQLite takes the bare columns from that row: here, the latest name.
        rows = self._db.execute(
            """SELECT max(rowid), person, name, verified, count(*), sum(won), sum(cluesomes)
               FROM results WHERE table_name = ? AND played AND finished
               GROUP BY history_key ORDER BY 6 DESC, 7 DESC, 5, name""",
            [table],
        )
        return [Record(Player(row[1], row[2], bool(row[3])), *row[4:]) for row in rows]

    def _write(self, before: Party | None, party: Party) -> None:
        self._db.executemany(
            """INSERT INTO pieces VALUES (?, ?, ?)
               ON CONFLICT (game, name) DO UPDATE SET json = excluded.json""",
            [(party.id, *piece) for piece in snapshots.changed_pieces(before, party)],
        )
        if before is None or party.game.over:
            self._db.execute(
                """INSERT INTO games VALUES (NULL, ?, ?, ?, ?)
                   ON CONFLICT (id) DO UPDATE SET state = excluded.state, clued = excluded.clued""",
                [
                    party.id,
                    party.table,
                    "over" if party.game.over else "running",
                    bool(party.game.clues),
                ],
            )
        if party.game.over:
            self._index(party)

    def _index(self, party: Party) -> None:
        """What is worked out here comes from the game alone, and is redone when that changes."""
        game, db = party.game, self._db
        finished = game.phase is Phase.FINISHED
        winners = scoring.winners(scoring.standings(game))
        cluesomes = Counter(
            c.giver for c in game.clues if scoring.outcome(game, c) is scoring.Outcome.CLUESOME
        )
        db.execute("DELETE FROM results WHERE game = ?", [party.id])
        for seat, player in enumerate(party.players):
            if player.id:
                who = player.id, player.history_key, player.name, player.verified
                played = bool(game.circle) and seat in game.players
                how = played, finished, seat in winners, cluesomes[seat]
                row = party.id, party.table, *who, *how
                db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        shown = [(party.table, key(s.text)) for s in game.slips if s.shown_in_round and finished]
        db.executemany("INSERT OR IGNORE INTO shown VALUES (?, ?)", shown)

    def _forget(self, person: Player) -> None:
        query = "SELECT game, person FROM results WHERE person = ? OR history_key = ?"
        seats = self._db.execute(query, [person.id, person.history_key]).fetchall()
        for party in self._load({game for game, _ in seats}):
            self._write(party, party.forgetting(person))
        ids = [[person.id], *([earlier_id] for _, earlier_id in seats)]
        for table in ("pockets", "subscriptions"):
            self._db.executemany(f"DELETE FROM {table} WHERE person = ?", ids)
        self._db.execute("DELETE FROM results WHERE history_key = ?", [person.history_key])

    def _load(self, ids: Iterable[str]) -> Iterator[Party]:
        for game in ids:
            pieces = self._db.execute("SELECT name, json FROM pieces WHERE game = ?", [game])
            try:
                yield snapshots.assemble(dict(pieces))
            except snapshots.Unreadable:
                log.error("game %s cannot be read; it stays in the database, unused", game)

    def _ids(self, condition: str, *values: str) -> list[str]:
        return [
            row[0] for row in self._db.execute(f"SELECT id FROM games WHERE {condition}", values)
        ]

    def _any(self, rows: str, *values: str) -> bool:
        return self._db.execute(f"SELECT 1 FROM {rows} LIMIT 1", values).fetchone() is not None
