-- +goose Up
ALTER TABLE games ADD COLUMN size TEXT NOT NULL DEFAULT ''; -- as 8x8x10, at a level that mixes sizes
ALTER TABLE games ADD COLUMN no_flags BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ADD COLUMN quick_restart BOOLEAN NOT NULL DEFAULT FALSE;

-- It holds all that the history is filtered and sorted by, so no search reads a record.
DROP INDEX games_history;
CREATE INDEX games_history ON games (player, level, mode, finished, id,
    size, quick_restart, outcome, no_flags, milliseconds, three_bv, solved, clicks);

DROP INDEX games_fastest;
CREATE INDEX games_fastest ON games (player, level, mode, size, milliseconds, finished)
    WHERE outcome = 'won' AND handicap = '' AND clicks <> 1;
CREATE INDEX games_fastest_no_flags ON games (player, level, mode, size, milliseconds, finished)
    WHERE outcome = 'won' AND handicap = '' AND clicks <> 1 AND no_flags;
CREATE INDEX games_speed ON games (player, level, mode, size, (solved * 1000000000 / milliseconds) DESC, finished)
    WHERE outcome = 'won' AND handicap = '' AND clicks <> 1 AND milliseconds <> 0;
CREATE INDEX games_efficiency ON games (player, level, mode, size, (solved * 1000000000 / clicks) DESC, finished)
    WHERE outcome = 'won' AND handicap = '' AND clicks <> 1 AND clicks <> 0;

ALTER TABLE tallies ADD COLUMN restarts BIGINT NOT NULL DEFAULT 0;
-- Each custom size has a tally too, with the size as its level. Its games are also in that of "custom".
ALTER TABLE tallies ADD COLUMN of_size BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX tallies_latest ON tallies (player, of_size, latest);

-- The new columns follow from each game's record, which SQL cannot read. The
-- server fills them in for these players as it starts.
ALTER TABLE players ADD COLUMN outdated BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE players SET outdated = TRUE WHERE id IN (SELECT player FROM games);
CREATE INDEX players_outdated ON players (id) WHERE outdated;
