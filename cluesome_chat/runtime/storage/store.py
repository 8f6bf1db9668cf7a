"""Games, pockets and subscriptions in SQLite. It is the moderator's `Archive`."""

import json
import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from cluesome_chat.game import scoring
from cluesome_chat.game.matching import key
from cluesome_chat.ids import PersonId
from cluesome_chat.match import ANONYMOUS, Match, Period, Player, PlayerStats, Subscription
from cluesome_chat.runtime.storage import snapshots
from cluesome_chat.tables.deck import DeckDraws
from cluesome_chat.tables.transaction import Transaction

log = logging.getLogger(__name__)

_MESSAGES_REMEMBERED = 10_000


class Store:
    def __init__(
        self, db: sqlite3.Connection, results_changed: Callable[[str | None], None] = lambda _: None
    ) -> None:
        """`results_changed` is called after a commit, with a table's name or None for all."""
        self._db = db
        self._results_changed = results_changed
        self.unreadable: set[str] = set()  # The ids of games that failed to load.
        # Kept by table, since reading a very long game would hold up every other table.
        self._last_played: dict[str, Match | None] = {}
        self._log_holds_the_forgotten = False

    def save(self, tx: Transaction, message: str = "") -> None:
        """Commit a transaction's changes atomically, with the id of the message that made them."""
        db, changes_before = self._db, self._db.total_changes
        with db:
            if tx.after is not None and tx.after is not tx.before:
                same_game = tx.before is not None and tx.before.id == tx.after.id
                self._write(tx.before if same_game else None, tx.after)
            for person, slips in tx.pockets.items():
                db.execute("DELETE FROM pockets WHERE person = ?", [person])
                if slips:
                    db.execute("INSERT INTO pockets VALUES (?, ?)", [person, json.dumps(slips)])
            for person, wish in tx.subscriptions.items():
                row = [tx.table.name, person]
                db.execute("DELETE FROM subscriptions WHERE table_name = ? AND person = ?", row)
                if wish is not None:
                    insert = "INSERT INTO subscriptions VALUES (?, ?, ?, ?)"
                    db.execute(insert, [*row, wish.mentioned_at, wish.seated])
            self._note_house_slips(tx.table.name, tx.deck)
            erased_a_name = tx.forgotten is not None and self._forget(tx.forgotten)
            if message and db.total_changes != changes_before:
                serial = db.execute("INSERT INTO handled VALUES (NULL, ?)", [message]).lastrowid
                db.execute(
                    "DELETE FROM handled WHERE serial = ? - ?", [serial, _MESSAGES_REMEMBERED]
                )
        if tx.after is not None and tx.after.game.over and tx.after.game.clues:
            self._last_played[tx.after.table] = tx.after
            if tx.after is not tx.before:
                self._results_changed(tx.after.table)
        elif (
            tx.after and (last := self._last_played.get(tx.after.table)) and last.id == tx.after.id
        ):
            del self._last_played[last.table]  # It has been given another round.
        if tx.forgotten:
            self._log_holds_the_forgotten = True
            for table, match in self._last_played.items():
                self._last_played[table] = match and match.forgetting(tx.forgotten)
        if self._log_holds_the_forgotten:
            self._log_holds_the_forgotten = not self._empty_the_log()
        if erased_a_name:
            self._results_changed(None)

    def has_handled(self, message: str) -> bool:
        return self._any("handled WHERE message = ?", message)

    def running(self) -> list[Match]:
        """Load the running games. An unreadable one is set aside, which frees its table."""
        ids = list(self._ids("state = 'running' ORDER BY serial"))
        matches = list(self._load(ids))
        with self._db:
            for game in set(ids) - {match.id for match in matches}:
                self._db.execute("UPDATE games SET state = 'set aside' WHERE id = ?", [game])
        return matches

    def last_played(self, table: str) -> Match | None:
        if table not in self._last_played:
            condition = "table_name = ? AND +state = 'over' AND clued ORDER BY serial DESC LIMIT 1"
            self._last_played[table] = next(self._load(list(self._ids(condition, table))), None)
        return self._last_played[table]

    def every_game(self) -> Iterator[Match]:
        return self._load(self._ids("1 ORDER BY serial"))

    def tables(self) -> list[str]:
        query = "SELECT table_name FROM games GROUP BY table_name ORDER BY min(serial)"
        return [table for (table,) in self._db.execute(query)]

    def newest_first(self, table: str) -> Iterator[Match]:
        return self._load(self._ids("table_name = ? ORDER BY serial DESC", table))

    def pocket(self, person: PersonId) -> tuple[str, ...]:
        query = "SELECT CAST(json AS BLOB) FROM pockets WHERE person = ?"  # As in `read_pieces`.
        row = self._db.execute(query, [person]).fetchone()
        return tuple(json.loads(row[0])) if row else ()

    def subscribers(self, table: str) -> dict[PersonId, Subscription]:
        query = "SELECT person, seated, mentioned_at FROM subscriptions WHERE table_name = ?"
        return {person: Subscription(*row) for person, *row in self._db.execute(query, [table])}

    def house_slips_seen(self, table: str) -> set[str]:
        query = "SELECT slip FROM house_slips_seen WHERE table_name = ?"
        return {slip for (slip,) in self._db.execute(query, [table])}

    def has_played(self, player: Player) -> bool:
        return self._any(
            "people JOIN results ON person = serial WHERE history_key = ?", player.history_key
        )

    def was_shown(self, table: str, slip: str) -> bool:
        return self._any("shown WHERE table_name = ? AND slip_key = ?", table, key(slip))

    def stats(self, table: str, period: Period, now: float) -> list[PlayerStats]:
        # Beside max(), SQLite takes the bare columns from that row: here, the latest name.
        rows = self._db.execute(
            """SELECT max(latest), json, sum(points), sum(games), sum(wins), sum(cluesomes)
               FROM totals JOIN people ON serial = person
               WHERE table_name = ? AND period = ? AND games GROUP BY history_key
               ORDER BY sum(points) DESC, sum(wins) DESC, sum(games), history_key""",
            [table, period_key(period, now)],
        )
        ranks: dict[int, int] = {}  # By points.
        records = []
        for place, (_, player, points, *totals) in enumerate(rows, 1):
            rank = ranks.setdefault(points, place)
            records.append(PlayerStats(snapshots.load_player(player), rank, points, *totals))
        return records

    def _write(self, before: Match | None, match: Match) -> None:
        if match.came_to_nothing:
            self._db.execute("DELETE FROM pieces WHERE game = ?", [match.id])
            self._db.execute("DELETE FROM games WHERE id = ?", [match.id])
            return
        if before and before.game.over and not match.game.over:  # It has been given another round.
            self._db.execute("DELETE FROM results WHERE game = ?", [match.id])
            before = None
        pieces = dict(snapshots.changed_pieces(before, match))
        if match.game.over:
            serials = [self._serial(player) for player in match.players]
            pieces["players"] = snapshots.dump(serials)
            self._index(match, serials)
        self._db.executemany(
            """INSERT INTO pieces VALUES (?, ?, ?)
               ON CONFLICT (game, name) DO UPDATE SET json = excluded.json""",
            [(match.id, *piece) for piece in pieces.items()],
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

    def _note_house_slips(self, table: str, draws: DeckDraws) -> None:
        for slip in draws.spent:
            delete = "DELETE FROM house_slips_seen WHERE table_name = ? AND slip = ?"
            self._db.execute(delete, [table, slip])
        for slip in draws.drawn:
            self._db.execute("INSERT OR IGNORE INTO house_slips_seen VALUES (?, ?)", [table, slip])

    def _serial(self, player: Player) -> int | None:
        """The player's row in `people`, which is added if need be. The forgotten have none."""
        if player == ANONYMOUS:
            return None
        stored = snapshots.dump(player)
        query = "SELECT serial FROM people WHERE id = ? AND json = ?"
        if known := self._db.execute(query, [player.id, stored]).fetchone():
            return int(known[0])
        row = player.id, player.history_key, stored
        return self._db.execute("INSERT INTO people VALUES (NULL, ?, ?, ?)", row).lastrowid

    def _person(self, serial: int | None) -> Player:
        query = "SELECT CAST(json AS BLOB) FROM people WHERE serial = ?"
        row = self._db.execute(query, [serial]).fetchone()
        return snapshots.load_player(row[0]) if row else ANONYMOUS

    def _index(self, match: Match, serials: list[int | None]) -> None:
        """Stores an ended game's results and shown slips. An appeal replaces the results."""
        game, db = match.game, self._db
        finished = game.counts_for_stats
        scores = scoring.standings(game)
        winners = scoring.winners(scores)
        month = period_key("month", game.active_at)
        cluesomes = Counter(
            c.giver for c in game.clues if scoring.outcome(game, c) is scoring.Outcome.CLUESOME
        )
        db.execute("DELETE FROM results WHERE game = ?", [match.id])
        for seat in game.players if game.circle else ():
            if match.players[seat].id:
                how = finished, seat in winners, cluesomes[seat], scores[seat], month
                row = match.id, match.table, serials[seat], *how
                db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        shown = [(match.table, key(s.text)) for s in game.slips if s.shown_in_round and finished]
        db.executemany("INSERT OR IGNORE INTO shown VALUES (?, ?)", shown)

    def _forget(self, person: Player) -> bool:
        """Erase a person's data, and return whether any stored game had their name."""
        theirs = """people WHERE id = :id OR history_key = :history_key
                    OR (id = '' AND json_extract(json, '$.name') = :name)"""
        values = {"id": person.id, "history_key": person.history_key, "name": person.name}
        for table in ("pockets", "subscriptions"):
            condition = f"person = :id OR person IN (SELECT id FROM {theirs})"
            self._db.execute(f"DELETE FROM {table} WHERE {condition}", values)
        return self._db.execute(f"DELETE FROM {theirs}", values).rowcount > 0

    def _empty_the_log(self) -> bool:
        """Truncate the WAL, which keeps erased data. Return False at once if that is blocked."""
        (patience,) = self._db.execute("PRAGMA busy_timeout").fetchone()
        self._db.execute("PRAGMA busy_timeout = 0")
        try:
            busy, *_ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.OperationalError:  # The disk is full, but the move itself is stored.
            return False
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {patience}")
        return not busy

    def _load(self, ids: Iterable[str]) -> Iterator[Match]:
        for game in ids:
            try:
                yield snapshots.assemble(snapshots.read_pieces(self._db, game), self._person)
            except snapshots.Unreadable:
                self.unreadable.add(game)
                log.error("game %s cannot be read; it stays in the database, unused", game)

    def _ids(self, condition: str, *values: str) -> Iterator[str]:
        rows = self._db.execute(f"SELECT id FROM games WHERE {condition}", values)
        return (game for (game,) in rows)

    def _any(self, rows: str, *values: str) -> bool:
        return self._db.execute(f"SELECT 1 FROM {rows} LIMIT 1", values).fetchone() is not None


def period_key(period: Period, when: float) -> str:
    """As in the `totals` table: "2026-12", "2026", or empty for all time."""
    return time.strftime({"month": "%Y-%m", "year": "%Y", "all": ""}[period], time.gmtime(when))
