package library

import (
	"context"
	"database/sql"
	"errors"
)

// RecordID names a signed record within a community.
type RecordID = [16]byte

// Record is a community's signed record, with the fields that are needed without reading it.
type Record struct {
	ID      RecordID
	Key     string
	Owner   []byte
	Seq     int64
	Expires int64 // Unix milliseconds
	Size    int
	Signed  []byte
}

// recordID scans a RecordID; NULL leaves it zero.
type recordID RecordID

func (id *recordID) Scan(value any) error {
	raw, _ := value.([]byte)
	copy(id[:], raw)
	return nil
}

// RecordHeaders lists a community's records, leaving Signed empty.
func (l *Library) RecordHeaders(ctx context.Context, community string) ([]Record, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, r *Record) error {
		return rows.Scan((*recordID)(&r.ID), &r.Key, &r.Owner, &r.Seq, &r.Expires, &r.Size)
	}, "SELECT id, key, owner, seq, expires, size FROM records INDEXED BY record_headers WHERE community = ?", community)
}

// SignedRecords returns those of the records that are stored.
func (l *Library) SignedRecords(ctx context.Context, community string, ids []RecordID) ([][]byte, error) {
	query, err := l.db.PrepareContext(ctx, "SELECT signed FROM records WHERE community = ? AND id = ?")
	if err != nil {
		return nil, err
	}
	defer query.Close()
	var all [][]byte
	for _, id := range ids {
		var signed []byte
		if err := query.QueryRow(community, id[:]).Scan(&signed); err == nil {
			all = append(all, signed)
		} else if !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
	}
	return all, nil
}

// SaveRecords stores records, replacing those with the same ids.
func (l *Library) SaveRecords(ctx context.Context, community string, records []Record) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, records, func(r Record) []any {
			return []any{community, r.ID[:], r.Key, r.Owner, r.Seq, r.Expires, r.Size, r.Signed}
		}, "REPLACE INTO records (community, id, key, owner, seq, expires, size, signed) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
	})
}

// DeleteRecords deletes those of the records that are stored.
func (l *Library) DeleteRecords(ctx context.Context, community string, ids []RecordID) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		return execEach(ctx, tx, ids, func(id RecordID) []any { return []any{community, id[:]} },
			"DELETE FROM records WHERE community = ? AND id = ?")
	})
}

// execEach runs one statement with the arguments of each item.
func execEach[T any](ctx context.Context, tx *sql.Tx, items []T, arguments func(T) []any, statement string) error {
	prepared, err := tx.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	for _, item := range items {
		if _, err := prepared.Exec(arguments(item)...); err != nil {
			return err
		}
	}
	return nil
}

// SharedBytes returns the size of the communities' records and of the text downloaded from colleagues.
func (l *Library) SharedBytes(ctx context.Context) (size int64, err error) {
	err = l.db.QueryRowContext(ctx, `SELECT (SELECT coalesce(sum(size), 0) FROM records) +
		(SELECT coalesce(sum(size), 0) FROM catalog_downloads)`).Scan(&size)
	return size, err
}
