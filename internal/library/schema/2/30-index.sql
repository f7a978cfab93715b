-- Format 1's index had no checksums, so it cannot be trusted. The library's own is built again
-- when it is first searched, and a community's from its records at the next sync.
DROP TABLE index_segments;
DROP TABLE index_blocks;
DELETE FROM catalog_entries;
DELETE FROM catalog_downloads;

-- docs/retrieval.md gives the format.
CREATE TABLE index_segments (
    id        INTEGER PRIMARY KEY,
    space     TEXT    NOT NULL, -- "library", or a community's id
    version   INTEGER NOT NULL, -- of the index's layout
    scheme    INTEGER NOT NULL, -- the fingerprint scheme of its features
    bits      INTEGER NOT NULL, -- how many leading bits of a feature choose its block
    documents BLOB    NOT NULL  -- number and feature count of each; postings refer to places in this list
);

CREATE TABLE index_blocks (
    id       INTEGER PRIMARY KEY, -- segment << 32 | the leading bits of its features
    postings BLOB NOT NULL
);

-- A library's content has a row once it is sketched. A community's entry always has one.
CREATE TABLE index_sketches (
    space   TEXT    NOT NULL,
    number  INTEGER NOT NULL, -- of the content or entry
    version INTEGER NOT NULL, -- of the sketch
    windows BLOB,             -- NULL for an entry that was published without one
    UNIQUE (space, number, version)
);
