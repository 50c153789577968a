package match

import (
	"context"
	"slices"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/story"
	"medya/internal/match/watch"
	"medya/internal/mirror"
)

// mentionSet keeps one mention for each watch and article, and finds its story, while a batch is decided.
type mentionSet struct {
	matches      map[uint64]map[uint64]coverage.Match // by article, then watch
	fingerprints map[uint64]story.Fingerprint         // of the batch's articles
	earlier      *story.Finder
	stories      map[uint64]uint64 // by article
	// ofPage has a watch's match of a page that an aggregator has listed, whose items have articles of their own.
	ofPage map[watchedPage]coverage.Match
	watch  func(id uint64) mirror.Watch
	mirror *mirror.Mirror
	now    time.Time

	findings coverage.Findings
}

type watchedPage struct{ watchID, linkKey uint64 }

func newMentionSet(c *mirror.Mirror, watchOf func(uint64) mirror.Watch) *mentionSet {
	return &mentionSet{fingerprints: map[uint64]story.Fingerprint{}, earlier: story.NewFinder(), stories: map[uint64]uint64{}, watch: watchOf, mirror: c}
}

// read loads what is stored of the candidates' articles: for some watches, or for all if watchIDs is nil.
func (b *mentionSet) read(ctx context.Context, conn *db.DB, candidates []candidate, watchIDs []uint64) (err error) {
	var articles, bands []uint64
	for _, c := range candidates {
		if len(c.hits) > 0 || !c.isNew {
			articles = append(articles, c.text.Article)
		}
	}
	b.matches, err = coverage.ReadMatchesOf(ctx, conn, articles, watchIDs)
	if err != nil {
		return err
	}
	if err := b.readPages(ctx, conn, candidates, watchIDs); err != nil {
		return err
	}
	for article, matches := range b.matches {
		for _, match := range matches {
			b.stories[article] = match.Story
		}
	}
	for _, c := range candidates {
		if len(c.hits) > 0 && b.stories[c.text.Article] == 0 {
			b.fingerprints[c.text.Article] = story.NewFingerprint(c.text.Title, c.text.Summary)
			bands = append(bands, b.fingerprints[c.text.Article].Bands...)
		}
	}
	fingerprints, err := readFingerprintsSharing(ctx, conn, bands)
	for _, p := range fingerprints {
		b.earlier.Remember(story.Member(p))
	}
	b.now = time.Now()
	return err
}

func (b *mentionSet) readPages(ctx context.Context, conn *db.DB, candidates []candidate, watchIDs []uint64) error {
	var links, relayed []uint64
	for _, c := range candidates {
		if len(c.hits) > 0 && c.text.LinkKey != 0 {
			links = append(links, c.text.LinkKey)
			if c.text.Relayed {
				relayed = append(relayed, c.text.LinkKey)
			}
		}
	}
	matches, err := coverage.ReadMatchesOfLinks(ctx, conn, links, relayed, watchIDs)
	b.ofPage = map[watchedPage]coverage.Match{}
	for _, match := range matches {
		b.ofPage[watchedPage{match.WatchID, match.LinkKey}] = match
	}
	return err
}

// hasPage reports whether a watch has a mention of a text's page from another feed, where either is an aggregator.
func (b *mentionSet) hasPage(watchID uint64, text coverage.Text) bool {
	other, found := b.ofPage[watchedPage{watchID, text.LinkKey}]
	return found && text.LinkKey != 0 && other.Article != text.Article && other.FeedID != text.FeedID && (other.Relayed || text.Relayed)
}

func (b *mentionSet) storyOf(text coverage.Text) uint64 {
	if known := b.stories[text.Article]; known != 0 {
		return known
	}
	p := coverage.Fingerprint(b.earlier.Join(text.Article, text.FirstSeen, b.fingerprints[text.Article]))
	b.stories[text.Article], b.findings.Fingerprints = p.Story, append(b.findings.Fingerprints, p)
	return p.Story
}

// eventOf is 0, for Grouping to decide, unless another watch has the article already.
func (b *mentionSet) eventOf(article uint64) (event uint64) {
	for _, match := range b.matches[article] {
		event = max(event, match.Event)
	}
	return event
}

// enter makes the mentions that the article does not have yet, and returns their number.
func (b *mentionSet) enter(c candidate) (made int) {
	text := c.text
	rules := sync.OnceValue(func() []coverage.Rule { return b.mirror.RulesFor(coverage.Matchable(text, c.tags, b.mirror.Outlets())) })
	isNews := !text.Revised && b.now.Sub(text.FirstSeen) < coverage.NewsAge && (text.Published == nil || text.FirstSeen.Sub(*text.Published) <= coverage.NewsAge)
	for _, hit := range c.hits {
		match, exists := b.matches[text.Article][hit.ID]
		if exists && !match.Ended || b.hasPage(hit.ID, text) {
			continue
		} else if !exists {
			match = coverage.Match{WatchID: hit.ID, Article: text.Article, FirstSeen: text.FirstSeen, Story: b.storyOf(text), Event: b.eventOf(text.Article)}
			b.applyRules(rules(), hit.ID, text)
		}
		w := b.watch(hit.ID)
		// Text that is older than the watch is a look back's, whoever gets to it first.
		match.Alertable = isNews && text.Version > w.Version
		match.Words, match.QueryKey, match.FoundAt, match.Ended = hit.Words, w.QueryKey, b.now, false
		b.write(match, text)
		made++
	}
	return made
}

// applyRules does to a new mention what those of the rules say that are its customer's.
func (b *mentionSet) applyRules(rules []coverage.Rule, watchID uint64, text coverage.Text) {
	m := coverage.Triaged{WatchID: watchID, Article: text.Article, LinkKey: text.LinkKey, FirstSeen: text.FirstSeen, Version: coverage.ByRule}
	for _, rule := range rules {
		if rule.CustomerID == b.watch(watchID).CustomerID {
			m.Triage, m.Hidden = rule.Apply(m.Triage), m.Hidden || rule.Hide
		}
	}
	if !m.Equal(coverage.Triage{}) {
		b.findings.Triage = append(b.findings.Triage, m)
	}
	if m.Hidden {
		b.findings.Hidden = append(b.findings.Hidden, m)
	}
}

// revise gives the mentions that came from an item its new text. One that the text no longer bears out
// ends, unless its watch was edited since or no longer looks at the feed: those keep past mentions.
func (b *mentionSet) revise(text coverage.Text, hits []watch.Hit) {
	for id, match := range b.matches[text.Article] {
		if w := b.watch(id); match.Version < text.Version {
			b.reconsider(match, text, hits, match.QueryKey == w.QueryKey && b.mirror.Covers(w, text.FeedID))
		}
	}
}

// rematch holds the watches' mentions that came from an item to their present queries.
func (b *mentionSet) rematch(text coverage.Text, hits []watch.Hit, watchIDs []uint64) {
	for id, match := range b.matches[text.Article] {
		if slices.Contains(watchIDs, id) {
			b.reconsider(match, text, hits, true)
		}
	}
}

func (b *mentionSet) reconsider(match coverage.Match, text coverage.Text, hits []watch.Hit, mayEnd bool) {
	if match.Ended || match.FeedID != text.FeedID || match.ItemKey != text.ItemKey {
		return
	}
	if i := slices.IndexFunc(hits, func(hit watch.Hit) bool { return hit.ID == match.WatchID }); i >= 0 {
		match.Words, match.QueryKey = hits[i].Words, b.watch(match.WatchID).QueryKey
	} else {
		match.Ended = mayEnd
	}
	b.write(match, text)
}

func (b *mentionSet) write(match coverage.Match, text coverage.Text) {
	match.FeedID, match.ItemKey, match.LinkKey, match.Source = text.FeedID, text.ItemKey, text.LinkKey, text.Source
	match.Title, match.Link, match.Published = text.Title, text.Link, text.Published
	match.Outlet, match.Relayed = text.Outlet, text.Relayed
	if match.Ended { // the row stays as a marker, without text
		match.Title, match.Link, match.Words = "", "", nil
	}
	match.Revised, match.Version = match.Version != 0, max(text.Version, match.Version+1)
	if b.matches[match.Article] == nil {
		b.matches[match.Article] = map[uint64]coverage.Match{}
	}
	b.matches[match.Article][match.WatchID] = match
	if !match.Ended {
		b.ofPage[watchedPage{match.WatchID, match.LinkKey}] = match
	}
	b.findings.Matches = append(b.findings.Matches, match)
}
