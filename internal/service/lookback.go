package service

import (
	"context"
	"fmt"

	"medya/internal/model"
)

// LookBack is a run of saved watches over the items still held. It goes on whether or not anyone waits for it.
type LookBack struct {
	wait func(context.Context) (int, error)
	// before holds the articles that a rematched watch mentioned before its edit.
	watchID uint64
	before  map[uint64]bool
}

// Started is false for an edit that needs none.
func (l LookBack) Started() bool { return l.wait != nil }

// LookBackResult counts the mentions that a look back made and dropped.
type LookBackResult struct{ Found, Dropped int }

func (s Analyst) startLookBack(ctx context.Context, asked int64, rematch bool) (LookBack, error) {
	wait, err := s.temporal.StartLookBack(ctx, model.LookBack{Watches: model.WatchScope{From: asked, To: asked}, Rematch: rematch})
	if err != nil {
		return LookBack{}, fmt.Errorf("the change is saved, and its look back follows when Temporal answers again: %w", err)
	}
	return LookBack{wait: wait}, nil
}

// AwaitLookBack returns at once for an edit that started none.
func (s Analyst) AwaitLookBack(ctx context.Context, l LookBack) (result LookBackResult, err error) {
	if !l.Started() {
		return result, nil
	}
	err = s.await(ctx, "Saved. Looking through the items still held, which goes on if you stop waiting", func(ctx context.Context) error {
		result.Found, err = l.wait(ctx)
		return err
	})
	if err != nil || len(l.before) == 0 {
		return result, err
	}
	after, err := s.store.MentionedArticles(ctx, []uint64{l.watchID})
	for article := range l.before {
		if !after[article] {
			result.Dropped++
		}
	}
	return result, err
}
