-- Words that players have reported, or voted into a game. `votes` counts those who said yes.
CREATE TABLE IF NOT EXISTS reports (
    key TEXT NOT NULL UNIQUE,
    word TEXT NOT NULL,
    count INTEGER NOT NULL,
    votes INTEGER NOT NULL DEFAULT 0,
    last_at INTEGER NOT NULL
);
