package library

import (
	"context"
	"database/sql"
	"time"
)

// EarlierResult is a check as it was before a recheck. It opens as a check, by its own id.
type EarlierResult struct {
	ID       string    `json:"id"`
	Replaced time.Time `json:"replaced"`
}

// EarlierResults lists a check's earlier results, newest first.
func (l *Library) EarlierResults(ctx context.Context, id string) ([]EarlierResult, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, e *EarlierResult) error {
		var replaced int64
		err := rows.Scan(&e.ID, &replaced)
		e.Replaced = time.UnixMilli(replaced)
		return err
	}, "SELECT id, replaced FROM earlier_results WHERE check_id = ? ORDER BY replaced DESC, rowid DESC", id)
}

// CheckIDs returns the ids of the checks and of their earlier results, the newest check first.
func (l *Library) CheckIDs(ctx context.Context) ([]string, error) {
	return selectAll(ctx, l.db, column[string], "SELECT id FROM checks ORDER BY created DESC, id IN (SELECT id FROM earlier_results), id")
}

// keepEarlier copies a stored check, with its rules. The two share their texts and files.
func keepEarlier(ctx context.Context, tx *sql.Tx, id string, as EarlierResult) error {
	c, err := readEvidence(ctx, tx, id)
	if err != nil {
		return err
	}
	c.ID, c.ReplacedBy, c.Replaced = as.ID, id, as.Replaced
	if err := saveCheck(ctx, tx, c, func(string) []byte { return nil }); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "INSERT INTO earlier_results VALUES (?, ?, ?)", as.ID, id, as.Replaced.UnixMilli())
	return err
}

func removeEarlierResults(ctx context.Context, tx *sql.Tx, id string) error {
	ids, err := selectAll(ctx, tx, column[string], "SELECT id FROM earlier_results WHERE check_id = ?", id)
	for i := 0; err == nil && i < len(ids); i++ {
		err = removeCheck(ctx, tx, ids[i])
	}
	return err
}
