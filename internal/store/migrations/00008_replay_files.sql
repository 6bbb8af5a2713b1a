-- +goose Up
-- A game from a replay file is known by its id alone, since its file may have no date.
CREATE INDEX games_from_files ON games (player, id) WHERE mode = 'imported';

-- Where the mouse went in such a game. Only its review and a download read this.
CREATE TABLE mouse_paths (
    replay TEXT PRIMARY KEY REFERENCES games (replay) ON DELETE CASCADE,
    record BYTEA NOT NULL
);
