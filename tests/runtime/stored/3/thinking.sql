BEGIN TRANSACTION;
CREATE TABLE games (
        serial INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, table_name TEXT NOT NULL,
        state TEXT NOT NULL, clued INTEGER NOT NULL);
INSERT INTO "games" VALUES(1,'cd613e30d8f16adf','net/#room','running',0);
CREATE TABLE handled (serial INTEGER PRIMARY KEY, message TEXT UNIQUE NOT NULL);
CREATE TABLE house_slips_seen (
        table_name TEXT NOT NULL, slip TEXT NOT NULL, PRIMARY KEY (table_name, slip)) WITHOUT ROWID;
CREATE TABLE people (
        serial INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, history_key TEXT NOT NULL,
        json TEXT NOT NULL, UNIQUE (id, json));
CREATE TABLE pieces (
        game TEXT NOT NULL, name TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (game, name));
INSERT INTO "pieces" VALUES('cd613e30d8f16adf','players','[{"id":"net/Ada","name":"Ada","verified":true,"note":"","first_game":true},{"id":"net/Bo","name":"Bo","verified":true,"note":"","first_game":true},{"id":"net/Cy","name":"Cy","verified":true,"note":"","first_game":true},{"id":"net/Dot","name":"Dot","verified":true,"note":"","first_game":true},{"id":"net/Eve","name":"Eve","verified":true,"note":"","first_game":true}]');
INSERT INTO "pieces" VALUES('cd613e30d8f16adf','seats','[{"left":false,"kicked":false,"connected":true,"idle":false,"silent_clues":0,"ready":false,"postponed":false,"noted_pick":null,"noted_clue":"","told_where_to_answer":false},{"left":false,"kicked":false,"connected":true,"idle":false,"silent_clues":0,"ready":false,"postponed":false,"noted_pick":null,"noted_clue":"","told_where_to_answer":true},{"left":false,"kicked":false,"connected":true,"idle":false,"silent_clues":0,"ready":false,"postponed":false,"noted_pick":null,"noted_clue":"","told_where_to_answer":false},{"left":false,"kicked":false,"connected":true,"idle":false,"silent_clues":0,"ready":false,"postponed":false,"noted_pick":null,"noted_clue":"","told_where_to_answer":false},{"left":false,"kicked":false,"connected":true,"idle":false,"silent_clues":0,"ready":false,"postponed":false,"noted_pick":null,"noted_clue":"","told_where_to_answer":false}]');
INSERT INTO "pieces" VALUES('cd613e30d8f16adf','slips','[{"author":0,"text":"Ada apple","holder":4,"number":1,"shown_in_round":0},{"author":0,"text":"Ada bread","holder":2,"number":2,"shown_in_round":0},{"author":0,"text":"Ada cocoa","holder":3,"number":4,"shown_in_round":0},{"author":0,"text":"Ada dates","holder":1,"number":3,"shown_in_round":0},{"author":1,"text":"Bo apple","holder":4,"number":3,"shown_in_round":0},{"author":1,"text":"Bo bread","holder":3,"number":1,"shown_in_round":0},{"author":1,"text":"Bo cocoa","holder":0,"number":2,"shown_in_round":0},{"author":1,"text":"Bo dates","holder":2,"number":4,"shown_in_round":0},{"author":2,"text":"Cy apple","holder":4,"number":4,"shown_in_round":0},{"author":2,"text":"Cy bread","holder":3,"number":2,"shown_in_round":0},{"author":2,"text":"Cy cocoa","holder":1,"number":1,"shown_in_round":0},{"author":2,"text":"Cy dates","holder":0,"number":3,"shown_in_round":0},{"author":3,"text":"Dot apple","holder":0,"number":1,"shown_in_round":1},{"author":3,"text":"Dot bread","holder":1,"number":4,"shown_in_round":0},{"author":3,"text":"Dot cocoa","holder":4,"number":2,"shown_in_round":0},{"author":3,"text":"Dot dates","holder":2,"number":3,"shown_in_round":0},{"author":4,"text":"Eve apple","holder":1,"number":2,"shown_in_round":0},{"author":4,"text":"Eve bread","holder":2,"number":1,"shown_in_round":0},{"author":4,"text":"Eve cocoa","holder":3,"number":3,"shown_in_round":0},{"author":4,"text":"Eve dates","holder":0,"number":4,"shown_in_round":0}]');
INSERT INTO "pieces" VALUES('cd613e30d8f16adf','party','{"id":"cd613e30d8f16adf","table":"net/#room","rooms":["net/#room"],"started":1800000000.001,"game":{"settings":{"deal":"bot","reveal":"countdown","answer_seconds":30,"clue_seconds":120,"judge_seconds":15,"match":"exact","pace":"live","slow_seconds":86400,"half":"too_easy","max_clues":0,"rounds":1,"language":"en","deck":""},"seed":10499958131665514997,"active_at":1800000033.019,"warned_at":null,"phase":"thinking","clock":{"seconds":30,"ends_at":1800000063.018,"remind_at":null,"cut_short_at":null},"prompts":3,"seats":[],"seniority":[0,1,2,3,4],"host":0,"chosen_host":0,"circle":[0,4,2,1,3],"latecomers":[],"slips":[],"round":1,"last_round":0,"queue":[2,1,3],"turns_called":2,"turn":{"giver":4,"slip":0,"lines":[],"reminded":false,"running":{"giver":4,"slip":0,"text":"a hint","guessers":[1,2,3],"first_for_slip":true,"answers":[],"ruling":"","window":{"opened_at":1800000033.018,"closed_at":null,"revealed_at":null}},"papers":[],"onlookers":[],"onlookers_right":[],"clues_given":0,"skip_votes":[]},"clues":[],"question":[],"half_played":false,"paused":false,"held":false,"short":false,"silent_clues":0,"waiting_on_host_since":null,"named_as_slow":[],"deck_suggested":false},"players":[],"excused":[],"told_to_watch_room":false}');
INSERT INTO "pieces" VALUES('cd613e30d8f16adf','clue 0','{"giver":0,"slip":12,"text":"a hint","guessers":[1,2,4],"first_for_slip":true,"answers":[{"seat":1,"text":"Dot apple","bet":false,"exact":true,"accepted":false,"nearest":"","nearest_reading":""},{"seat":2,"text":"yurt","bet":false,"exact":false,"accepted":false,"nearest":"","nearest_reading":""},{"seat":4,"text":"yurt","bet":false,"exact":false,"accepted":false,"nearest":"","nearest_reading":""}],"ruling":"","window":{"opened_at":1800000030.013,"closed_at":1800000030.016,"revealed_at":1800000030.016}}');
CREATE TABLE pockets (person TEXT PRIMARY KEY, json TEXT NOT NULL);
INSERT INTO "pockets" VALUES('net/Zed','["kept for later"]');
CREATE TABLE "results" (
        game TEXT NOT NULL, table_name TEXT NOT NULL, person INTEGER NOT NULL,
        finished INTEGER NOT NULL, won INTEGER NOT NULL, cluesomes INTEGER NOT NULL, points INTEGER NOT NULL DEFAULT 0, month TEXT NOT NULL DEFAULT '');
CREATE TABLE shown (
        table_name TEXT NOT NULL, slip_key TEXT NOT NULL,
        PRIMARY KEY (table_name, slip_key)) WITHOUT ROWID;
CREATE TABLE subscriptions (
        table_name TEXT NOT NULL, person TEXT NOT NULL, mentioned_at REAL NOT NULL, seated INTEGER NOT NULL DEFAULT 1,
        PRIMARY KEY (table_name, person));
INSERT INTO "subscriptions" VALUES('net/#room','net/Zed',0.0,1);
CREATE TABLE totals (
        table_name TEXT NOT NULL, period TEXT NOT NULL, person INTEGER NOT NULL,
        points INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
        cluesomes INTEGER NOT NULL, latest INTEGER NOT NULL,
        PRIMARY KEY (table_name, period, person)) WITHOUT ROWID;
CREATE INDEX games_by_table ON games (table_name);
CREATE INDEX games_by_state ON games (state);
CREATE INDEX people_by_history ON people (history_key);
CREATE INDEX results_by_game ON results (game);
CREATE INDEX results_by_person ON results (person);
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
    END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('people',0);
COMMIT;
PRAGMA user_version = 3;
