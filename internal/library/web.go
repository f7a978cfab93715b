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

// helperLogLifetime is short because the log holds phrases by other professors' students.
const helperLogLifetime = 30 * 24 * time.Hour

// HelperQuery is one search that this home made for a colleague.
type HelperQuery struct {
	Time      time.Time `json:"time"`
	Community string    `json:"community"`
	Owner     string    `json:"owner"` // the colleague's name
	Provider  string    `json:"provider"`
	Query     string    `json:"query"`
}

// LogHelp records a query that is about to be sent, unless the day's count has reached the limit.
func (l *Library) LogHelp(ctx context.Context, q HelperQuery, limit int) (allowed bool, err error) {
	err = l.write(ctx, func(tx *sql.Tx) error {
		today, err := helpedToday(ctx, tx, q.Time)
		if allowed = today < limit; err != nil || !allowed {
			return err
		}
		_, err = tx.ExecContext(ctx, "INSERT INTO helper_log VALUES (?, ?, ?, ?, ?)", q.Time.Unix(), q.Community, q.Owner, q.Provider, q.Query)
		return err
	})
	return allowed, err
}

// HelpedToday counts the queries made for colleagues since local midnight.
func (l *Library) HelpedToday(ctx context.Context, now time.Time) (int, error) {
	return helpedToday(ctx, l.db, now)
}

func helpedToday(ctx context.Context, q querier, now time.Time) (int, error) {
	year, month, day := now.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, now.Location())
	count, err := selectAll(ctx, q, column[int], "SELECT count(*) FROM helper_log WHERE at >= ?", midnight.Unix())
	if err != nil {
		return 0, err
	}
	return count[0], nil
}

// HelperLog lists the queries made for colleagues, newest first.
func (l *Library) HelperLog(ctx context.Context) ([]HelperQuery, error) {
	return selectAll(ctx, l.db, func(rows *sql.Rows, q *HelperQuery) error {
		var at int64
		err := rows.Scan(&at, &q.Community, &q.Owner, &q.Provider, &q.Query)
		q.Time = time.Unix(at, 0)
		return err
	}, "SELECT at, community, owner, provider, query FROM helper_log ORDER BY rowid DESC")
}

// ExpireWeb deletes what has grown too old in the web cache and in the helper's log.
func (l *Library) ExpireWeb(ctx context.Context, now time.Time) error {
	var due bool // looking first spares the write lock, since this is called often
	oldest := now.Add(-helperLogLifetime).Unix()
	if err := l.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM web_cache WHERE expires <= ?)
		OR EXISTS (SELECT 1 FROM helper_log WHERE at < ?)`, now.Unix(), oldest).Scan(&due); err != nil || !due {
		return err
	}
	return l.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM web_cache WHERE expires <= ?1; DELETE FROM helper_log WHERE at < ?2", now.Unix(), oldest)
		return err
	})
}
