-- Finished games. `events` is a JSON array, compressed with zlib.
CREATE TABLE IF NOT EXISTS games (
    id TEXT NOT NULL UNIQUE,
    ended_at INTEGER NOT NULL,
    events BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_age ON games (ended_at);
