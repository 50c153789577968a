package match

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/event"
	"medya/internal/settings"
)

// Bounds on what is decided and written at one time.
const groupItems, groupMatches = 2000, 10_000

// Grouping gives every stored article its event, apart from the polls, so that it never holds one up.
//
// Articles are decided one after another, under a lock, and the outlines are the record of that. Before it decides
// anything a worker reads the outlines that it lacks, so it makes no difference which worker does, or whether it
// has just started.
type Grouping struct {
	DB *db.DB

	mu      sync.Mutex
	grouper *event.Grouper
	// sequence is that of the grouper's last outline, and caughtUp when it last looked for withdrawn ones.
	sequence int64
	caughtUp time.Time
	// ran is when the last good Run began, and ranFarBack when the last did that read all that it was asked to.
	ran, ranFarBack time.Time
	// askedSince is that Run's time. An earlier one means that a backup has been restored.
	askedSince time.Time
	// backlogFrom is how far the Runs have come in a backlog, and zero without one. isBehind is set until all is grouped.
	backlogFrom time.Time
	isBehind    bool
}

// Nearly all text is stored within nearOverlap of its date, so the rest is looked for only now and then.
const nearOverlap, farBackEvery = 10 * time.Second, 5 * time.Minute

// lookFrom narrows the time since which a Run looks, but never past the text of a mention that waits for its event.
func (g *Grouping) lookFrom(since time.Time, waiting []coverage.Match) time.Time {
	from := g.ran.Add(-nearOverlap)
	for _, m := range waiting {
		if m.FirstSeen.Before(from) {
			from = m.FirstSeen
		}
	}
	if g.grouper == nil || time.Since(g.ranFarBack) > farBackEvery || from.Before(since) || since.Before(g.askedSince) {
		return since
	}
	return from
}

// Run groups the articles stored since a time, and gives the mentions their events. Of an import's backlog it takes a part,
// and out of turn those for which an alert may be waiting.
func (g *Grouping) Run(ctx context.Context, since time.Time) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	// Text is stored before its mentions, so that of these is among what is grouped next.
	matches, err := readMatchesWithoutEvent(ctx, g.DB, groupMatches)
	if err != nil {
		return err
	}
	began, from, wasInBacklog := time.Now(), cmp.Or(g.backlogFrom, g.lookFrom(since, matches)), !g.backlogFrom.IsZero()
	texts, err := g.group(ctx, func() ([]coverage.Text, error) { return readUngrouped(ctx, g.DB, from, groupItems) })
	if g.backlogFrom, g.isBehind = (time.Time{}), true; err != nil {
		return err
	} else if len(texts) == groupItems {
		g.backlogFrom = texts[len(texts)-1].FirstSeen.Add(-nearOverlap)
	}
	if wasInBacklog || len(texts) == groupItems { // the Run after a backlog looks for what that has passed over
		return g.assignOutOfTurn(ctx, slices.DeleteFunc(matches, func(m coverage.Match) bool { return !m.Alertable }))
	}
	if g.ran, g.isBehind = began, len(matches) == groupMatches; from.Equal(since) {
		g.ranFarBack, g.askedSince = began, since
	}
	return g.assign(ctx, matches)
}

// IsBehind reports whether the last Run has left work for the next.
func (g *Grouping) IsBehind() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.isBehind
}

func (g *Grouping) assignOutOfTurn(ctx context.Context, matches []coverage.Match) error {
	if len(matches) == 0 {
		return nil
	} else if _, err := g.group(ctx, func() ([]coverage.Text, error) { return readUngroupedAmong(ctx, g.DB, articlesAndStories(matches)) }); err != nil {
		return err
	}
	return g.assign(ctx, matches)
}

func articlesAndStories(matches []coverage.Match) (articles []uint64) {
	for _, m := range matches {
		articles = append(articles, m.Story, m.Article)
	}
	return articles
}

// group decides the events of the texts that are read under the lock.
func (g *Grouping) group(ctx context.Context, read func() ([]coverage.Text, error)) (texts []coverage.Text, err error) {
	if g.grouper == nil {
		g.grouper, g.sequence, g.caughtUp = event.NewGrouper(), 0, time.Now()
		err = g.catchUp(ctx) // a whole window is too much to read under a lock
	}
	if err == nil {
		err = g.DB.WithLock(ctx, db.EventsLock, func(ctx context.Context) (err error) {
			if err := g.catchUp(ctx); err != nil {
				return err
			} else if texts, err = read(); err != nil {
				return err
			}
			return g.decide(ctx, texts)
		})
	}
	if err != nil {
		g.grouper = nil // it may hold what was not stored
	}
	return texts, err
}

// catchUp takes in what other workers have decided, and lets go of what has expired or been withdrawn.
func (g *Grouping) catchUp(ctx context.Context) error {
	now := time.Now()
	settings, err := settings.Read(ctx, g.DB)
	if err != nil {
		return err
	}
	withdrawn, err := readWithdrawnSince(ctx, g.DB, g.caughtUp)
	if err != nil {
		return err
	}
	oldest := now.Add(-min(event.Window, settings.Visible()))
	g.grouper.Expire(oldest)
	g.grouper.Forget(withdrawn)
	g.caughtUp = now
	g.sequence, err = eachOutline(ctx, g.DB, g.sequence, oldest, g.grouper.Remember)
	return err
}

func (g *Grouping) decide(ctx context.Context, texts []coverage.Text) (err error) {
	outlines := make([]event.Outline, len(texts))
	for i, text := range texts {
		item := event.Item{ID: text.Article, Link: text.LinkKey, Outlet: text.Outlet, Title: text.Title, Summary: text.Summary, FirstSeen: text.FirstSeen}
		if text.Published != nil {
			item.Published = *text.Published
		}
		outlines[i] = g.grouper.Add(item)
	}
	g.sequence, err = SaveOutlines(ctx, g.DB, g.sequence, outlines)
	return err
}

// assign keeps copies with their story's first article. A row keeps its version: it replaces its equal,
// and loses to an update that came meanwhile, which the next round assigns.
func (g *Grouping) assign(ctx context.Context, matches []coverage.Match) error {
	if len(matches) == 0 {
		return nil
	}
	events, err := readEventsOf(ctx, g.DB, articlesAndStories(matches))
	if err != nil {
		return err
	}
	for i, m := range matches {
		matches[i].Event = cmp.Or(events[m.Story], events[m.Article], m.Story)
	}
	return coverage.SaveFindings(ctx, g.DB, coverage.Findings{Matches: matches})
}
