-- Signed records held for a community: this home's own, replicas, and those synced for checks.
CREATE TABLE records (
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    id        BLOB    NOT NULL,
    key       TEXT    NOT NULL,
    owner     BLOB    NOT NULL,
    seq       INTEGER NOT NULL,
    expires   INTEGER NOT NULL, -- Unix milliseconds
    size      INTEGER NOT NULL, -- of its value
    signed    BLOB    NOT NULL,
    UNIQUE (community, id)
);
-- Lets a peer start without reading the records themselves.
CREATE INDEX record_headers ON records (community, id, key, owner, seq, expires, size);

-- What this home has chosen to publish. A row without a record is still to be signed.
CREATE TABLE publications (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    document  TEXT    NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    key       TEXT    NOT NULL,
    title     TEXT    NOT NULL, -- as colleagues see it
    served    INTEGER NOT NULL, -- 0: fingerprints only
    published INTEGER NOT NULL, -- Unix seconds
    record    BLOB,
    shard     INTEGER NOT NULL DEFAULT 0,
    delivered INTEGER NOT NULL DEFAULT 0, -- 1 once another member has taken it
    UNIQUE (document, community, key)
);

-- The fingerprint of each publication, as its record will carry it.
CREATE TABLE publication_fingerprints (
    number INTEGER PRIMARY KEY REFERENCES publications (number) ON DELETE CASCADE,
    value  BLOB NOT NULL
);

-- Colleagues' documents whose fingerprints are in the community's index.
CREATE TABLE catalog_entries (
    number    INTEGER PRIMARY KEY AUTOINCREMENT, -- its name in the index
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    record    BLOB    NOT NULL,
    owner     TEXT    NOT NULL,
    key       TEXT    NOT NULL,
    document  TEXT    NOT NULL,
    title     TEXT    NOT NULL,
    author    TEXT    NOT NULL,
    date      TEXT    NOT NULL,
    file      TEXT    NOT NULL,
    served    INTEGER NOT NULL,
    UNIQUE (community, record)
);
CREATE INDEX catalog_entries_by_document ON catalog_entries (community, document);

-- When another member last told this home what the community has published.
CREATE TABLE catalog_syncs (
    community TEXT    NOT NULL PRIMARY KEY REFERENCES communities (id) ON DELETE CASCADE,
    at        INTEGER NOT NULL -- Unix seconds
);

-- The text of colleagues' documents that checks have downloaded. It goes when they withdraw them.
CREATE TABLE catalog_downloads (
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    document  TEXT    NOT NULL,
    size      INTEGER NOT NULL,
    layout    TEXT    NOT NULL, -- result.Text as JSON
    content   BLOB    NOT NULL,
    UNIQUE (community, document)
);
