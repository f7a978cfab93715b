-- Past checks. The texts of their submissions and sources, and the submitted files, are blobs.
CREATE TABLE checks (
    id          TEXT PRIMARY KEY,
    name        TEXT    NOT NULL,
    created     INTEGER NOT NULL, -- Unix milliseconds
    submissions INTEGER NOT NULL,
    incomplete  INTEGER NOT NULL,
    rules       TEXT    NOT NULL  -- result.Rules as JSON
);

-- Kept apart so that changing a rule does not rewrite it.
CREATE TABLE check_evidence (
    id       TEXT PRIMARY KEY REFERENCES checks (id) ON DELETE CASCADE,
    evidence BLOB NOT NULL -- result.Check as JSON
);
