-- The inverted index from features to documents. docs/retrieval.md gives the format.

CREATE TABLE index_segments (
    id        INTEGER PRIMARY KEY,
    space     TEXT    NOT NULL, -- "library", or a community's id
    scheme    INTEGER NOT NULL, -- the fingerprint scheme of its features
    bits      INTEGER NOT NULL, -- how many leading bits of a feature choose its block
    documents BLOB    NOT NULL  -- number and feature count of each; postings refer to places in this list
);

CREATE TABLE index_blocks (
    id       INTEGER PRIMARY KEY, -- segment << 32 | the leading bits of its features
    postings BLOB NOT NULL
);
