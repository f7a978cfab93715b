-- Requests to colleagues for documents that a check could only estimate. They go with the check.
CREATE TABLE requests_sent (
    check_id  TEXT    NOT NULL REFERENCES checks (id) ON DELETE CASCADE,
    document  TEXT    NOT NULL, -- the file's hash
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    owner     TEXT    NOT NULL, -- a member's id
    name      TEXT    NOT NULL, -- and their name
    asked     INTEGER NOT NULL, -- Unix seconds
    state     TEXT    NOT NULL,
    reason    TEXT    NOT NULL DEFAULT 'null', -- why it failed: a message as JSON
    UNIQUE (check_id, document)
);

-- Colleagues' requests for this home's documents. One that is granted lets that member download it.
CREATE TABLE requests_received (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    community TEXT    NOT NULL REFERENCES communities (id) ON DELETE CASCADE,
    document  TEXT    NOT NULL REFERENCES contents (id) ON DELETE CASCADE,
    member    TEXT    NOT NULL,
    asked     INTEGER NOT NULL, -- Unix seconds
    state     TEXT    NOT NULL, -- waiting, granted or declined
    UNIQUE (document, community, member)
);
CREATE INDEX requests_received_by_member ON requests_received (community, member);

-- A grant ends with the publication, and does not come back with a later one.
CREATE TRIGGER requests_withdrawn AFTER DELETE ON publications
WHEN NOT EXISTS (SELECT 1 FROM publications WHERE document = old.document AND community = old.community)
BEGIN
    DELETE FROM requests_received WHERE document = old.document AND community = old.community;
END;
