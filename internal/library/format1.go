package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/peerdetect/peerdetect/internal/library/format1"
	"github.com/peerdetect/peerdetect/internal/message"
	"github.com/peerdetect/peerdetect/internal/person"
	"github.com/peerdetect/peerdetect/internal/result"
)

// convertToFormat2 rewrites format 1's checks, and gives each document its people.
func convertToFormat2(ctx context.Context, tx *sql.Tx) error {
	ids, err := selectAll(ctx, tx, column[string], "SELECT id FROM checks ORDER BY created")
	if err != nil {
		return err
	}
	// A kept submission had only its student's or group's name. Its check knows the rest.
	people := map[[2]string][]person.Person{} // by content and author
	for _, id := range ids {
		c, err := first(selectAll(ctx, tx, scanFormat1Check, "SELECT name, rules, evidence FROM checks JOIN check_evidence USING (id) WHERE id = ?", id))
		if errors.As(err, new(*json.SyntaxError)) {
			continue // it was unreadable already, and must not keep the others shut
		}
		if err == nil {
			err = saveCheck(ctx, tx, c, func(string) []byte { return nil })
		}
		if err != nil {
			return message.Wrap(inWords(err), "check-not-upgraded", id)
		}
		for _, s := range c.Submissions {
			for _, file := range s.Files {
				people[[2]string{file.ID, s.Author()}] = s.People
			}
		}
	}
	docs, err := selectAll(ctx, tx, scanDocument, selectDocuments+"WHERE d.author != ''")
	if err != nil {
		return err
	}
	for _, d := range docs {
		if d.People = people[[2]string{d.Content, d.Author}]; d.People == nil {
			d.People = person.Listed(d.Author)
		}
		if err := addPeople(ctx, tx, d.ID, d.People); err != nil {
			return err
		}
	}
	return nil
}

func scanFormat1Check(rows *sql.Rows, c **result.Check) error {
	var name string
	var rules, evidence []byte
	err := rows.Scan(&name, &rules, &evidence)
	if err == nil {
		*c, err = format1.Check(name, evidence, rules)
	}
	return err
}

// removeFormat1Scratch removes the unencrypted copy of a home that format 1's backup or restore
// left in it when killed. The lock file shows that the folder is theirs.
func removeFormat1Scratch(home string) error {
	lock := filepath.Join(home, "scratch.lock")
	if _, err := os.Stat(lock); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	if err := os.RemoveAll(filepath.Join(home, "scratch")); err != nil {
		return err
	}
	return os.Remove(lock)
}
