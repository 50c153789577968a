package crawl

import (
	"maps"
	"slices"
	"sync"

	"medya/internal/model"
)

// Waiting holds the feeds whose polls an outage of our own has put off.
type Waiting struct {
	mu    sync.Mutex
	feeds map[model.FeedWorkflow]bool
}

func (w *Waiting) add(f model.FeedWorkflow) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.feeds == nil {
		w.feeds = map[model.FeedWorkflow]bool{}
	}
	w.feeds[f] = true
}

// Take returns the feeds and forgets them.
func (w *Waiting) Take() []model.FeedWorkflow {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := slices.Collect(maps.Keys(w.feeds))
	clear(w.feeds)
	return taken
}
