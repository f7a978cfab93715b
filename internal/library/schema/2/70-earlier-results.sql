-- The results that rechecks have replaced. Each is stored as a check, so an erasure reaches it.
CREATE TABLE earlier_results (
    id       TEXT PRIMARY KEY REFERENCES checks (id) ON DELETE CASCADE,
    check_id TEXT    NOT NULL REFERENCES checks (id),
    replaced INTEGER NOT NULL -- Unix milliseconds
);
CREATE INDEX earlier_results_by_check ON earlier_results (check_id);
