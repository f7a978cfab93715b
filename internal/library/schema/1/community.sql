-- The communities that this home belongs to.
CREATE TABLE communities (
    id     TEXT NOT NULL PRIMARY KEY,
    name   TEXT NOT NULL,
    secret BLOB NOT NULL, -- keys the hashes in fingerprints
    self   TEXT NOT NULL  -- this home's member id
);

-- Signed certificates and revocations. Membership follows from these alone.
CREATE TABLE statements (
    community TEXT NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    signed    BLOB NOT NULL
);

-- The members in good standing, as worked out from the statements.
CREATE TABLE members (
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    id        TEXT    NOT NULL,
    name      TEXT    NOT NULL,
    admin     INTEGER NOT NULL,
    PRIMARY KEY (community, id)
);

-- Where each member last said that they can be reached.
CREATE TABLE contacts (
    community TEXT NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    member    TEXT NOT NULL,
    signed    BLOB NOT NULL,
    PRIMARY KEY (community, member)
);

-- Who fetched which of this home's published files.
CREATE TABLE access_log (
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    member    TEXT    NOT NULL,
    name      TEXT    NOT NULL, -- the member's name at the time
    document  TEXT    NOT NULL,
    bytes     INTEGER NOT NULL,
    at        INTEGER NOT NULL  -- Unix seconds
);
CREATE INDEX access_log_by_member ON access_log (community, member, at);
