-- The user's own documents. The id is that of the original file's blob.
CREATE TABLE documents (
    number  INTEGER PRIMARY KEY AUTOINCREMENT, -- its name in the index
    id      TEXT    NOT NULL UNIQUE,
    title   TEXT    NOT NULL,
    author  TEXT    NOT NULL,
    class   TEXT    NOT NULL,
    date    TEXT    NOT NULL, -- YYYY-MM-DD, or empty
    path    TEXT    NOT NULL, -- as it was added
    file    TEXT    NOT NULL, -- the original's file name
    student INTEGER NOT NULL, -- 1 for a student's work
    words   INTEGER NOT NULL,
    added   INTEGER NOT NULL, -- Unix seconds
    text    TEXT    NOT NULL  -- result.Text as JSON; its content is a blob
);
