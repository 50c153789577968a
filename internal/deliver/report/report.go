// Package report reads a customer's figures for a period, and lays them out as HTML and as a workbook.
// The figures themselves are defined by the views of schema/views.sql.
package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
)

// How long a report's lists are.
const (
	mostProvinces = 100 // all of Turkey's
	topOutlets    = 15
	eventsOfRole  = 10
	mostMarked    = 200
)

// Report is all that is known of a period, but for the list of its articles.
type Report struct {
	Customer string `json:"customer"`
	model.Span
	Timezone string    `json:"timezone"`
	MadeAt   time.Time `json:"made_at"`
	Coverage
	OutletsWithoutReach uint64         `json:"outlets_without_reach"`
	Own                 Coverage       `json:"own" doc:"The articles that an own watch found."`
	Previous            Previous       `json:"previous"`
	ShareOfVoice        []WatchFigures `json:"share_of_voice" doc:"The own and competitor watches."`
	Topics              []WatchFigures `json:"topics"`
	Tone                ToneCounts     `json:"tone"`
	Timeline            Timeline       `json:"timeline"`
	Kinds               []Figures      `json:"kinds" doc:"The key is empty for outlets that have no kind."`
	Provinces           []Figures      `json:"provinces"`
	TopOutlets          []Figures      `json:"top_outlets"`
	LargestEvents       []ReportEvent  `json:"largest_events" doc:"Up to 10 of each role."`
	Marked              []Article      `json:"marked" doc:"Up to 200 of the articles that are marked for the report."`
	MarkedArticles      uint64         `json:"marked_articles"`
	// RecordsBegin is when the customer's oldest article that is still kept was found, or the zero time.
	RecordsBegin time.Time `json:"records_begin,omitzero"`
}

// Previous is the period with which a report's is compared.
type Previous struct {
	model.Span
	Coverage
	Own      Coverage `json:"own"`
	Complete bool     `json:"complete" doc:"False if the records begin after its first day, so that a change would mislead."`
}

// Read asks for a customer's figures. The span's ends may be in any zone.
func Read(ctx context.Context, conn *db.DB, customer customer.Customer, span model.Span) (Report, error) {
	settings, settingsErr := settings.Read(ctx, conn)
	begin, beginErr := coverage.ReadMentionsBegin(ctx, conn, caller.Scope{Limited: true, CustomerIDs: []string{customer.ID}})
	if err := cmp.Or(settingsErr, beginErr); err != nil {
		return Report{}, err
	}
	now, span := time.Now().In(settings.Zone).Truncate(time.Millisecond), span.In(settings.Zone)
	r := Report{
		Customer: customer.Name, Span: span, Timezone: settings.Zone.String(), MadeAt: now, Previous: Previous{Span: span.Before()}, Timeline: newTimeline(span),
	}
	if !begin.IsZero() {
		horizon := now.Add(-settings.Matched)
		r.RecordsBegin = slices.MaxFunc([]time.Time{begin, horizon}, time.Time.Compare).In(settings.Zone)
		r.Previous.Complete = r.covers(r.Previous.Span) && !horizon.After(r.Previous.Since)
	}

	var watches, formerWatches []WatchFigures
	var voices map[uint64][]uint64
	period := newPeriod(conn, customer.Name, span)
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(3) // which leaves a door connections for others
	reads.Go(func() error { return r.readEvents(ctx, period) })
	reads.Go(func() error { return r.readFigures(ctx, period) })
	reads.Go(func() error { return r.Timeline.read(ctx, period) })
	reads.Go(func() (err error) { watches, err = period.Watches(ctx); return err })
	reads.Go(func() (err error) { voices, err = period.VoicesOverTime(ctx, r.Timeline.Starts); return err })
	if !begin.IsZero() && r.RecordsBegin.Before(span.Since) {
		// Starting at the records keeps the start within the years that ClickHouse knows.
		since := slices.MaxFunc([]time.Time{r.Previous.Since, begin}, time.Time.Compare)
		before := newPeriod(conn, customer.Name, model.Span{Since: since, Until: span.Since})
		reads.Go(func() error { return r.Previous.read(ctx, before) })
		reads.Go(func() (err error) { formerWatches, err = before.Watches(ctx); return err })
	}
	if err := reads.Wait(); err != nil {
		return Report{}, err
	}
	r.setWatches(watches, formerWatches, voices)
	return r, nil
}

// covers reports whether the records begin by a span's first day, and before its end.
func (r *Report) covers(span model.Span) bool {
	return r.RecordsBegin.Before(span.Until) && !model.StartOfDay(r.RecordsBegin).After(span.Since)
}

func (r *Report) readFigures(ctx context.Context, period periodQuery) error {
	figures, err := period.Figures(ctx, mostProvinces)
	if err != nil {
		return err
	}
	r.Kinds, r.Provinces, r.TopOutlets, r.Marked = []Figures{}, []Figures{}, []Figures{}, []Article{}
	for _, f := range figures {
		switch {
		case f.Of == OfAll:
			r.Coverage, r.Tone, r.OutletsWithoutReach, r.MarkedArticles = f.Coverage, f.ToneCounts, f.OutletsWithoutReach, f.Marked
		case f.Of == OfRole && f.Key == customer.Own:
			r.Own = f.Coverage
		case f.Of == OfKind:
			r.Kinds = append(r.Kinds, f)
		case f.Of == OfProvince && f.Key != "":
			r.Provinces = append(r.Provinces, f)
		case f.Of == OfOutlet && len(r.TopOutlets) < topOutlets:
			r.TopOutlets = append(r.TopOutlets, f)
		}
	}
	order := append(slices.Clone(model.Kinds), "")
	slices.SortFunc(r.Kinds, func(a, b Figures) int { return slices.Index(order, a.Key) - slices.Index(order, b.Key) })
	if r.MarkedArticles == 0 {
		return nil
	}
	marked, err := period.Marked(ctx, mostMarked)
	r.Marked = append(r.Marked, marked...)
	return err
}

func (p *Previous) read(ctx context.Context, period periodQuery) error {
	figures, err := period.Figures(ctx, len(customer.WatchRoles))
	for _, f := range figures {
		if f.Of == OfAll {
			p.Coverage = f.Coverage
		} else if f.Of == OfRole && f.Key == customer.Own {
			p.Own = f.Coverage
		}
	}
	return err
}

// readEvents ranks the events first, so that only a few headlines need be read.
func (r *Report) readEvents(ctx context.Context, period periodQuery) error {
	r.LargestEvents = []ReportEvent{}
	events, err := period.Events(ctx, eventsOfRole)
	if err != nil || len(events) == 0 {
		return err
	}
	var ids []uint64
	for _, event := range events {
		ids = append(ids, event.FirstArticle)
	}
	articles, err := period.Articles(ctx, ids)
	for _, event := range events {
		// It may have been taken down meanwhile.
		if i := slices.IndexFunc(articles, func(a Article) bool { return a.ID == event.FirstArticle }); i >= 0 {
			event.First = articles[i]
			r.LargestEvents = append(r.LargestEvents, event)
		}
	}
	return err
}

func (r *Report) setWatches(watches, formerWatches []WatchFigures, voices map[uint64][]uint64) {
	former := map[uint64]WatchFigures{}
	for _, w := range formerWatches {
		former[w.WatchID] = w
	}
	r.ShareOfVoice, r.Topics = []WatchFigures{}, []WatchFigures{}
	for _, w := range watches {
		w.PreviousArticles, w.PreviousShare = former[w.WatchID].Articles, former[w.WatchID].Share
		if w.Share == nil {
			r.Topics = append(r.Topics, w)
			continue
		}
		w.Timeline = r.Timeline.orZeros(voices[w.WatchID])
		r.ShareOfVoice = append(r.ShareOfVoice, w)
	}
}

// HasOwn reports whether any of the customer's watches looks for the customer itself.
func (r Report) HasOwn() bool {
	return len(r.ShareOfVoice) > 0 && r.ShareOfVoice[0].Role == customer.Own
}
