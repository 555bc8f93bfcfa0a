-- On another file's change, the seq of the merge that brought it. An operation can arrive in parts, since a
-- packet holds only some of the records that it touched.
ALTER TABLE change ADD COLUMN arrived_with INTEGER;

-- 1 where the record's changes disagree; 2 where it was removed, but stays for the records that rest on it.
ALTER TABLE record ADD COLUMN conflict INTEGER NOT NULL DEFAULT 0;
CREATE INDEX record_by_conflict ON record (conflict) WHERE conflict > 0;

-- Changes that left the log when a merge was undone, kept so that it can be redone.
CREATE TABLE withdrawn (
    undo         INTEGER NOT NULL REFERENCES operation (seq),
    record       INTEGER NOT NULL REFERENCES record (seq),
    field        TEXT NOT NULL,
    operation    INTEGER NOT NULL REFERENCES operation (seq),
    value        TEXT NOT NULL,
    supersedes   BLOB NOT NULL,
    arrived_with INTEGER,
    PRIMARY KEY (undo, record, field, operation)
) STRICT, WITHOUT ROWID;
