package outside

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/match/event"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
)

// candidate is a clipping as it would be stored, before it has its watches.
type candidate struct {
	coverage.Match
	tone, keyword string
	// keys are those under which the customer may have it.
	keys [3]uint64
	hits []watch.Hit
}

func (h held) has(c *candidate) bool {
	return h.keys[c.keys[0]] || h.keys[c.keys[1]] || h.keys[c.keys[2]]
}

// plan is what an upload would add.
type plan struct {
	db      *db.DB
	owner   customer.Customer
	q       coverage.Query
	zone    *time.Location
	outlets *outletFinder
	result  *Result
	// fresh is the oldest first, and span reaches an event's length beyond it on both sides.
	fresh []*candidate
	span  model.Span
}

// identify gives each clipping the number that it has in any file, and leaves out those that this one repeats.
func (p *plan) identify(clippings []clipping) {
	isMet, titleOfLink, occurrences := make(map[clipping]bool, len(clippings)), map[uint64]string{}, map[uint64]int{}
	for _, c := range clippings {
		if isMet[c] {
			p.result.Known++
			continue
		}
		isMet[c] = true
		one := &candidate{tone: c.tone, keyword: c.keyword, Match: coverage.Match{
			Title: c.title, Link: c.link, Outlet: p.outlets.outletOf(c), Dated: time.Unix(c.dated, 0).UTC(),
			Medium: coverage.StoredMedium(c.medium), Place: c.place, Audience: c.audience, Value: c.value,
		}}
		isOwnLink := setSource(&one.Match) && c.medium == coverage.Online
		headline := headlineKey(one.Match, p.q.Outlets().Of(one.Outlet).Domain, p.zone)
		// By the name as it is written, which stays the same when the outlet becomes known or is merged.
		one.Article = headlineKey(one.Match, cmp.Or(model.BareName(c.outletName), one.Outlet), p.zone)
		if title, isShared := titleOfLink[one.LinkKey]; isOwnLink && title == c.title {
			p.result.Known++
			continue
		} else if isOwnLink && !isShared {
			one.Article, one.keys[2], titleOfLink[one.LinkKey] = feed.ArticleOfLink(c.link), one.LinkKey, c.title
		} else if occurrences[one.Article]++; occurrences[one.Article] > 1 { // another edition or bulletin, with figures of its own
			one.Article, headline = address.Hash(strconv.FormatUint(one.Article, 16), strconv.Itoa(occurrences[one.Article])), 0
		}
		one.keys[0], one.keys[1] = one.Article, headline
		p.fresh = append(p.fresh, one)
	}
	slices.SortStableFunc(p.fresh, func(a, b *candidate) int { return a.Dated.Compare(b.Dated) })
	if len(p.fresh) > 0 {
		p.span = model.Span{Since: p.fresh[0].Dated.Add(-event.Window), Until: p.fresh[len(p.fresh)-1].Dated.Add(event.Window)}
	}
}

// setSource also gives the match its link's key, and reports whether the link is an article's and not a home page.
func setSource(m *coverage.Match) (isArticle bool) {
	m.Source, m.LinkKey = address.HostOfOutlet(m.Outlet), 0
	if m.Link == "" {
		return false
	} else if address.OutletOf(m.Link) == m.Outlet {
		m.Source = address.SourceOf(m.Link)
	}
	if page := address.ArticleOf(m.Link); !page.IsHome() {
		m.LinkKey = page.Key()
	}
	return m.LinkKey != 0
}

// drop takes candidates out, and counts them.
func (p *plan) drop(count *int, isUnwanted func(*candidate) bool) {
	before := len(p.fresh)
	p.fresh = slices.DeleteFunc(p.fresh, isUnwanted)
	*count += before - len(p.fresh)
}

func (p *plan) dropHeld(ctx context.Context) (held, error) {
	h, err := readHeld(ctx, p.db, p.q, p.zone, p.span)
	p.drop(&p.result.Known, h.has)
	return h, err
}

func (p *plan) dropWithdrawn(ctx context.Context) error {
	withdrawn, withdrawnErr := p.db.KeySet(ctx, "SELECT key AS value FROM medya_data.withdrawn WHERE key != 0")
	keptOut, erasuresErr := coverage.ReadKeptOut(ctx, p.db)
	p.drop(&p.result.Withdrawn, func(c *candidate) bool {
		isWithdrawn := func(key uint64) bool { return withdrawn[key] }
		return withdrawn[c.Article] || keptOut(c.Match) || c.Link != "" && slices.ContainsFunc(address.LinkKeys(c.Link), isWithdrawn)
	})
	return cmp.Or(withdrawnErr, erasuresErr)
}

func (p *plan) matchable(c *candidate) watch.Text {
	return coverage.Matchable(coverage.Text{Title: c.Title, Link: c.Link, Source: c.Source, Outlet: c.Outlet}, nil, p.q.Outlets())
}

// findWatches goes by the title, and else by the keyword. What neither places goes to the fallback, if that is a watch's ID.
func (p *plan) findWatches(h held, fallback uint64) error {
	index, places := watch.NewIndex(), map[uint64]int{}
	for place, w := range p.q.Watches() {
		query, err := watch.ParseStored(w.Query)
		if err != nil {
			return err
		}
		index.Set(w.ID, query)
		places[w.ID] = place
	}
	p.drop(&p.result.Unmatched, func(c *candidate) bool {
		text := p.matchable(c)
		if c.hits = index.Match(text); len(c.hits) == 0 && c.keyword != "" {
			text.Summary = c.keyword
			c.hits = index.Match(text)
		}
		for _, id := range h.watchesOf(c.Match) {
			if !slices.ContainsFunc(c.hits, func(hit watch.Hit) bool { return hit.ID == id }) {
				c.hits = append(c.hits, watch.Hit{ID: id})
			}
		}
		if len(c.hits) == 0 && fallback != 0 {
			c.hits, p.result.Assigned = []watch.Hit{{ID: fallback}}, p.result.Assigned+1
		} else if len(c.hits) == 0 && len(p.result.UnmatchedTitles) < mostShown {
			p.result.UnmatchedTitles = append(p.result.UnmatchedTitles, c.Title)
		}
		slices.SortFunc(c.hits, func(a, b watch.Hit) int { return places[a.ID] - places[b.ID] })
		return len(c.hits) == 0
	})
	return nil
}

func (p *plan) joinEvents(ctx context.Context, done func(n int)) error {
	stored, err := readNeighbours(ctx, p.db, p.q, p.span)
	if err != nil {
		return err
	}
	uploaded := make([]*coverage.Match, len(p.fresh))
	for i, c := range p.fresh {
		uploaded[i] = &c.Match
	}
	joinEvents(uploaded, stored, done)
	return nil
}

// describe fills in what the result says of the new articles.
func (p *plan) describe() {
	r, labels := p.result, map[uint64]string{}
	for _, w := range p.q.Watches() {
		labels[w.ID] = w.Name
	}
	r.Added, r.Media, r.Sample, r.FirstDay, r.LastDay = len(p.fresh), map[string]int{}, []Sample{}, "", ""
	for nth, c := range p.fresh {
		medium, day := cmp.Or(c.Medium, coverage.Online), c.Dated.In(p.zone).Format(time.DateOnly)
		r.Media[medium]++
		r.FirstDay, r.LastDay = cmp.Or(r.FirstDay, day), day
		if nth%(1+(len(p.fresh)-1)/mostShown) != 0 {
			continue
		}
		sample := Sample{Day: day, Outlet: p.outlets.nameOf(c.Outlet), Title: c.Title, Link: c.Link, Tone: c.tone, Clipping: coverage.Clipping{
			Medium: medium, Imported: true, Place: c.Place, Audience: c.Audience, Value: float64(c.Value) / 100,
		}}
		for _, hit := range c.hits {
			sample.Watches = append(sample.Watches, labels[hit.ID])
		}
		r.Sample = append(r.Sample, sample)
	}
}

// save stores the new articles, and lets go of each as it does. Their arrival is spread over a second, so that lists by it keep their order.
func (p *plan) save(ctx context.Context, id model.SenderID, h held, now time.Time) error {
	rules, err := coverage.ReadRules(ctx, p.db)
	if err != nil {
		return err
	}
	index, articles := watch.NewIndex(), make([]uint64, len(p.fresh))
	for i, rule := range rules {
		if query, err := watch.ParseStored(rule.Query); err == nil && rule.IsFor(p.owner.ID) {
			index.Set(uint64(i+1), query)
		}
	}
	for i, c := range p.fresh {
		articles[i] = c.Article
	}
	return coverage.SaveUploaded(ctx, p.db, p.owner.ID, articles, func(yield func(coverage.Uploaded) bool) {
		for i, c := range p.fresh {
			c.ImportID, c.Published, c.FoundAt, c.Version = uint64(id), new(c.Dated), now, now.UnixMicro()
			c.FirstSeen = slices.MaxFunc([]time.Time{c.Dated, now.Add(-time.Duration(1000*(len(articles)-i)/len(articles)) * time.Millisecond)}, time.Time.Compare)
			if h.ended[c.Article] {
				c.SwitchedAt, c.Revised = now, true
			}
			row := c.uploaded()
			for _, hit := range index.Match(p.matchable(c)) {
				row.Rules = append(row.Rules, rules[hit.ID-1])
			}
			if p.fresh[i] = nil; !yield(row) {
				return
			}
		}
	})
}

func (c *candidate) uploaded() coverage.Uploaded {
	row, m := coverage.Uploaded{Tone: c.tone}, c.Match
	for _, hit := range c.hits {
		m.WatchID, m.Words = hit.ID, hit.Words
		m.InHeadline = slices.ContainsFunc(hit.Words, func(words string) bool { return watch.HasWords(m.Title, words) })
		row.Matches = append(row.Matches, m)
	}
	return row
}

// covered gives the watches of the voices that the new articles are about, and their outlets.
func (p *plan) covered(directory *customer.Directory) (watchIDs []uint64, outlets map[string]bool) {
	found, outlets := map[uint64]bool{}, map[string]bool{}
	for _, c := range p.fresh {
		outlets[c.Outlet] = true
		for _, hit := range c.hits {
			found[hit.ID] = true
		}
	}
	for id := range found {
		watchIDs = append(watchIDs, directory.VoiceOf(directory.Watch(id))...)
	}
	return caller.WithoutRepeats(watchIDs), outlets
}
