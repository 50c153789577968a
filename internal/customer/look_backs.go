package customer

import (
	"context"
	"fmt"

	"medya/internal/model"
)

// PendingLookBack is a run of saved watches over the items still held. It goes on whether or not anyone waits for it.
type PendingLookBack struct {
	wait func(context.Context) (int, error)
	// before holds the articles that a rematched watch mentioned before its edit.
	watchID uint64
	before  map[uint64]bool
}

// Started is false for an edit that needs none.
func (l PendingLookBack) Started() bool { return l.wait != nil }

// LookBackResult counts the mentions that a look back made and dropped.
type LookBackResult struct{ Found, Dropped int }

func (s Analyst) startLookBack(ctx context.Context, asked int64, rematch bool) (PendingLookBack, error) {
	wait, err := s.caller.Temporal.StartLookBack(ctx, model.LookBack{Watches: model.WatchScope{From: asked, To: asked}, Rematch: rematch})
	if err != nil {
		return PendingLookBack{}, fmt.Errorf("the change is saved, and its look back follows when Temporal answers again: %w", err)
	}
	return PendingLookBack{wait: wait}, nil
}

// AwaitLookBack returns at once for an edit that started none.
func (s Analyst) AwaitLookBack(ctx context.Context, l PendingLookBack) (result LookBackResult, err error) {
	if !l.Started() {
		return result, nil
	}
	err = s.caller.Await(ctx, "Saved. Looking through the items still held, which goes on if you stop waiting", func(ctx context.Context) error {
		result.Found, err = l.wait(ctx)
		return err
	})
	if err != nil || len(l.before) == 0 {
		return result, err
	}
	after, err := ReadMentionedArticles(ctx, s.db, []uint64{l.watchID})
	for article := range l.before {
		if !after[article] {
			result.Dropped++
		}
	}
	return result, err
}
