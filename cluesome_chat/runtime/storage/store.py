"""Games, pockets and subscriptions in SQLite. It is the moderator's `Archive`."""

import json
import logging
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

from cluesome_chat.game import scoring
from cluesome_chat.game.ids import SeatId
from cluesome_chat.game.matching import key
from cluesome_chat.game.phases import Phase
from cluesome_chat.ids import PersonId
from cluesome_chat.match import Match, Player, PlayerStats
from cluesome_chat.runtime.storage import snapshots
from cluesome_chat.tables.transaction import Transaction

log = logging.getLogger(__name__)

_MESSAGES_REMEMBERED = 10_000


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def save(self, tx: Transaction, message: str = "") -> None:
        """All of the changes and the id of the message that made them, or else nothing."""
        db, changes_before = self._db, self._db.total_changes
        with db:
            if tx.after is not None and tx.after is not tx.before:
                same_game = tx.before is not None and tx.before.id == tx.after.id
                self._write(tx.before if same_game else None, tx.after)
            for person, slips in tx.pockets.items():
                db.execute("DELETE FROM pockets WHERE person = ?", [person])
                if slips:
                    db.execute("INSERT INTO pockets VALUES (?, ?)", [person, json.dumps(slips)])
            for person, mentioned_at in tx.subscriptions.items():
                row = [tx.table.name, person]
                db.execute("DELETE FROM subscriptions WHERE table_name = ? AND person = ?", row)
                if mentioned_at is not None:
                    db.execute("INSERT INTO subscriptions VALUES (?, ?, ?)", [*row, mentioned_at])
            if tx.forgotten:
                self._forget(tx.forgotten)
            if message and db.total_changes != changes_before:
                serial = db.execute("INSERT INTO handled VALUES (NULL, ?)", [message]).lastrowid
                db.execute(
                    "DELETE FROM handled WHERE serial = ? - ?", [serial, _MESSAGES_REMEMBERED]
                )
        if tx.forgotten:  # The old pages, with the name on them, are still in the log.
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def has_handled(self, message: str) -> bool:
        return self._any("handled WHERE message = ?", message)

    def running(self) -> list[Match]:
        """A game that cannot be read is set aside, so that its table is free for another."""
        ids = self._ids("state = 'running' ORDER BY serial")
        matches = list(self._load(ids))
        with self._db:
            for game in set(ids) - {match.id for match in matches}:
                self._db.execute("UPDATE games SET state = 'set aside' WHERE id = ?", [game])
        return matches

    def latest(self, table: str) -> Match | None:
        ids = self._ids("table_name = ? AND +state = 'over' ORDER BY serial DESC LIMIT 1", table)
        return next(self._load(ids), None)

    def every_game(self) -> Iterator[Match]:
        return self._load(self._ids("1 ORDER BY serial"))

    def last_played(self, table: str) -> Match | None:
        condition = "table_name = ? AND +state = 'over' AND clued ORDER BY serial DESC LIMIT 1"
        return next(self._load(self._ids(condition, table)), None)

    def pocket(self, person: PersonId) -> tuple[str, ...]:
        row = self._db.execute("SELECT json FROM pockets WHERE person = ?", [person]).fetchone()
        return tuple(json.loads(row[0])) if row else ()

    def subscribers(self, table: str) -> dict[PersonId, float]:
        query = "SELECT person, mentioned_at FROM subscriptions WHERE table_name = ?"
        return dict(self._db.execute(query, [table]))

    def has_played(self, player: Player) -> bool:
        return self._any("results WHERE history_key = ? AND played", player.history_key)

    def was_shown(self, table: str, slip: str) -> bool:
        return self._any("shown WHERE table_name = ? AND slip_key = ?", table, key(slip))

    def stats(self, table: str) -> list[PlayerStats]:
        # Beside max(), SQLite takes the bare columns from that row: here, the latest name.
        rows = self._db.execute(
            """SELECT max(rowid), person, name, verified, count(*), sum(won), sum(cluesomes)
               FROM results WHERE table_name = ? AND played AND finished
               GROUP BY history_key ORDER BY 6 DESC, 7 DESC, 5, name""",
            [table],
        )
        return [PlayerStats(Player(row[1], row[2], bool(row[3])), *row[4:]) for row in rows]

    def _write(self, before: Match | None, match: Match) -> None:
        self._db.executemany(
            """INSERT INTO pieces VALUES (?, ?, ?)
               ON CONFLICT (game, name) DO UPDATE SET json = excluded.json""",
            [(match.id, *piece) for piece in snapshots.changed_pieces(before, match)],
        )
        if before is None or match.game.over:
            self._db.execute(
                """INSERT INTO games VALUES (NULL, ?, ?, ?, ?)
                   ON CONFLICT (id) DO UPDATE SET state = excluded.state, clued = excluded.clued""",
                [
                    match.id,
                    match.table,
                    "over" if match.game.over else "running",
                    bool(match.game.clues),
                ],
            )
        if match.game.over:
            self._index(match)

    def _index(self, match: Match) -> None:
        """What is worked out here comes from the game alone, and is redone when that changes."""
        game, db = match.game, self._db
        finished = game.phase is Phase.FINISHED
        winners = scoring.winners(scoring.standings(game))
        cluesomes = Counter(
            c.giver for c in game.clues if scoring.outcome(game, c) is scoring.Outcome.CLUESOME
        )
        db.execute("DELETE FROM results WHERE game = ?", [match.id])
        for seat, player in enumerate(match.players):
            if player.id:
                who = player.id, player.history_key, player.name, player.verified
                played = bool(game.circle) and seat in game.players
                how = played, finished, seat in winners, cluesomes[SeatId(seat)]
                row = match.id, match.table, *who, *how
                db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        shown = [(match.table, key(s.text)) for s in game.slips if s.shown_in_round and finished]
        db.executemany("INSERT OR IGNORE INTO shown VALUES (?, ?)", shown)

    def _forget(self, person: Player) -> None:
        query = "SELECT game, person FROM results WHERE person = ? OR history_key = ?"
        seats = self._db.execute(query, [person.id, person.history_key]).fetchall()
        for match in self._load({game for game, _ in seats}):
            self._write(match, match.forgetting(person))
        ids = [[person.id], *([earlier_id] for _, earlier_id in seats)]
        for table in ("pockets", "subscriptions"):
            self._db.executemany(f"DELETE FROM {table} WHERE person = ?", ids)
        self._db.execute("DELETE FROM results WHERE history_key = ?", [person.history_key])

    def _load(self, ids: Iterable[str]) -> Iterator[Match]:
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
