package system

import (
	"context"

	"medya/internal/caller"
)

// Changes returns a page of the log of changes, the latest first.
func (s Admin) Changes(ctx context.Context, search string, offset, limit int) ([]caller.Change, error) {
	return caller.ReadChanges(ctx, s.db, search, offset, limit)
}

// Actions does that with one entry for an edit of many things.
func (s Admin) Actions(ctx context.Context, search string, offset, limit int) ([]caller.Action, error) {
	return caller.ReadActions(ctx, s.db, search, offset, limit)
}
