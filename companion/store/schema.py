"""The journal's tables. A released script never changes: a later version adds one of its own."""

# Each brings a journal from one version to the next; the version is how many have been run.
MIGRATIONS = (
    """
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        setup TEXT NOT NULL,
        result TEXT NOT NULL
    );
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        entry TEXT NOT NULL
    );
    CREATE INDEX entries_by_game ON entries (game);
    CREATE TABLE memos (name TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE rolls (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, body TEXT NOT NULL);

    CREATE TABLE finishes (
        number INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best_serve INTEGER,
        PRIMARY KEY (number, seat)
    );
    CREATE INDEX finishes_by_date ON finishes (game, who, number);
    CREATE INDEX finishes_by_serve ON finishes (game, who, best_serve);
    CREATE TABLE careers (
        game TEXT NOT NULL,
        who TEXT NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (game, who)
    );
    CREATE TRIGGER finished AFTER INSERT ON finishes BEGIN
        INSERT INTO careers VALUES (new.game, new.who, 1, new.won, new.score)
        ON CONFLICT (game, who) DO UPDATE
        SET games = games + 1, wins = wins + new.won, total = total + new.score;
    END;
    CREATE TRIGGER reopened AFTER DELETE ON finishes BEGIN
        UPDATE careers SET games = games - 1, wins = wins - old.won, total = total - old.score
        WHERE game = old.game AND who = old.who;
    END;
    """,
    """
    ALTER TABLE games ADD checksum INTEGER;
    ALTER TABLE games ADD entries_checksum INTEGER;
    ALTER TABLE memos ADD checksum INTEGER;
    ALTER TABLE rolls ADD checksum INTEGER;
    ALTER TABLE finishes ADD checksum INTEGER;
    UPDATE games SET
        checksum = crc32(CAST(number || key || game || started || setup || result AS BLOB)),
        entries_checksum = crc32((
            SELECT CAST(group_concat(entry, '') AS BLOB)
            FROM (SELECT entry FROM entries WHERE entries.game = games.number ORDER BY id)
        ));
    UPDATE memos SET checksum = crc32(CAST(name || body AS BLOB));
    UPDATE rolls SET checksum = crc32(CAST(key || body AS BLOB));
    UPDATE finishes SET checksum = crc32(CAST(
        number || seat || game || who || player || score || won || ifnull(best_serve, '') AS BLOB
    ));
    """,
)
VERSION = len(MIGRATIONS)
