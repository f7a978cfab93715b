-- The sentences of a text that have been through the encoder. They are derived data, and go with
-- the text's blob.
CREATE TABLE sentence_vectors (
    text    TEXT    NOT NULL PRIMARY KEY,
    part    INTEGER NOT NULL DEFAULT 0,
    vectors BLOB    NOT NULL, -- see meaning.Matcher.Memo
    FOREIGN KEY (text, part) REFERENCES blobs (id, part) ON DELETE CASCADE
);
