package library

import "context"

// SharedBytes returns the size of the communities' records and of the text downloaded from colleagues.
func (l *Library) SharedBytes(ctx context.Context) (size int64, err error) {
	err = l.db.QueryRowContext(ctx, `SELECT (SELECT coalesce(sum(size), 0) FROM records) +
		(SELECT coalesce(sum(size), 0) FROM catalog_downloads)`).Scan(&size)
	return size, err
}
