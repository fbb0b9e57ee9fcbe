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
