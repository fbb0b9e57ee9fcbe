-- Which closed game is each day's result. A closed game is deleted only with its player, so `game`
-- needs no foreign key, nor the index that one would need.
CREATE TABLE day_results (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, day)
) STRICT, WITHOUT ROWID;

-- The other rows only pointed at each best, which stays among the games. The sqlite3 shell leaves
-- foreign keys off, so a player deleted there left rows behind.
INSERT INTO day_results SELECT player, substr(name, length('day/') + 1), game FROM results
WHERE name LIKE 'day/%' AND player IN (SELECT id FROM players);
DROP TABLE results;

ALTER TABLE players DROP COLUMN revision;

-- The id that devices know an account by. `id` would be used again after a backup was restored.
ALTER TABLE players ADD COLUMN account_id TEXT NOT NULL DEFAULT '';
UPDATE players SET account_id = lower(hex(randomblob(16)));

-- Practice games and progress, which only the app reads.
CREATE TABLE entries (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    fingerprint INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (player, fingerprint, bytes)
) STRICT;

-- `listed` is false while the name is hidden. This is the player's own choice.
ALTER TABLE players ADD COLUMN wants_listing INTEGER NOT NULL DEFAULT 0;
UPDATE players SET wants_listing = listed;

CREATE TABLE reports (
    reported INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    reporter INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (reported, reporter)
) STRICT, WITHOUT ROWID;
CREATE INDEX reports_by_reporter ON reports (reporter);
