package library

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
)

func TestAWithdrawalQueuedInFormat1IsStillQueued(t *testing.T) {
	path := filepath.Join(t.TempDir(), "library.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	var script []byte
	files, _ := fs.Glob(schema, "schema/1/*.sql")
	for _, file := range files {
		statements, _ := schema.ReadFile(file)
		script = append(script, statements...)
	}
	_, err = db.ExecContext(t.Context(), string(script)+`PRAGMA user_version = 1;
		INSERT INTO communities (id, name, secret, self) VALUES ('c', 'Letras', x'01', 'self');
		INSERT INTO documents (id, title, author, class, date, path, file, student, words, added, text) VALUES ('d', '', '', '', '', '', '', 0, 0, 0, '{}');
		INSERT INTO records VALUES ('c', x'01', 'fingerprints/a', x'00', 1, 1, 0, x''), ('c', x'02', 'fingerprints/a', x'00', 1, 1, 0, x''),
			('c', x'03', 'manifests', x'00', 1, 1, 0, x'');
		INSERT INTO publications (community, document, key, title, served, published, record)
			VALUES ('c', 'd', 'signed', '', 1, 0, x'01'), ('c', 'd', 'unsigned', '', 1, 0, NULL)`)
	if db.Close(); err != nil {
		t.Fatal(err)
	}
	l, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if got, err := l.Withdrawals(t.Context(), "c"); err != nil || !slices.Equal(got, []RecordID{{2}}) {
		t.Errorf("got %v, %v", got, err)
	}
	if err := l.RemoveCommunity(t.Context(), "c"); err != nil {
		t.Errorf("leaving with a signed publication: %v", err)
	}
}
