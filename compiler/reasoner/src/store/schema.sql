-- Format version 1. A block's source and lexicon are kept for the record; loading reads neither.
CREATE TABLE block (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    added TEXT NOT NULL,
    statements INTEGER NOT NULL
) STRICT;
CREATE TABLE source (block INTEGER PRIMARY KEY, text TEXT NOT NULL, lexicon TEXT NOT NULL) STRICT;

-- What is always loaded: rules, lexicons, Datalog, and statements that are no plain facts.
CREATE TABLE part (id INTEGER PRIMARY KEY, block INTEGER NOT NULL, json TEXT NOT NULL) STRICT;
CREATE INDEX part_by_block ON part (block);

-- A plain fact is a row of values for the cells of a shape. Each value has a mention.
CREATE TABLE shape (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, json TEXT NOT NULL) STRICT;
CREATE TABLE unit (shape INTEGER, unit TEXT, facts INTEGER NOT NULL, PRIMARY KEY (shape, unit)) STRICT;
CREATE TABLE fact (
    id INTEGER PRIMARY KEY,
    shape INTEGER NOT NULL,
    block INTEGER NOT NULL,
    line INTEGER NOT NULL,
    cells TEXT NOT NULL,
    sentence TEXT
) STRICT;
CREATE INDEX fact_by_block ON fact (block);
CREATE TABLE mention (
    shape INTEGER,
    position INTEGER,
    value TEXT,
    fact INTEGER,
    PRIMARY KEY (shape, position, value, fact)
) STRICT, WITHOUT ROWID;

-- The one spelling of each name of several words, by its form with spaces.
CREATE TABLE spelling (spaced TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Wikidata. An item's id is its Q-number, and a property's is its P-number negated.
CREATE TABLE entity (id INTEGER PRIMARY KEY, block INTEGER NOT NULL, line INTEGER NOT NULL, label TEXT) STRICT;
CREATE TABLE claim (
    subject INTEGER,
    property INTEGER,
    object INTEGER,
    PRIMARY KEY (subject, property, object)
) STRICT, WITHOUT ROWID;
-- The entity that a word was first bound to, or none. It never changes.
CREATE TABLE sense (word TEXT, role TEXT, entity INTEGER, PRIMARY KEY (word, role)) STRICT, WITHOUT ROWID;

-- Whether a contradiction may follow from the store.
CREATE TABLE state (may_conflict INTEGER NOT NULL) STRICT;
INSERT INTO state VALUES (0);
