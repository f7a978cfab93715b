-- Counts the versions of a check's evidence, so that a writer who holds an older one merges.
ALTER TABLE checks ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;

-- Who handed in which file, by which the library knows a student's work however it was added.
CREATE TABLE handed_in (
    check_id TEXT NOT NULL REFERENCES checks (id) ON DELETE CASCADE,
    content  TEXT NOT NULL,
    student  TEXT NOT NULL -- their name, folded
);
CREATE INDEX handed_in_by_check ON handed_in (check_id);
CREATE INDEX handed_in_by_content ON handed_in (content);
CREATE INDEX handed_in_by_student ON handed_in (student);
