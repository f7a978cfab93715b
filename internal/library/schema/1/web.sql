-- What web searches keep for a while: answers, the text of pages, and what a search needs to
-- resume. A key is a SHA-256, so no phrase is stored.
CREATE TABLE web_cache (
    key     BLOB PRIMARY KEY,
    value   BLOB    NOT NULL,
    expires INTEGER NOT NULL -- Unix seconds
);
CREATE INDEX web_cache_by_expiry ON web_cache (expires);

-- Queries sent on the last day of use to each provider that has a daily quota.
CREATE TABLE web_usage (
    provider TEXT PRIMARY KEY,
    day      TEXT    NOT NULL, -- in UTC
    queries  INTEGER NOT NULL
);

-- What this home searched for colleagues.
CREATE TABLE helper_log (
    at        INTEGER NOT NULL, -- Unix seconds
    community TEXT    NOT NULL,
    owner     TEXT    NOT NULL,
    provider  TEXT    NOT NULL,
    query     TEXT    NOT NULL
);
CREATE INDEX helper_log_by_time ON helper_log (at);
