-- +goose Up
CREATE TABLE sessions (
    key     TEXT PRIMARY KEY, -- a hash of the cookie's token
    version BIGINT NOT NULL,  -- counts commits, for compare-and-swap
    expires BIGINT NOT NULL,  -- Unix seconds
    data    BYTEA NOT NULL
);

-- The health check writes here, to learn whether writing works.
CREATE TABLE health (
    id     BIGINT PRIMARY KEY,
    checks BIGINT NOT NULL
);
