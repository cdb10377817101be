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
)
VERSION = len(MIGRATIONS)
