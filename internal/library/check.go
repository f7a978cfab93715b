package library

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/peerdetect/peerdetect/internal/result"
)

// CheckSummary is one line of the history.
type CheckSummary struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Created     time.Time `json:"created"`
	Submissions int       `json:"submissions"`
	Incomplete  bool      `json:"incomplete"`
}

// SaveCheck stores a check's evidence with its texts, replacing what was stored under its id.
// The name and rules of a stored check stay as they are. original gives the bytes of a
// submitted file that is not stored yet, or nil.
func (l *Library) SaveCheck(ctx context.Context, c *result.Check, original func(id string) []byte) error {
	return l.write(ctx, func(tx *sql.Tx) error { return saveCheck(ctx, tx, c, original) })
}

// RewriteCheck replaces all of a stored check with a version from which something was erased.
func (l *Library) RewriteCheck(ctx context.Context, c *result.Check) error {
	return l.erase(ctx, func(tx *sql.Tx) error {
		if err := changeOne(ctx, tx, "DELETE FROM checks WHERE id = ?", c.ID); err != nil {
			return err
		}
		return saveCheck(ctx, tx, c, func(string) []byte { return nil })
	})
}

func saveCheck(ctx context.Context, tx *sql.Tx, c *result.Check, original func(id string) []byte) error {
	evidence, err1 := json.Marshal(c)
	rules, err2 := json.Marshal(c.Rules)
	blobs, err3 := newBlobWriter(ctx, tx)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO checks VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET submissions = excluded.submissions, incomplete = excluded.incomplete`,
		c.ID, c.Name, c.Created.UnixMilli(), len(c.Submissions), c.Incomplete(), string(rules)); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO check_evidence VALUES (?, ?)", c.ID, evidence); err != nil {
		return err
	}
	content := map[string]func() []byte{}
	for _, s := range c.Submissions {
		for _, file := range s.Files {
			if file.ID != "" {
				content[file.ID] = func() []byte { return original(file.ID) }
			}
		}
	}
	for _, text := range textsOf(c) {
		content[text.ID] = func() []byte { return []byte(text.Content) }
	}
	needed := make(map[string]bool, len(content))
	for id, bytes := range content {
		if err := blobs.put("check:"+c.ID, id, bytes); err != nil {
			return err
		}
		needed[id] = true
	}
	return releaseBlobs(ctx, tx, "check:"+c.ID, needed)
}

func textsOf(c *result.Check) []*result.Text {
	var texts []*result.Text
	for _, s := range c.Submissions {
		if s.Text != nil {
			texts = append(texts, s.Text)
		}
	}
	for _, source := range c.Sources {
		if source.Text != nil {
			texts = append(texts, source.Text)
		}
	}
	for _, template := range c.Templates {
		texts = append(texts, template.Text)
	}
	return texts
}

// Checks lists the history, newest first.
func (l *Library) Checks(ctx context.Context) ([]CheckSummary, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, s *CheckSummary) error {
		var created int64
		err := rows.Scan(&s.ID, &s.Name, &created, &s.Submissions, &s.Incomplete)
		s.Created = time.UnixMilli(created)
		return err
	}, "SELECT id, name, created, submissions, incomplete FROM checks ORDER BY created DESC, id")
}

// Check returns a stored check with all its texts, or ErrNotFound.
func (l *Library) Check(ctx context.Context, id string) (*result.Check, error) {
	tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it changed nothing
	c, err := first(selectAll(ctx, tx, scanCheck, "SELECT name, rules, evidence FROM checks JOIN check_evidence USING (id) WHERE id = ?", id))
	if err != nil {
		return nil, err
	}
	contents := map[string]string{}
	for _, text := range textsOf(&c) {
		if _, read := contents[text.ID]; !read {
			content, err := readBlob(ctx, tx, text.ID)
			if err != nil {
				return nil, err
			}
			contents[text.ID] = string(content)
		}
		text.Content = contents[text.ID]
	}
	return &c, nil
}

func scanCheck(rows *sql.Rows, c *result.Check) error {
	var name string
	var rules, evidence []byte
	if err := rows.Scan(&name, &rules, &evidence); err != nil {
		return err
	}
	err := cmp.Or(json.Unmarshal(evidence, c), json.Unmarshal(rules, &c.Rules))
	c.Name = name
	return err
}

// SetRules replaces a stored check's rules.
func (l *Library) SetRules(ctx context.Context, id string, rules result.Rules) error {
	data, err := json.Marshal(rules)
	if err != nil {
		return err
	}
	return l.write(ctx, func(tx *sql.Tx) error {
		return changeOne(ctx, tx, "UPDATE checks SET rules = ? WHERE id = ?", string(data), id)
	})
}

// RenameCheck changes a stored check's name.
func (l *Library) RenameCheck(ctx context.Context, id, name string) error {
	return l.write(ctx, func(tx *sql.Tx) error { return changeOne(ctx, tx, "UPDATE checks SET name = ? WHERE id = ?", name, id) })
}

// RemoveCheck erases a check, and the texts and files that nothing else needs.
func (l *Library) RemoveCheck(ctx context.Context, id string) error {
	return l.erase(ctx, func(tx *sql.Tx) error {
		if err := changeOne(ctx, tx, "DELETE FROM checks WHERE id = ?", id); err != nil {
			return err
		}
		return releaseBlobs(ctx, tx, "check:"+id, nil)
	})
}

// changeOne runs a statement and returns ErrNotFound when it changed no row.
func changeOne(ctx context.Context, tx *sql.Tx, statement string, args ...any) error {
	outcome, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	changed, err := outcome.RowsAffected()
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}
