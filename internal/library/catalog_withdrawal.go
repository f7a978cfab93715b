package library

import (
	"context"
	"database/sql"
	"time"
)

// RemovePublications ends publications at the user's wish, those made elsewhere too, and queues
// their withdrawal. Their files are no longer served from this moment.
func (l *Library) RemovePublications(ctx context.Context, all []Publication) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, all, func(p Publication) []any { return []any{p.Community, p.Document, p.Key} },
			`DELETE FROM publications WHERE community = ?1 AND document = ?2 AND key = ?3;
			INSERT OR IGNORE INTO withdrawals SELECT community, record FROM publications_elsewhere WHERE community = ?1 AND document = ?2 AND key = ?3;
			DELETE FROM publications_elsewhere WHERE community = ?1 AND document = ?2 AND key = ?3`)
	})
}

// RemoveSigned ends the publications, made here or elsewhere, that have these records.
func (l *Library) RemoveSigned(ctx context.Context, all []Publication) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, all, func(p Publication) []any { return []any{p.Community, p.Record[:], p.Number} },
			`INSERT OR IGNORE INTO withdrawals VALUES (?1, ?2);
			DELETE FROM publications WHERE number = ?3 AND record = ?2;
			DELETE FROM publications_elsewhere WHERE community = ?1 AND record = ?2`)
	})
}

// HoldBack keeps feeds from publishing the publications' contents, until the user publishes them.
func (l *Library) HoldBack(ctx context.Context, all []Publication) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, all, func(p Publication) []any { return []any{p.Document} }, "INSERT OR IGNORE INTO held_back VALUES (?)")
	})
}

// HeldBack lists the contents that a feed must not publish in a community.
func (l *Library) HeldBack(ctx context.Context, community string) ([]string, error) {
	return selectAll(ctx, l.db, column[string], `SELECT content FROM held_back
		WHERE NOT EXISTS (SELECT 1 FROM publications WHERE document = content AND community = ?)`, community)
}

// Withdrawals lists the records whose withdrawal is still to be signed. Some may not be this home's.
func (l *Library) Withdrawals(ctx context.Context, community string) ([]RecordID, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, id *RecordID) error { return rows.Scan((*recordID)(id)) },
		"SELECT record FROM withdrawals WHERE community = ?", community)
}

// FinishWithdrawals takes records off the list of Withdrawals.
func (l *Library) FinishWithdrawals(ctx context.Context, community string, ids []RecordID) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, ids, func(id RecordID) []any { return []any{community, id[:]} },
			"DELETE FROM withdrawals WHERE community = ? AND record = ?")
	})
}

// PublicationsElsewhere lists what another computer has published under this home's identity.
// Each is described by its content's id.
func (l *Library) PublicationsElsewhere(ctx context.Context, community string) ([]Publication, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, p *Publication) error {
		var published int64
		err := rows.Scan((*recordID)(&p.Record), &p.Document, &p.Key, &p.Shard, &p.Title, &p.Served, &published)
		p.Community, p.DescribedBy, p.Published, p.Delivered = community, p.Document, time.Unix(published, 0), true
		return err
	}, `SELECT record, document, key, shard, title, served, published FROM publications_elsewhere
		WHERE community = ? ORDER BY published, record`, community)
}

// SetPublicationsElsewhere replaces that list, and withdraws nothing.
func (l *Library) SetPublicationsElsewhere(ctx context.Context, community string, all []Publication) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM publications_elsewhere WHERE community = ?", community); err != nil {
			return err
		}
		return execEach(ctx, tx, all, func(p Publication) []any {
			return []any{community, p.Record[:], p.Document, p.Key, p.Shard, p.Title, p.Served, p.Published.Unix()}
		}, `INSERT INTO publications_elsewhere (community, record, document, key, shard, title, served, published)
			SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (SELECT 1 FROM withdrawals WHERE community = ?1 AND record = ?2)`)
	})
}

// TwinSeen returns when another computer last used this home's identity in a community.
func (l *Library) TwinSeen(ctx context.Context, community string) (time.Time, error) {
	at, err := first(selectAll(ctx, l.db, column[int64], "SELECT twin_seen FROM communities WHERE id = ?", community))
	return time.Unix(at, 0), err
}

// SetTwinSeen notes such a use, unless a later one is known.
func (l *Library) SetTwinSeen(ctx context.Context, community string, at time.Time) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE communities SET twin_seen = max(twin_seen, ?) WHERE id = ?", at.Unix(), community)
		return err
	})
}
