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
	}, "SELECT id, name, created, submissions, incomplete FROM checks WHERE id NOT IN (SELECT id FROM earlier_results) ORDER BY created DESC, id")
}

// Check returns a stored check with all its texts, or ErrNotFound.
func (l *Library) Check(ctx context.Context, id string) (*result.Check, error) {
	tx, err := l.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }() // it changed nothing
	c, err := readEvidence(ctx, tx, id)
	if err != nil {
		return nil, err
	}
	if err := readContents(ctx, tx, textsOf(c)); err != nil {
		return nil, err
	}
	return c, nil
}

// readContents gives texts their content. One query brings those that are stored in one part, since
// a query for each would be most of the time that a large class takes to open.
func readContents(ctx context.Context, q querier, texts []*result.Text) error {
	ids := make([]string, len(texts))
	for i, text := range texts {
		ids[i] = text.ID
	}
	list, err := json.Marshal(ids)
	if err != nil {
		return err
	}
	contents := make(map[string]string, len(texts))
	// Rows are taken in the order of the file, which reads each of its pages once.
	const query = `SELECT id, CAST(bytes AS TEXT) FROM blobs WHERE rowid IN
		(SELECT rowid FROM blobs WHERE id IN (SELECT value FROM json_each(?)) AND part = 0)`
	var hashed []byte
	if _, err := selectAll(ctx, q, func(rows *sql.Rows, id *string) error {
		var content string
		err := rows.Scan(id, &content)
		if hashed = append(hashed[:0], content...); err == nil && result.Hash(hashed) == *id {
			contents[*id] = content
		}
		return err
	}, query, string(list)); err != nil {
		return err
	}
	for _, text := range texts {
		if _, read := contents[text.ID]; !read {
			content, err := readBlob(ctx, q, text.ID)
			if err != nil {
				return err
			}
			contents[text.ID] = string(content)
		}
		text.Content = contents[text.ID]
	}
	return nil
}

// readEvidence returns a stored check without the content of its texts.
func readEvidence(ctx context.Context, q querier, id string) (*result.Check, error) {
	c, err := first(selectAll(ctx, q, scanCheck, "SELECT name, revision, submissions, rules, evidence FROM checks JOIN check_evidence USING (id) WHERE id = ?", id))
	return &c, err
}

func scanCheck(rows *sql.Rows, c *result.Check) error {
	var name string
	var submissions int
	var rules, evidence sql.RawBytes
	if err := rows.Scan(&name, &c.Revision, &submissions, &rules, &evidence); err != nil {
		return err
	}
	c.Submissions = make([]result.Submission, 0, max(0, min(submissions, len(evidence)))) // decoding would grow it many times
	err := cmp.Or(json.Unmarshal(evidence, c), json.Unmarshal(rules, &c.Rules))
	c.Name = name
	return err
}

// ChangeRules applies a change to a stored check's latest rules, and returns them. The change sees
// the check without the content of its texts. What it leaves about a submission that is no longer
// there is dropped.
func (l *Library) ChangeRules(ctx context.Context, id string, change func(*result.Check) error) (rules result.Rules, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		c, err := readEvidence(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := change(c); err != nil {
			return err
		}
		c.DropStrayRules()
		data, err := json.Marshal(c.Rules)
		if err != nil {
			return err
		}
		rules = c.Rules
		return changeOne(ctx, tx, "UPDATE checks SET rules = ? WHERE id = ?", string(data), id)
	})
	return rules, err
}

// RenameCheck changes a stored check's name.
func (l *Library) RenameCheck(ctx context.Context, id, name string) error {
	return l.write(ctx, func(tx *sql.Tx) error { return changeOne(ctx, tx, "UPDATE checks SET name = ? WHERE id = ?", name, id) })
}

// RemoveCheck erases a check, its earlier results, and the texts and files that nothing else needs. The web cache
// goes too, since a page in it may quote the check.
func (l *Library) RemoveCheck(ctx context.Context, id string) error {
	return l.erase(ctx, func(tx *sql.Tx) error { return removeCheck(ctx, tx, id) })
}

func removeCheck(ctx context.Context, tx *sql.Tx, id string) error {
	if err := removeEarlierResults(ctx, tx, id); err != nil {
		return err
	}
	if err := changeOne(ctx, tx, "DELETE FROM checks WHERE id = ?", id); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM web_cache"); err != nil {
		return err
	}
	return releaseBlobs(ctx, tx, "check:"+id, nil)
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
