-- Released migrations never change: add another.

CREATE TABLE players (
    -- Never reused, so a request in flight for a deleted player cannot land on a new one.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password TEXT NOT NULL,
    recovery BLOB NOT NULL,
    listed INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, expires);

-- A slot is best/<rules> or day/<date>.
CREATE TABLE games (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    slot TEXT NOT NULL,
    revision INTEGER NOT NULL,
    id TEXT NOT NULL,
    started INTEGER NOT NULL,
    score INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, slot)
) STRICT;
CREATE INDEX games_by_revision ON games (player, revision);

CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    score INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_score ON standings (day, score);
CREATE INDEX standings_listed ON standings (day, score) WHERE listed;

-- How many scores fall in each band of 256 points, so that a rank needs no count of the whole day.
CREATE TABLE bands (
    day TEXT NOT NULL,
    band INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (day, band)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER join_band AFTER INSERT ON standings BEGIN
    INSERT INTO bands VALUES (new.day, new.score / 256, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER leave_band AFTER DELETE ON standings BEGIN
    UPDATE bands SET players = players - 1 WHERE day = old.day AND band = old.score / 256;
END;
