-- +goose Up
-- Times are Unix milliseconds. A race outlasts its maker, since others have played it.
CREATE TABLE races (
    id         TEXT PRIMARY KEY, -- the secret in the race's link
    maker      TEXT REFERENCES players (id) ON DELETE SET NULL,
    maker_seen BIGINT NOT NULL,  -- when the maker last had the lobby open
    made       BIGINT NOT NULL,
    together   BOOLEAN NOT NULL,
    starts     BIGINT NOT NULL,  -- the common start, or 0
    closes     BIGINT NOT NULL,
    rematch_of TEXT UNIQUE,      -- another race's id, or NULL
    mines      TEXT NOT NULL,    -- a hash of the layout
    to_clear   BIGINT NOT NULL,  -- safe cells that the start leaves covered
    board      BYTEA NOT NULL    -- a game with no move made
);
CREATE INDEX races_maker ON races (maker);

-- A player's place in a race. The game itself is in their session, and then in games.
CREATE TABLE racers (
    race         TEXT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    player       TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    id           TEXT NOT NULL,    -- names the racer in forms, and their game
    number       BIGINT NOT NULL,  -- in the order of joining, from 1
    nickname     TEXT NOT NULL,
    joined       BIGINT NOT NULL,
    removed      BOOLEAN NOT NULL, -- by the maker; the row stays, so there is no second attempt
    challenger   BOOLEAN NOT NULL, -- their result is the earlier game that the race was made from
    outcome      TEXT NOT NULL,    -- won, lost or empty
    handicap     TEXT NOT NULL,    -- of that earlier game, or empty
    cleared      BIGINT NOT NULL,  -- of to_clear
    milliseconds BIGINT NOT NULL,
    replay       TEXT NOT NULL,    -- empty until the game is stored
    PRIMARY KEY (race, player)
);
CREATE INDEX racers_player ON racers (player, joined);
