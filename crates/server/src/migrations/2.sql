-- Version 1 kept only each best and each day's result. Its games have to be replayed to fill the
-- new columns, so schema.rs moves them over from games_1 and then drops it.
ALTER TABLE games RENAME TO games_1;

-- The sqlite3 shell leaves foreign keys off, so a player deleted there left these rows behind.
DELETE FROM games_1 WHERE player NOT IN (SELECT id FROM players);
DELETE FROM standings WHERE player NOT IN (SELECT id FROM players);
DELETE FROM tokens WHERE player NOT IN (SELECT id FROM players);

-- Every closed game and marker, and the open game of each slot.
CREATE TABLE games (
    key INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- These two are unsigned 64-bit numbers, stored with the same bits.
    fingerprint INTEGER NOT NULL,
    id INTEGER NOT NULL,
    -- day/<date> or new/<rules> while the game is open.
    open_slot TEXT,
    started INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    score INTEGER NOT NULL,
    top INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_fingerprint ON games (player, fingerprint);
CREATE UNIQUE INDEX open_games ON games (player, open_slot) WHERE open_slot IS NOT NULL;

-- Which closed game is best/<rules>, and which is the result of day/<date>. A closed game is
-- deleted only with its player, so `game` needs no foreign key, nor the index that one would need.
CREATE TABLE results (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

-- Apart from players, so that a name stays hidden if its account is deleted and made again.
CREATE TABLE hidden_names (name_key TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- One row, which the health check rewrites.
CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL) STRICT;
