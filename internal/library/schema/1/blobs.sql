-- Original files and extracted texts, each stored once under the hex SHA-256 of its bytes,
-- in parts of at most 1 MiB.
CREATE TABLE blobs (
    id    TEXT    NOT NULL,
    part  INTEGER NOT NULL,
    bytes BLOB    NOT NULL,
    UNIQUE (id, part)
);

-- Who needs each blob: "document:ID", "check:ID" and so on. A blob goes with its last user.
CREATE TABLE blob_users (
    user TEXT NOT NULL,
    blob TEXT NOT NULL,
    PRIMARY KEY (user, blob)
) WITHOUT ROWID;
CREATE INDEX blob_users_by_blob ON blob_users (blob);
