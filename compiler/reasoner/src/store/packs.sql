-- What format version 3 adds for long tables. A pack is some rows of one table, with the values that
-- its shapes need. It is written once, and never changed.
CREATE TABLE pack (id INTEGER PRIMARY KEY AUTOINCREMENT, block INTEGER NOT NULL) STRICT;
-- The rows from number `first` on. A row is its line and its values. The byte FF ends each of
-- those, and FE the row.
CREATE TABLE pack_rows (pack INTEGER, first INTEGER, rows BLOB NOT NULL, UNIQUE (pack, first)) STRICT;
-- A run of a column's sorted entries, of 8 bytes each: the hash of a value, then the number of a row.
CREATE TABLE pack_index (
    pack INTEGER,
    position INTEGER,
    last INTEGER,
    entries BLOB NOT NULL,
    UNIQUE (pack, position, last)
) STRICT;
-- Each row of a pack is a fact of this shape, unless it is omitted.
CREATE TABLE projection (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pack INTEGER NOT NULL,
    shape INTEGER NOT NULL,
    facts INTEGER NOT NULL,
    json TEXT NOT NULL,
    sample TEXT NOT NULL
) STRICT;
-- The rows whose fact was retracted, or is that of an earlier row.
CREATE TABLE omission (projection INTEGER, row INTEGER, PRIMARY KEY (projection, row)) STRICT, WITHOUT ROWID;
