-- +goose Up
-- A player lasts as long as their session. Once it has gone, their rows are swept.
CREATE TABLE players (
    id       TEXT PRIMARY KEY,
    session  TEXT REFERENCES sessions (key) ON DELETE SET NULL,
    created  BIGINT NOT NULL, -- Unix seconds
    nickname TEXT NOT NULL
);
CREATE INDEX players_session ON players (session);

-- Minesweeper games that were won, lost or abandoned.
CREATE TABLE games (
    replay       TEXT PRIMARY KEY, -- the secret in the game's link
    player       TEXT NOT NULL REFERENCES players (id),
    id           TEXT NOT NULL,    -- the game's own, which it keeps on any server
    finished     BIGINT NOT NULL,  -- Unix milliseconds
    level        TEXT NOT NULL,
    mode         TEXT NOT NULL,
    day          TEXT NOT NULL,    -- of a daily board, or empty
    outcome      TEXT NOT NULL,    -- won, lost or abandoned
    handicap     TEXT NOT NULL,    -- why it is not a record, or empty
    milliseconds BIGINT NOT NULL,
    three_bv     BIGINT NOT NULL,
    solved       BIGINT NOT NULL,
    clicks       BIGINT NOT NULL,
    record       BYTEA NOT NULL
);
CREATE UNIQUE INDEX games_once ON games (player, finished, id);
CREATE INDEX games_history ON games (player, level, mode, finished, id);
CREATE INDEX games_fastest ON games (player, level, mode, milliseconds, finished) WHERE outcome = 'won' AND handicap = '';
CREATE INDEX games_progress ON games (player, level, mode, finished) WHERE outcome = 'won' AND handicap = '';

-- Running totals, so that the records page never counts games.
CREATE TABLE tallies (
    player      TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    level       TEXT NOT NULL,
    mode        TEXT NOT NULL,
    games       BIGINT NOT NULL,
    counted     BIGINT NOT NULL, -- the games with no handicap; the next three are of those
    won         BIGINT NOT NULL,
    streak      BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    latest      BIGINT NOT NULL, -- Unix milliseconds
    PRIMARY KEY (player, level, mode)
);

CREATE TABLE daily_boards (
    day    TEXT PRIMARY KEY, -- 2006-01-02
    record BYTEA NOT NULL
);

-- First attempts at a daily board that were played on this server.
CREATE TABLE daily_entries (
    day          TEXT NOT NULL,
    player       TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    replay       TEXT NOT NULL UNIQUE,
    won          BOOLEAN NOT NULL,
    milliseconds BIGINT NOT NULL,
    finished     BIGINT NOT NULL,  -- Unix milliseconds
    removed      BOOLEAN NOT NULL, -- by the host; the row stays, so there is no second attempt
    PRIMARY KEY (player, day)
);
CREATE INDEX daily_entries_ranking ON daily_entries (day, removed, won, milliseconds, finished);

-- One-time links that hand a session to another device.
CREATE TABLE device_links (
    player  TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    key     TEXT NOT NULL UNIQUE, -- a hash of the link's code
    expires BIGINT NOT NULL,      -- Unix seconds
    sealed  BYTEA NOT NULL        -- the session's token, which only the code unlocks
);
