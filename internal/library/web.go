package library

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// WebEntry is one value of the web search's cache.
type WebEntry struct {
	Key, Value []byte
	Expires    time.Time
}

// CacheWeb stores entries, and deletes those that have expired.
func (l *Library) CacheWeb(ctx context.Context, now time.Time, entries []WebEntry) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		for _, e := range entries {
			if _, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO web_cache VALUES (?, ?, ?)", e.Key, e.Value, e.Expires.Unix()); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, "DELETE FROM web_cache WHERE expires <= ?", now.Unix())
		return err
	})
}

// CachedWeb returns the value under a key, or ErrNotFound.
func (l *Library) CachedWeb(ctx context.Context, now time.Time, key []byte) (value []byte, err error) {
	err = l.db.QueryRowContext(ctx, "SELECT value FROM web_cache WHERE key = ? AND expires > ?", key, now.Unix()).Scan(&value)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNotFound
	}
	return value, err
}

// EraseWebCache empties the cache and leaves no trace of it in the file.
func (l *Library) EraseWebCache(ctx context.Context) error {
	return l.erase(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM web_cache")
		return err
	})
}

// SpendQuery counts a query to a provider, unless the day's count has reached the limit.
func (l *Library) SpendQuery(ctx context.Context, provider string, now time.Time, limit int) (allowed bool, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		spent, err := queriesSpent(ctx, tx, provider, now)
		if allowed = spent < limit; err != nil || !allowed {
			return err
		}
		_, err = tx.ExecContext(ctx, "INSERT OR REPLACE INTO web_usage VALUES (?, ?, ?)", provider, utcDay(now), spent+1)
		return err
	})
	return allowed, err
}

// QueriesSpent returns the day's count of queries to a provider.
func (l *Library) QueriesSpent(ctx context.Context, provider string, now time.Time) (int, error) {
	return queriesSpent(ctx, l.db, provider, now)
}

func queriesSpent(ctx context.Context, q querier, provider string, now time.Time) (int, error) {
	spent, err := selectAll(ctx, q, column[int], "SELECT queries FROM web_usage WHERE provider = ? AND day = ?", provider, utcDay(now))
	if len(spent) == 0 {
		return 0, err
	}
	return spent[0], err
}

func utcDay(t time.Time) string { return t.UTC().Format(time.DateOnly) }
