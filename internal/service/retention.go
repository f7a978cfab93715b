package service

import (
	"context"
	"errors"
	"time"

	"github.com/peerdetect/peerdetect/internal/config"
	"github.com/peerdetect/peerdetect/internal/library"
)

// ApplyRetention erases the checks that are older than history.retention_days.
func ApplyRetention(ctx context.Context, home config.Home, lib *library.Library, now time.Time) error {
	settings, err := home.Settings()
	if err != nil || settings.RetentionDays == 0 {
		return err
	}
	checks, err := lib.Checks(ctx)
	if err != nil {
		return err
	}
	oldest := now.AddDate(0, 0, -settings.RetentionDays)
	for _, check := range checks {
		if check.Created.Before(oldest) {
			if err := lib.RemoveCheck(ctx, check.ID); err != nil && !errors.Is(err, library.ErrNotFound) {
				return err
			}
		}
	}
	return nil
}
