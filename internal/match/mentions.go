package match

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/story"
	"medya/internal/match/watch"
	"medya/internal/mirror"
	"medya/internal/model/address"
)

// mentionSet keeps one mention for each watch and article, and finds its story, while a batch is decided.
type mentionSet struct {
	matches      map[uint64]map[uint64]coverage.Match // by article, then watch
	fingerprints map[uint64]story.Fingerprint         // of the batch's articles
	earlier      *story.Finder
	stories      map[uint64]uint64 // by article
	// ofPage has the matches of a page that another site has listed or an analyst has typed, which may have another article than its items.
	ofPage map[uint64][]coverage.Match
	// sharedPages are the pages that ofPage must keep up with: those that it has, and those that other sites list in this batch.
	sharedPages map[uint64]bool
	// marked has the updated articles that a customer has marked, by its key mixed with the article's number.
	marked map[uint64]bool
	watch  func(id uint64) mirror.Watch
	mirror *mirror.Mirror
	now    time.Time

	news     []coverage.NewMention
	findings coverage.Findings
}

func newMentionSet(c *mirror.Mirror, watchOf func(uint64) mirror.Watch) *mentionSet {
	return &mentionSet{fingerprints: map[uint64]story.Fingerprint{}, earlier: story.NewFinder(), stories: map[uint64]uint64{}, watch: watchOf, mirror: c}
}

// read loads what is stored of the candidates' articles: for some watches, or for all if watchIDs is nil.
func (b *mentionSet) read(ctx context.Context, conn *db.DB, candidates []candidate, watchIDs []uint64) (err error) {
	if err := b.readPages(ctx, conn, candidates); err != nil {
		return err
	}
	var articles, bands []uint64
	for _, c := range candidates {
		if len(c.hits) > 0 || !c.isNew {
			articles = append(articles, b.articlesOf(c.text)...)
		}
	}
	b.matches, err = coverage.ReadMatchesOf(ctx, conn, articles, watchIDs)
	if err != nil {
		return err
	}
	if err := b.readMarked(ctx, conn, candidates); err != nil {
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

func (b *mentionSet) readPages(ctx context.Context, conn *db.DB, candidates []candidate) error {
	var links, relayed []uint64
	for _, c := range candidates {
		if (len(c.hits) > 0 || !c.isNew) && c.text.LinkKey != 0 {
			links = append(links, c.text.LinkKey)
			if isListedElsewhere(c.text) {
				relayed = append(relayed, c.text.LinkKey)
			}
		}
	}
	matches, err := coverage.ReadMatchesOfLinks(ctx, conn, links, relayed)
	b.ofPage, b.sharedPages = map[uint64][]coverage.Match{}, map[uint64]bool{}
	for _, match := range matches {
		b.ofPage[match.LinkKey], b.sharedPages[match.LinkKey] = append(b.ofPage[match.LinkKey], match), true
	}
	for _, link := range relayed {
		b.sharedPages[link] = true
	}
	return err
}

// isListedElsewhere reports whether an item came from the feed of another site than its link's.
func isListedElsewhere(text coverage.Text) bool {
	return text.Relayed || !address.Within(text.Source, text.Outlet)
}

// articlesOf has a text's own, and those that its mentions may have joined because they have the same page.
func (b *mentionSet) articlesOf(text coverage.Text) []uint64 {
	articles := []uint64{text.Article}
	for _, other := range b.ofPage[text.LinkKey] {
		if !slices.Contains(articles, other.Article) {
			articles = append(articles, other.Article)
		}
	}
	return articles
}

func (b *mentionSet) mentionsOf(text coverage.Text) (matches []coverage.Match) {
	for _, article := range b.articlesOf(text) {
		matches = slices.AppendSeq(matches, maps.Values(b.matches[article]))
	}
	return matches
}

// readMarked asks only about the articles of which an update may end a mention.
func (b *mentionSet) readMarked(ctx context.Context, conn *db.DB, candidates []candidate) (err error) {
	var owners, articles []uint64
	for _, c := range candidates {
		for _, match := range b.mentionsOf(c.text) {
			id := match.WatchID
			if c.text.Version > match.Version && !match.Ended && !slices.ContainsFunc(c.hits, func(hit watch.Hit) bool { return hit.ID == id }) {
				owners, articles = append(owners, customer.Key(b.mirror.Watch(id).CustomerID)), append(articles, match.Article)
			}
		}
	}
	b.marked, err = coverage.ReadMarked(ctx, conn, owners, articles)
	return err
}

// samePage finds a customer's mention of a text's page under another article, where either came through another site's feed or was typed.
// The watch's own comes before any other.
func (b *mentionSet) samePage(watchID uint64, text coverage.Text) (same coverage.Match, found bool) {
	for _, other := range b.ofPage[text.LinkKey] {
		isElsewhere := other.FeedID != text.FeedID && (other.Relayed || other.FeedID == 0 || text.Relayed ||
			address.Publisher(other.Source) != address.Publisher(text.Source))
		if text.LinkKey == 0 || other.Article == text.Article || b.mirror.Watch(other.WatchID).CustomerID != b.watch(watchID).CustomerID {
			continue
		} else if other.WatchID == watchID && (isElsewhere || other.FeedID == text.FeedID && other.ItemKey == text.ItemKey) {
			return other, true
		} else if isElsewhere {
			same, found = other, true
		}
	}
	return same, found
}

func (b *mentionSet) storyOf(text coverage.Text) uint64 {
	if known := b.stories[text.Article]; known != 0 {
		return known
	}
	p := coverage.Fingerprint(b.earlier.Join(text.Article, text.FirstSeen, b.fingerprints[text.Article]))
	b.stories[text.Article], b.findings.Fingerprints = p.Story, append(b.findings.Fingerprints, p)
	return p.Story
}

// newMatch takes its event and its day from the article's other mentions. Without any, Grouping decides its event.
func (b *mentionSet) newMatch(watchID uint64, text coverage.Text) coverage.Match {
	m := coverage.Match{WatchID: watchID, Article: text.Article, FirstSeen: text.FirstSeen, Story: b.storyOf(text)}
	m.Dated = coverage.DateOf(text.Published, text.FirstSeen, b.mirror.Settings().Zone)
	for _, other := range b.matches[text.Article] {
		m.Event, m.Dated = other.Event, other.Dated
		break // they are alike in both
	}
	return m
}

// enter makes the mentions that the article does not have yet, and returns their number.
func (b *mentionSet) enter(c candidate) (made int) {
	text := c.text
	rules := sync.OnceValue(func() []coverage.Rule { return b.mirror.RulesFor(coverage.Matchable(text, c.tags, b.mirror.Outlets())) })
	isNews := !text.Revised && b.now.Sub(text.FirstSeen) < coverage.NewsAge && (text.Published == nil || text.FirstSeen.Sub(*text.Published) <= coverage.NewsAge)
	for _, hit := range c.hits {
		match, exists := b.matches[text.Article][hit.ID]
		same, hasPage := b.samePage(hit.ID, text)
		switch {
		case exists && !match.Ended && match.ImportID != 0: // the feed's from now on, so that undoing the upload leaves it
			match.ImportID = 0
		case exists && !match.Ended || hasPage && same.WatchID == hit.ID:
			continue
		case exists:
			match.SwitchedAt, match.ImportID = b.now, 0
		case hasPage:
			match = coverage.Match{WatchID: hit.ID, Article: same.Article, FirstSeen: text.FirstSeen, Story: same.Story, Event: same.Event, Dated: same.Dated}
		default:
			match = b.newMatch(hit.ID, text)
		}
		if match.FirstSeen.Before(match.Dated) { // the queries count on it, and a look back may come to an earlier item
			match.FirstSeen = match.Dated
		}
		w := b.watch(hit.ID)
		// Text that is older than the watch is a look back's, whoever gets to it first.
		match.Alertable = isNews && text.Version > w.Version
		match.QueryKey, match.FoundAt, match.Ended = w.QueryKey, b.now, false
		match.SetWords(hit.Words, text.Title, c.concerns)
		match = b.write(match, text)
		if !exists {
			its := slices.DeleteFunc(slices.Clone(rules()), func(rule coverage.Rule) bool { return !rule.IsFor(w.CustomerID) })
			b.news = append(b.news, coverage.NewMention{Match: match, CustomerID: w.CustomerID, Rules: its})
		}
		made++
	}
	return made
}

// save stores the findings, with what is decided of the new mentions already.
func (b *mentionSet) save(ctx context.Context, conn *db.DB) error {
	if err := coverage.DecideNew(ctx, conn, b.news, &b.findings); err != nil {
		return err
	}
	return coverage.SaveFindings(ctx, conn, b.findings)
}

// revise gives the mentions that came from an item its new text. One that the text no longer bears out
// ends, unless its watch was edited since or no longer looks at the feed: those keep past mentions.
// So does a marked article that its customer would otherwise lose.
func (b *mentionSet) revise(c candidate) {
	text, hits := c.text, c.hits
	for _, match := range b.mentionsOf(text) {
		id, w := match.WatchID, b.watch(match.WatchID)
		if match.Version >= text.Version {
			continue
		}
		mayEnd := match.QueryKey == w.QueryKey && b.mirror.Covers(w, text.FeedID)
		match.NameRemoved = mayEnd && b.marked[customer.Key(w.CustomerID)^match.Article] && !slices.ContainsFunc(hits, func(hit watch.Hit) bool {
			other := b.watch(hit.ID)
			return hit.ID == id || other.CustomerID == w.CustomerID && !other.Internal
		})
		if r, isOne := coverage.RevisionOf(match, b.reconsider(match, c, mayEnd && !match.NameRemoved), b.now); isOne {
			b.findings.Revisions = append(b.findings.Revisions, r)
		}
	}
}

// rematch holds the watches' mentions that came from an item to their present queries.
func (b *mentionSet) rematch(c candidate, watchIDs []uint64) {
	for id, match := range b.matches[c.text.Article] {
		if slices.Contains(watchIDs, id) {
			b.reconsider(match, c, true)
		}
	}
}

func (b *mentionSet) reconsider(match coverage.Match, c candidate, mayEnd bool) coverage.Match {
	text, hits := c.text, c.hits
	if match.Ended || match.FeedID != text.FeedID || match.ItemKey != text.ItemKey {
		return match
	}
	if i := slices.IndexFunc(hits, func(hit watch.Hit) bool { return hit.ID == match.WatchID }); i >= 0 {
		match.Words, match.QueryKey = hits[i].Words, b.watch(match.WatchID).QueryKey
	} else if mayEnd {
		match.Ended, match.SwitchedAt, match.Words = true, b.now, nil
	}
	hadConcern := match.Concern != ""
	if match.SetWords(match.Words, text.Title, c.concerns); match.Concern != "" && !hadConcern {
		match.SwitchedAt = b.now
	}
	return b.write(match, text)
}

func (b *mentionSet) write(match coverage.Match, text coverage.Text) coverage.Match {
	match.FeedID, match.ItemKey, match.LinkKey, match.Source = text.FeedID, text.ItemKey, text.LinkKey, text.Source
	match.Title, match.Link, match.Published = text.Title, text.Link, text.Published
	match.Outlet, match.Relayed = text.Outlet, text.Relayed
	if match.Ended { // the row stays as a marker, without text
		match.Title, match.Link = "", ""
	}
	match.Revised, match.Version = match.Version != 0, max(text.Version, match.Version+1)
	if b.matches[match.Article] == nil {
		b.matches[match.Article] = map[uint64]coverage.Match{}
	}
	b.matches[match.Article][match.WatchID] = match
	if !match.Ended && b.sharedPages[match.LinkKey] {
		b.ofPage[match.LinkKey] = append(b.ofPage[match.LinkKey], match)
	}
	b.findings.Matches = append(b.findings.Matches, match)
	return match
}
