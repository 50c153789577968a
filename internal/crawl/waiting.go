package crawl

import (
	"maps"
	"slices"
	"sync"

	"medya/internal/store"
)

// Waiting holds the feeds whose polls an outage of our own has put off.
type Waiting struct {
	mu    sync.Mutex
	feeds map[store.FeedWorkflow]bool
}

func (w *Waiting) add(f store.FeedWorkflow) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.feeds == nil {
		w.feeds = map[store.FeedWorkflow]bool{}
	}
	w.feeds[f] = true
}

// Take returns the feeds and forgets them.
func (w *Waiting) Take() []store.FeedWorkflow {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := slices.Collect(maps.Keys(w.feeds))
	clear(w.feeds)
	return taken
}
