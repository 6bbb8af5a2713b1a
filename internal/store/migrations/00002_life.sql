-- +goose Up
-- Life's bulky data, stored once however many sessions and patterns hold it.
CREATE TABLE life_blobs (
    hash    TEXT PRIMARY KEY,
    size    BIGINT NOT NULL,
    created BIGINT NOT NULL, -- Unix seconds
    data    BYTEA NOT NULL
);

-- "My patterns", and the patterns behind share links.
CREATE TABLE life_patterns (
    id      TEXT PRIMARY KEY,
    player  TEXT NOT NULL,
    shared  BOOLEAN NOT NULL, -- anyone who knows the id may open it
    name    TEXT NOT NULL,
    caption TEXT NOT NULL,
    created BIGINT NOT NULL,  -- Unix milliseconds
    record  BYTEA NOT NULL
);
CREATE INDEX life_patterns_player ON life_patterns (player);

-- A blob lives for as long as a session or a pattern holds it.
CREATE TABLE life_holds (
    holder TEXT NOT NULL, -- a session's key, or a pattern's id
    hash   TEXT NOT NULL REFERENCES life_blobs (hash),
    since  BIGINT NOT NULL, -- Unix seconds
    PRIMARY KEY (holder, hash)
);
CREATE INDEX life_holds_hash ON life_holds (hash);
