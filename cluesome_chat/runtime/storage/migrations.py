"""The tables of games.db, as the scripts that have made and changed them."""

import functools
import json
import sqlite3

from cluesome_chat.game import scoring
from cluesome_chat.game.matching import key
from cluesome_chat.match import ANONYMOUS
from cluesome_chat.runtime.storage import old_games, snapshots

# Script N takes version N to N + 1, snapshots included. A released script never changes.
MIGRATIONS = [
    """
    CREATE TABLE games (
        serial INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, table_name TEXT NOT NULL,
        state TEXT NOT NULL, clued INTEGER NOT NULL);
    CREATE INDEX games_by_table ON games (table_name);
    CREATE INDEX games_by_state ON games (state);
    CREATE TABLE pieces (
        game TEXT NOT NULL, name TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (game, name));
    CREATE TABLE results (
        game TEXT NOT NULL, table_name TEXT NOT NULL, person TEXT NOT NULL,
        history_key TEXT NOT NULL, name TEXT NOT NULL, verified INTEGER NOT NULL,
        played INTEGER NOT NULL, finished INTEGER NOT NULL, won INTEGER NOT NULL,
        cluesomes INTEGER NOT NULL);
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_table ON results (table_name);
    CREATE INDEX results_by_history ON results (history_key);
    CREATE TABLE shown (
        table_name TEXT NOT NULL, slip_key TEXT NOT NULL,
        PRIMARY KEY (table_name, slip_key)) WITHOUT ROWID;
    CREATE TABLE pockets (person TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE subscriptions (
        table_name TEXT NOT NULL, person TEXT NOT NULL, mentioned_at REAL NOT NULL,
        PRIMARY KEY (table_name, person));
    CREATE TABLE handled (serial INTEGER PRIMARY KEY, message TEXT UNIQUE NOT NULL);
    """,
    """
    -- A game that is over refers to its players by serial, so forgetting one rewrites no game.
    CREATE TABLE people (
        serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, history_key TEXT NOT NULL,
        json TEXT NOT NULL, UNIQUE (id, json));
    CREATE INDEX people_by_history ON people (history_key);
    CREATE TABLE seated AS
        SELECT game, seat.key AS seat, seat.value AS json, json_extract(seat.value, '$.id') AS id
        FROM pieces, json_each(CASE WHEN json_valid(pieces.json) THEN pieces.json END) AS seat
        WHERE name = 'players' AND seat.type = 'object'
            AND game IN (SELECT id FROM games WHERE state = 'over');
    CREATE INDEX seated_by_game ON seated (game, id);
    INSERT OR IGNORE INTO people (id, history_key, json)
        SELECT id, history_key, json FROM results JOIN seated USING (game) WHERE id = person;
    -- A seat that its player left for another has a name and no id.
    INSERT OR IGNORE INTO people (id, history_key, json)
        SELECT id, '', json FROM seated
        WHERE id = '' AND json_extract(json, '$.name') != '(forgotten)';
    UPDATE pieces SET json = (
        SELECT json_group_array(serial) FROM (
            SELECT serial FROM seated LEFT JOIN people USING (id, json)
            WHERE seated.game = pieces.game ORDER BY seat))
        WHERE name = 'players' AND game IN (SELECT game FROM seated);
    CREATE TABLE outcomes (
        game TEXT NOT NULL, table_name TEXT NOT NULL, person INTEGER NOT NULL,
        finished INTEGER NOT NULL, won INTEGER NOT NULL, cluesomes INTEGER NOT NULL);
    INSERT INTO outcomes
        SELECT game, table_name, serial, finished, won, cluesomes
        FROM results JOIN seated USING (game) JOIN people USING (id, json)
        WHERE id = person AND id != '' AND played GROUP BY results.rowid ORDER BY results.rowid;
    DROP TABLE seated;
    DROP TABLE results;
    ALTER TABLE outcomes RENAME TO results;
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_person ON results (person);

    -- The sums of finished games' results. `latest` is the rowid of the last one added.
    CREATE TABLE totals (
        table_name TEXT NOT NULL, person INTEGER NOT NULL, games INTEGER NOT NULL,
        wins INTEGER NOT NULL, cluesomes INTEGER NOT NULL, latest INTEGER NOT NULL,
        PRIMARY KEY (table_name, person)) WITHOUT ROWID;
    INSERT INTO totals
        SELECT table_name, person, count(*), sum(won), sum(cluesomes), max(rowid)
        FROM results WHERE finished GROUP BY table_name, person;
    CREATE TRIGGER result_added AFTER INSERT ON results WHEN new.finished BEGIN
        INSERT OR IGNORE INTO totals VALUES (new.table_name, new.person, 0, 0, 0, 0);
        UPDATE totals SET games = games + 1, wins = wins + new.won,
            cluesomes = cluesomes + new.cluesomes, latest = new.rowid
        WHERE table_name = new.table_name AND person = new.person;
    END;
    CREATE TRIGGER result_removed AFTER DELETE ON results WHEN old.finished BEGIN
        UPDATE totals SET games = games - 1, wins = wins - old.won,
            cluesomes = cluesomes - old.cluesomes
        WHERE table_name = old.table_name AND person = old.person;
    END;

    ALTER TABLE subscriptions ADD COLUMN seated INTEGER NOT NULL DEFAULT 1;
    CREATE TABLE house_slips_seen (
        table_name TEXT NOT NULL, slip TEXT NOT NULL, PRIMARY KEY (table_name, slip)) WITHOUT ROWID;

    -- The lines of a clue that is being typed are objects.
    UPDATE pieces SET json = json_set(json, '$.game.turn.lines', json((
        SELECT json_group_array(json_object('text', line.value))
        FROM json_each(pieces.json, '$.game.turn.lines') AS line)))
        WHERE name = 'party' AND CASE WHEN json_valid(json)
            THEN json_array_length(json, '$.game.turn.lines') END;

    -- Matching ignores more than it did, so the slips that were shown are keyed afresh.
    INSERT OR IGNORE INTO shown
        SELECT table_name, slip_key(json_extract(slip.value, '$.text'))
        FROM games JOIN pieces ON game = games.id AND name = 'slips',
            json_each(CASE WHEN json_valid(pieces.json) THEN pieces.json END) AS slip
        WHERE games.id IN (SELECT game FROM results WHERE finished)
            AND CASE WHEN slip.type = 'object'
                THEN json_extract(slip.value, '$.shown_in_round') END;
    """,
    """
    -- A running clue's answers are papers, and a game has one clock.
    UPDATE pieces SET json = coalesce(piece_for_version_3(name, CAST(json AS BLOB)), json)
        WHERE name = 'party' OR name LIKE 'clue %';

    -- Results gain their points, and the month in which the game ended, as in '2026-12'.
    ALTER TABLE results ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE results ADD COLUMN month TEXT NOT NULL DEFAULT '';
    UPDATE results SET points = stored_points(game, person), month = coalesce((
        SELECT strftime('%Y-%m', json_extract(json, '$.game.active_at'), 'unixepoch') FROM pieces
        WHERE pieces.game = results.game AND name = 'party' AND json_valid(json)), '');

    -- Totals are kept for each period: a month, a year, and '' for all time.
    DROP TRIGGER result_added;
    DROP TRIGGER result_removed;
    DROP TABLE totals;
    CREATE TABLE totals (
        table_name TEXT NOT NULL, period TEXT NOT NULL, person INTEGER NOT NULL,
        points INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
        cluesomes INTEGER NOT NULL, latest INTEGER NOT NULL,
        PRIMARY KEY (table_name, period, person)) WITHOUT ROWID;
    INSERT INTO totals
        SELECT table_name, substr(month, 1, length), person, sum(points), count(*), sum(won),
            sum(cluesomes), max(results.rowid)
        FROM results, (SELECT 0 AS length UNION SELECT 4 UNION SELECT 7)
        WHERE finished AND length <= length(month) GROUP BY 1, 2, 3;
    CREATE TRIGGER result_added AFTER INSERT ON results WHEN new.finished BEGIN
        INSERT OR IGNORE INTO totals
            SELECT new.table_name, column1, new.person, 0, 0, 0, 0, 0
            FROM (VALUES (''), (substr(new.month, 1, 4)), (new.month));
        UPDATE totals SET points = points + new.points, games = games + 1, wins = wins + new.won,
            cluesomes = cluesomes + new.cluesomes, latest = new.rowid
        WHERE table_name = new.table_name AND person = new.person
            AND period IN ('', substr(new.month, 1, 4), new.month);
    END;
    CREATE TRIGGER result_removed AFTER DELETE ON results WHEN old.finished BEGIN
        UPDATE totals SET points = points - old.points, games = games - 1, wins = wins - old.won,
            cluesomes = cluesomes - old.cluesomes
        WHERE table_name = old.table_name AND person = old.person
            AND period IN ('', substr(old.month, 1, 4), old.month);
    END
    """,
]


def add_functions(db: sqlite3.Connection) -> None:
    """The functions that the scripts call."""

    @functools.lru_cache(maxsize=1)  # A game's results are next to each other.
    def scores_by_person(game: str) -> dict[int | None, int]:
        pieces = snapshots.read_pieces(db, game)
        try:
            match = snapshots.assemble(pieces, lambda _: ANONYMOUS)
        except snapshots.Unreadable:
            return {}
        serials = json.loads(pieces["players"])
        return {serials[seat]: score for seat, score in scoring.standings(match.game).items()}

    db.create_function("slip_key", 1, key)
    db.create_function("piece_for_version_3", 2, old_games.piece_for_version_3)
    db.create_function("stored_points", 2, lambda game, who: scores_by_person(game).get(who, 0))
