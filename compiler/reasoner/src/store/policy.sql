-- What format version 2 adds for a policy. The glossary is always loaded.
CREATE TABLE policy (json TEXT NOT NULL) STRICT;
-- Each text that was added or retracted. They are read only when the glossary changes.
CREATE TABLE passage (id INTEGER PRIMARY KEY, block INTEGER, json TEXT NOT NULL) STRICT;
