package coverage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"medya/internal/customer"
)

// ToneCounts count articles by their tone.
type ToneCounts struct {
	Positive uint64 `ch:"positive" json:"positive"`
	Neutral  uint64 `ch:"neutral" json:"neutral"`
	Negative uint64 `ch:"negative" json:"negative"`
	None     uint64 `ch:"no_tone" json:"none"`
}

// Count is a number of articles, in all and in each bucket of a timeline.
type Count struct {
	Articles int
	Timeline []int
	Tones    ToneCounts
}

func (c *Count) add(articles, bucket int, tone string) {
	c.Articles, c.Timeline[bucket] = c.Articles+articles, c.Timeline[bucket]+articles
	switch tone {
	case Positive:
		c.Tones.Positive += uint64(articles)
	case Neutral:
		c.Tones.Neutral += uint64(articles)
	case Negative:
		c.Tones.Negative += uint64(articles)
	default:
		c.Tones.None += uint64(articles)
	}
}

// Series is a voice, a topic or an internal watch. Where several customers are in view it is a customer, and its Role is empty.
type Series struct {
	customer.Voice
	// Count has all its articles, and Led those of which it is the first series. Compared has those that its Share is of.
	Count
	Led, Compared Count
	Share         float64
	HasShare      bool
}

// Overview counts the articles of a period.
type Overview struct {
	Count
	// Internal counts the articles that only internal watches found.
	Internal int
	// InHeadline counts those that have their leading voice's name in the headline. It leaves out what was tallied.
	InHeadline int
	// Series are in the order in which they lead an article, and include those that have none.
	Series []Series
	// ComparedSince is from when all voices were watched, if that is after the period's start.
	ComparedSince time.Time
	// Outlets has those with most articles first.
	Outlets []OutletCount
	// TalliedAt is when the earlier days were counted, if that was not just now.
	TalliedAt time.Time
}

// OutletCount is an outlet's part of an Overview.
type OutletCount struct {
	Outlet, Name string
	Articles     int
}

// Detail is what an Overview has besides its counts.
type Detail int

// The details.
const (
	CountsAlone Detail = iota
	WithOutlets
	WithTones
)

// Overview counts the picked articles in buckets that are given by their starts, in order.
func (q Query) Overview(ctx context.Context, buckets []time.Time, detail Detail) (Overview, error) {
	empty := func() Count { return Count{Timeline: make([]int, len(buckets))} }
	o := Overview{Count: empty()}
	for _, voice := range q.series() {
		o.Series = append(o.Series, Series{
			Voice: voice, Count: empty(), Led: empty(), Compared: empty(), HasShare: voice.Role != "" && voice.Watches[0].InShareOfVoice() && !voice.Watches[0].Internal,
		})
	}
	compared := customer.ComparedSince(q.watches)
	if len(q.customerKeys) == 1 && compared.After(q.filter.Since) {
		o.ComparedSince = compared
	}
	byOutlet := map[string]int{}
	add := func(g group) {
		if g.Outlet != "" {
			byOutlet[q.facts.outlets.Of(g.Outlet).Domain] += g.articles
		} else if len(g.Ranks) > 0 {
			q.addGroup(&o, g)
		}
	}
	live, err := q.readTallies(ctx, &o, buckets, add)
	if err == nil {
		err = live.eachGroup(ctx, o.Series, buckets, compared, detail, add)
	}
	if err != nil {
		return o, err
	}
	o.setShares()
	names, err := q.OutletNames()
	for _, outlet := range slices.SortedFunc(maps.Keys(byOutlet), func(a, b string) int { return cmp.Or(byOutlet[b]-byOutlet[a], cmp.Compare(a, b)) }) {
		o.Outlets = append(o.Outlets, OutletCount{outlet, names.Of(outlet), byOutlet[outlet]})
	}
	return o, err
}

func (q Query) series() (series []customer.Voice) {
	if len(q.customerKeys) > 1 {
		for _, watches := range Fold(q.watches, func(w customer.Watch) string { return w.CustomerID }) {
			series = append(series, customer.Voice{Name: watches[0].Customer, Watches: watches})
		}
		return series
	}
	series = customer.Voices(slices.DeleteFunc(slices.Clone(q.watches), func(w customer.Watch) bool { return w.Internal }))
	for _, w := range q.watches {
		if w.Internal {
			series = append(series, customer.Voice{Name: w.Name, Role: w.Role, Watches: []customer.Watch{w}})
		}
	}
	return series
}

func (q Query) addGroup(o *Overview, g group) {
	if g.Ranks[0]%2 == 0 {
		o.InHeadline += g.articles
	}
	for nth, place := range g.series() {
		series := &o.Series[place]
		tone := Decision{Negative: g.Negative, Positive: g.Positive, Neutral: g.Neutral}.toneOf(q.facts.directory.VoiceOf(series.Watches[0])[:1])
		series.add(g.articles, g.bucket, tone)
		if g.IsCompared {
			series.Compared.add(g.articles, g.bucket, tone)
		}
		if nth > 0 {
			continue
		}
		o.add(g.articles, g.bucket, tone)
		series.Led.add(g.articles, g.bucket, tone)
		if series.Role != "" && series.Watches[0].Internal {
			o.Internal += g.articles
		}
	}
}

// setShares counts an article for each voice that it is about, so the shares add up to 1.
func (o *Overview) setShares() {
	all := 0
	for _, s := range o.Series {
		if s.HasShare {
			all += s.Compared.Articles
		}
	}
	for i, s := range o.Series {
		if s.HasShare {
			o.Series[i].Share = float64(s.Compared.Articles) / float64(max(all, 1))
		}
	}
}
