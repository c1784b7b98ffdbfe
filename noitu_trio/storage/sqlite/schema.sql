-- The events of each room that has not ended.
CREATE TABLE IF NOT EXISTS journal (
    room INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    event BLOB NOT NULL,
    PRIMARY KEY (room, seq)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS shelved (
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    rank INTEGER NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (shelf, key)
);
CREATE INDEX IF NOT EXISTS shelved_in_order ON shelved (shelf, rank, key);

-- Kept by the triggers, since counting rows reads them all.
CREATE TABLE IF NOT EXISTS shelves (name TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS shelf_grew AFTER INSERT ON shelved BEGIN
    INSERT INTO shelves VALUES (new.shelf, 1) ON CONFLICT (name) DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER IF NOT EXISTS shelf_shrank AFTER DELETE ON shelved BEGIN
    UPDATE shelves SET size = size - 1 WHERE name = old.shelf;
    DELETE FROM shelves WHERE name = old.shelf AND size = 0;
END;
