package library

import (
	"context"
	"database/sql"
	"time"
)

const accessLogLifetime = 2 * 365 * 24 * time.Hour

// Access says that a member fetched one of this home's published files.
type Access struct {
	Time     time.Time `json:"time"`
	Member   string    `json:"member"`
	Name     string    `json:"name"`
	Document string    `json:"document"`
	Title    string    `json:"title"` // empty once the document has left the library
	Bytes    int64     `json:"bytes"`
}

// Allowance is what one member may fetch in 24 hours.
type Allowance struct {
	Files int
	Bytes int64
}

// LogAccess records an access, unless it would take the member past the allowance.
func (l *Library) LogAccess(ctx context.Context, community string, a Access, limit Allowance) (allowed bool, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		var used Allowance
		err := tx.QueryRowContext(ctx, "SELECT count(*), coalesce(sum(bytes), 0) FROM access_log WHERE community = ? AND member = ? AND at > ?",
			community, a.Member, a.Time.Add(-24*time.Hour).Unix()).Scan(&used.Files, &used.Bytes)
		if allowed = used.Files < limit.Files && used.Bytes+a.Bytes <= limit.Bytes; err != nil || !allowed {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO access_log (community, member, name, document, bytes, at) VALUES (?1, ?2, ?3, ?4, ?5, ?6);
			DELETE FROM access_log WHERE community = ?1 AND member = ?2 AND at < ?7`,
			community, a.Member, a.Name, a.Document, a.Bytes, a.Time.Unix(), a.Time.Add(-accessLogLifetime).Unix())
		return err
	})
	return allowed, err
}

// AccessLog lists what a community's members fetched from this home, newest first.
func (l *Library) AccessLog(ctx context.Context, community string) ([]Access, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, a *Access) error {
		var at int64
		err := rows.Scan(&at, &a.Member, &a.Name, &a.Document, &a.Title, &a.Bytes)
		a.Time = time.Unix(at, 0)
		return err
	}, `SELECT a.at, a.member, a.name, a.document, 
		coalesce((SELECT title FROM documents WHERE content = a.document ORDER BY rowid LIMIT 1), ''), a.bytes
		FROM access_log a WHERE a.community = ? ORDER BY a.rowid DESC`, community)
}
