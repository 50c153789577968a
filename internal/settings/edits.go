package settings

import (
	"context"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/temporal"
	"medya/internal/words"
)

// Read returns the settings that are stored with the data.
func (s Reader) Read(ctx context.Context) (Settings, error) { return Read(ctx, s.db) }

// Outcome is what a change of the settings does.
type Outcome struct {
	Before, After Settings
	// Shortens is set if either retention gets shorter, and Loss then counts what that deletes.
	Shortens bool
	Loss     Loss
}

// Preview changes nothing.
func (s Admin) Preview(ctx context.Context, change Change) (outcome Outcome, err error) {
	outcome.Before, err = Read(ctx, s.db)
	if err != nil {
		return outcome, err
	}
	outcome.After, err = outcome.Before.With(change)
	if err != nil {
		return outcome, caller.AsInvalid(err)
	}
	outcome.Shortens = outcome.After.Matched < outcome.Before.Matched || outcome.After.Visible() < outcome.Before.Visible()
	if outcome.Shortens {
		outcome.Loss, err = readLossUnder(ctx, s.db, outcome.After.Retention)
	}
	return outcome, err
}

// Set returns once every worker follows the change. With none, it only makes sure of the tables' TTLs.
func (s Admin) Set(ctx context.Context, change Change, reason words.Message) (outcome Outcome, err error) {
	err = s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		outcome, err = s.Preview(ctx, change)
		if err != nil {
			return nil, err
		}
		if !outcome.After.Equal(outcome.Before) {
			changes = []caller.Change{{Action: "settings set", Subject: outcome.After.Message(), Detail: words.New("from %s", outcome.Before.Message()), Reason: reason}}
		}
		return changes, Configure(ctx, s.db, outcome.After.Retention, outcome.After.Zone)
	})
	if err == nil && !outcome.After.Equal(outcome.Before) {
		caller.AwaitMirrors()
		s.caller.WakeWorkflows(ctx, temporal.SweepWorkflow)
	}
	return outcome, err
}

// SetWebAddress notes where people reach the pages, for the links that they are sent.
func (s Admin) SetWebAddress(ctx context.Context, url string, given bool) error {
	return saveWebAddress(ctx, s.db, url, given)
}

// SetPublicAddress notes where a worker's public listener is reached, or with "" that it has none.
func (s Admin) SetPublicAddress(ctx context.Context, worker, url string) error {
	return SavePublicAddress(ctx, s.db, worker, url)
}
