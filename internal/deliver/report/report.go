// Package report reads a customer's figures for a period, and lays them out as HTML and as a workbook.
package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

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
	Customer   string `json:"customer"`
	CustomerID string `json:"-"`
	model.Span
	Timezone string    `json:"timezone"`
	MadeAt   time.Time `json:"made_at"`
	Coverage
	OutletsWithoutReach uint64              `json:"outlets_without_reach"`
	OutletsWatched      int                 `json:"outlets_watched" doc:"Those that had a working feed at some time in the period."`
	Own                 Coverage            `json:"own" doc:"The articles that an own watch found."`
	Previous            Previous            `json:"previous"`
	ShareOfVoice        []VoiceFigures      `json:"share_of_voice" doc:"The customer's own voice, and each competitor's."`
	ComparedSince       time.Time           `json:"compared_since" doc:"From when in the period all voices were watched, and shares are counted."`
	Topics              []VoiceFigures      `json:"topics"`
	Tone                coverage.ToneCounts `json:"tone"`
	Timeline            Timeline            `json:"timeline"`
	Kinds               []Figures           `json:"kinds" doc:"The key is empty for outlets that have no kind."`
	Provinces           []Figures           `json:"provinces"`
	TopOutlets          []Figures           `json:"top_outlets"`
	LargestEvents       []ReportEvent       `json:"largest_events" doc:"Up to 10 of each role."`
	Marked              []Article           `json:"marked" doc:"Up to 200 of the articles that are marked for the report."`
	MarkedArticles      uint64              `json:"marked_articles"`
	// RecordsBegin is when the customer's oldest article that is still kept was found, or the zero time.
	RecordsBegin time.Time `json:"records_begin,omitzero"`
	WatchedSince time.Time `json:"watched_since,omitzero" doc:"From when all of the customer's watches were watched."`
}

// Previous is the period with which a report's is compared.
type Previous struct {
	model.Span
	Coverage
	Own      Coverage `json:"own"`
	Complete bool     `json:"complete" doc:"False if the records or any watch begin after its first day, so that a change would mislead."`
}

// Read asks for a customer's figures. The span's ends may be in any zone.
func Read(ctx context.Context, conn *db.DB, owner customer.Customer, span model.Span) (Report, error) {
	settings, settingsErr := settings.Read(ctx, conn)
	period, periodErr := newPeriod(ctx, conn, owner.ID, span)
	if err := cmp.Or(settingsErr, periodErr); err != nil {
		return Report{}, err
	}
	now, span := time.Now().In(settings.Zone).Truncate(time.Millisecond), span.In(settings.Zone)
	r := Report{
		Customer: owner.Name, CustomerID: owner.ID, Span: span, Timezone: settings.Zone.String(), MadeAt: now,
		Previous: Previous{Span: span.Before()}, Timeline: newTimeline(span),
	}
	var during, before coverage.Overview
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(3) // which leaves a door connections for others
	reads.Go(func() (err error) { r.LargestEvents, err = period.Events(ctx, eventsOfRole); return err })
	reads.Go(func() error { return r.readFigures(ctx, period) })
	reads.Go(func() (err error) { r.OutletsWatched, err = period.OutletsWatched(ctx, span); return err })
	reads.Go(func() (err error) {
		during, err = period.Overview(ctx, r.Timeline.Starts, coverage.WithTones)
		return err
	})
	reads.Go(func() error {
		begin, err := period.RecordsBegin(ctx)
		if err != nil || begin.IsZero() {
			return err
		}
		r.setBeginnings(begin, now.Add(-settings.Matched), period.Watches())
		if !r.RecordsBegin.Before(span.Since) {
			return nil
		}
		former := period.during(r.Previous.Span)
		if before, err = former.Overview(ctx, []time.Time{r.Previous.Since}, coverage.CountsAlone); err != nil {
			return err
		}
		r.Previous.Coverage, r.Previous.Own, err = former.Totals(ctx)
		return err
	})
	if err := reads.Wait(); err != nil {
		return Report{}, err
	}
	r.setVoices(during, before)
	return r, nil
}

// setBeginnings allows a comparison only with a period that was watched alike, and is still kept.
func (r *Report) setBeginnings(first, horizon time.Time, watches []customer.Watch) {
	r.RecordsBegin = slices.MaxFunc([]time.Time{first, horizon}, time.Time.Compare).In(r.Since.Location())
	r.WatchedSince = slices.MaxFunc([]time.Time{customer.AllWatchedSince(watches), r.RecordsBegin}, time.Time.Compare).In(r.Since.Location())
	r.Previous.Complete = r.covers(r.Previous.Span) && !horizon.After(r.Previous.Since) && !customer.AllWatchedSince(watches).After(r.Previous.Since)
}

// covers reports whether the records begin by a span's first day, and before its end.
func (r *Report) covers(span model.Span) bool {
	return r.RecordsBegin.Before(span.Until) && !model.StartOfDay(r.RecordsBegin).After(span.Since)
}

func (r *Report) readFigures(ctx context.Context, period period) error {
	figures, figuresErr := period.Figures(ctx, mostProvinces)
	names, namesErr := period.OutletNames()
	if err := cmp.Or(figuresErr, namesErr); err != nil {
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
			f.Name = names.Of(f.Key)
			r.TopOutlets = append(r.TopOutlets, f)
		}
	}
	order := append(slices.Clone(model.Kinds), "")
	slices.SortFunc(r.Kinds, func(a, b Figures) int { return slices.Index(order, a.Key) - slices.Index(order, b.Key) })
	if r.MarkedArticles == 0 {
		return nil
	}
	marked, err := period.OnlyMarked().FirstArticles(ctx, mostMarked)
	for _, a := range marked {
		r.Marked = append(r.Marked, period.articleOf(a))
	}
	return err
}

func (r *Report) setVoices(during, before coverage.Overview) {
	r.ShareOfVoice, r.Topics, r.ComparedSince = []VoiceFigures{}, []VoiceFigures{}, cmp.Or(during.ComparedSince, r.Since).In(r.Since.Location())
	r.Timeline.count(during.Series)
	for i, series := range during.Series {
		v := VoiceFigures{
			Voice: series.Name, Watch: series.Watches[0].Name, Watches: customer.NamesOf(series.Watches), Label: series.Label(), Role: series.Role,
			Articles: uint64(series.Articles), ToneCounts: series.Tones, PeriodTones: series.Tones,
		}
		var former coverage.Series
		if len(before.Series) > 0 {
			former = before.Series[i]
		}
		if !series.HasShare {
			v.PreviousArticles = uint64(former.Articles)
			r.Topics = append(r.Topics, v)
			continue
		} else if former.HasShare {
			v.PreviousArticles, v.PreviousShare = uint64(former.Compared.Articles), &former.Share
		}
		v.Articles, v.ToneCounts, v.Share, v.Timeline = uint64(series.Compared.Articles), series.Compared.Tones, &series.Share, unsigned(series.Compared.Timeline)
		r.ShareOfVoice = append(r.ShareOfVoice, v)
	}
	byRoleAndSize := func(a, b VoiceFigures) int {
		return cmp.Or(slices.Index(customer.WatchRoles, a.Role)-slices.Index(customer.WatchRoles, b.Role),
			cmp.Compare(b.Articles, a.Articles), cmp.Compare(a.Watch, b.Watch))
	}
	slices.SortFunc(r.ShareOfVoice, byRoleAndSize)
	slices.SortFunc(r.Topics, byRoleAndSize)
}

// HasOwn reports whether any of the customer's watches looks for the customer itself.
func (r Report) HasOwn() bool {
	return len(r.ShareOfVoice) > 0 && r.ShareOfVoice[0].Role == customer.Own
}
