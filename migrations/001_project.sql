-- The log (operation, change) is the truth; `record` is its present state. docs/development.md explains both.
-- Columns named `seq` number the rows of this file alone. Ids mean the same in every copy.

CREATE TABLE person (
    id   BLOB PRIMARY KEY,
    name TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE operation (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    id           BLOB NOT NULL UNIQUE,
    author       BLOB NOT NULL REFERENCES person (id),
    time_ms      INTEGER NOT NULL,
    label        TEXT NOT NULL,
    action       TEXT NOT NULL, -- edit, undo or redo
    reverts      BLOB,          -- the id of the operation that an undo or a redo compensates
    arrived_with INTEGER        -- on another file's operations, the seq of the merge that can take them out again
) STRICT;
CREATE INDEX operation_by_author ON operation (author, action, seq);
CREATE INDEX operation_by_reverts ON operation (reverts) WHERE reverts IS NOT NULL;

-- A removed record keeps its row, with live = 0, so that undo can bring it back.
CREATE TABLE record (
    seq    INTEGER PRIMARY KEY,
    id     BLOB NOT NULL UNIQUE,
    kind   TEXT NOT NULL,
    parent BLOB REFERENCES record (id) DEFERRABLE INITIALLY DEFERRED,
    live   INTEGER NOT NULL,
    json   TEXT NOT NULL
) STRICT;
CREATE INDEX record_by_kind ON record (kind) WHERE live;
CREATE INDEX record_by_parent ON record (parent) WHERE parent IS NOT NULL;

CREATE TABLE change (
    record     INTEGER NOT NULL REFERENCES record (seq),
    field      TEXT NOT NULL,
    operation  INTEGER NOT NULL REFERENCES operation (seq),
    value      TEXT NOT NULL, -- JSON
    supersedes BLOB NOT NULL, -- operation ids, 16 bytes each; no foreign key, since a log may lack ancestors
    PRIMARY KEY (record, field, operation)
) STRICT, WITHOUT ROWID;

-- Indexes `change` by operation, at one row a record instead of one a field.
CREATE TABLE touch (
    operation INTEGER NOT NULL REFERENCES operation (seq),
    record    INTEGER NOT NULL REFERENCES record (seq),
    PRIMARY KEY (operation, record)
) STRICT, WITHOUT ROWID;

-- Half-typed edits, outside the log until they are finished.
CREATE TABLE typing (
    person BLOB NOT NULL,
    record BLOB NOT NULL,
    kind   TEXT NOT NULL,
    before TEXT NOT NULL,
    after  TEXT NOT NULL,
    PRIMARY KEY (person, record)
) STRICT, WITHOUT ROWID;
