-- A content is a file's bytes and their text, stored and indexed once under the id of the file's
-- blob. It goes with its last document. Format 1's documents become the contents, so they keep
-- their numbers in the index, and publications follow them.
ALTER TABLE documents RENAME TO contents;

-- A document is one arrival of a content in the library.
CREATE TABLE documents (
    id      TEXT    NOT NULL PRIMARY KEY,
    content TEXT    NOT NULL REFERENCES contents (id),
    title   TEXT    NOT NULL,
    author  TEXT    NOT NULL, -- as it is shown; document_people says who
    class   TEXT    NOT NULL,
    date    TEXT    NOT NULL, -- YYYY-MM-DD, or empty
    path    TEXT    NOT NULL, -- as it was added
    file    TEXT    NOT NULL, -- the original's file name
    student INTEGER NOT NULL, -- 1 for a student's work
    added   INTEGER NOT NULL  -- Unix seconds
);
CREATE INDEX documents_by_content ON documents (content);
INSERT INTO documents SELECT id, id, title, author, class, date, path, file, student, added FROM contents;

-- What stays of a content: number, id, words, and text (result.Text as JSON, naming no file).
ALTER TABLE contents DROP COLUMN title;
ALTER TABLE contents DROP COLUMN author;
ALTER TABLE contents DROP COLUMN class;
ALTER TABLE contents DROP COLUMN date;
ALTER TABLE contents DROP COLUMN path;
ALTER TABLE contents DROP COLUMN file;
ALTER TABLE contents DROP COLUMN student;
ALTER TABLE contents DROP COLUMN added;
UPDATE contents SET text = json_set(text, '$.parts[0].file', '');
UPDATE blob_users SET user = 'content:' || substr(user, 10) WHERE user LIKE 'document:%';

-- A person goes with their last document.
CREATE TABLE people (
    id      INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    folded  TEXT NOT NULL, -- person.Fold of the name
    system  TEXT NOT NULL, -- a learning platform, or empty
    account TEXT NOT NULL, -- their id there
    UNIQUE (name, system, account)
);

CREATE TABLE document_people (
    document TEXT    NOT NULL REFERENCES documents (id) ON DELETE CASCADE,
    person   INTEGER NOT NULL REFERENCES people (id),
    UNIQUE (document, person)
);
CREATE INDEX document_people_by_person ON document_people (person);

-- A publication offers a content, under the title and author of one of its documents.
ALTER TABLE publications ADD COLUMN described_by TEXT NOT NULL DEFAULT '';
UPDATE publications SET described_by = document;
