-- The events of each room that has not ended.
CREATE TABLE IF NOT EXISTS journal (
    room INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    event BLOB NOT NULL,
    PRIMARY KEY (room, seq)
) WITHOUT ROWID;
