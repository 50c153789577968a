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

// Read asks for a customer's figures. The span must have both ends, which may be in any zone.
func Read(ctx context.Context, conn *db.DB, owner customer.Customer, choice Choice) (Report, error) {
	stored, settingsErr := settings.Read(ctx, conn)
	period, periodErr := newPeriod(ctx, conn, owner.ID, choice)
	profile, profileErr := readProfile(ctx, conn, owner.ID)
	agency, agencyErr := settings.ReadAgency(ctx, conn)
	if err := cmp.Or(settingsErr, periodErr, profileErr, agencyErr); err != nil {
		return Report{}, err
	}
	r := newReport(owner.Name, choice, time.Now().In(stored.Zone), agency)
	r.CustomerID, r.profile = owner.ID, profile
	var during, before coverage.Overview
	reads, readsCtx := errgroup.WithContext(ctx)
	reads.SetLimit(3) // which leaves a door connections for others
	for _, read := range []func(context.Context) error{
		func(ctx context.Context) error { return r.readFigures(ctx, period) },
		func(ctx context.Context) (err error) {
			r.LargestEvents, err = period.Events(ctx, eventsOfRole)
			return err
		},
		func(ctx context.Context) (err error) {
			r.OwnNews.Messages, err = period.Messages(ctx, profile.Messages)
			return err
		},
		func(ctx context.Context) (err error) {
			r.OutletsWatched, err = period.OutletsWatched(ctx, r.Span)
			return err
		},
		func(ctx context.Context) (err error) {
			r.edited, err = readSummary(ctx, conn, owner.ID, choice)
			return err
		},
		func(ctx context.Context) (err error) {
			during, err = period.Overview(ctx, r.Timeline.Starts, coverage.WithTones)
			return err
		},
		func(ctx context.Context) (err error) {
			before, err = r.readPrevious(ctx, period, stored.Matched)
			return err
		},
	} {
		reads.Go(func() error { return read(readsCtx) })
	}
	if err := reads.Wait(); err != nil {
		return Report{}, err
	}
	r.setVoices(during, before)
	r.compareMedia(period.Watches())
	for i, message := range r.OwnNews.Messages {
		r.OwnNews.Messages[i].Share = min(float64(shareOf(message.Articles, r.OwnNews.Articles)), 1) // news may have come between the two counts
	}
	return r, r.setSummary(ctx, period)
}

func newReport(name string, choice Choice, now time.Time, agency settings.Letterhead) Report {
	span := choice.In(now.Location())
	return Report{
		Customer: name, Span: span, Tag: choice.Tag, Language: choice.language(), Timezone: now.Location().String(), MadeAt: now.Truncate(time.Millisecond),
		Previous: Previous{Span: span.Before()}, Timeline: newTimeline(span), agency: agency, Dossier: choice.dossier.Name, dossier: choice.dossier,
		Kinds: []Figures{}, Provinces: []Figures{}, TopOutlets: []Figures{}, Marked: []Article{}, Starred: []ReportEvent{}, Negative: []ReportEvent{},
		OwnNews: OwnNews{Media: []Figures{}, Tiers: []Figures{}, Placements: []Figures{}},
	}
}

func (r *Report) readPrevious(ctx context.Context, period period, kept time.Duration) (before coverage.Overview, err error) {
	begin, err := period.RecordsBegin(ctx)
	if err != nil || begin.IsZero() {
		return before, err
	}
	r.setBeginnings(begin, r.MadeAt.Add(-kept), period.Watches())
	if !r.RecordsBegin.Before(r.Since) {
		return before, nil
	}
	former := period.during(r.Previous.Span)
	if before, err = former.Overview(ctx, []time.Time{r.Previous.Since}, coverage.CountsAlone); err != nil {
		return before, err
	}
	totals, err := former.Totals(ctx)
	for _, f := range totals {
		switch f.Of {
		case OfAll:
			r.Previous.Coverage = f.Coverage
		case OfRole:
			r.Previous.Own = f.Coverage
		default:
			r.Previous.media = append(r.Previous.media, f)
		}
	}
	return before, err
}

// compareMedia ends the comparison where a medium that matters in one period was evidently not uploaded for the other.
func (r *Report) compareMedia(watches []customer.Watch) {
	isUploaded := func(w customer.Watch) bool { return w.InShareOfVoice() && w.UploadedFrom != 0 }
	hasOffline := slices.ContainsFunc(r.OwnNews.Media, func(f Figures) bool { return f.Key != coverage.Online })
	r.hasUnevenUploads = hasOffline && slices.ContainsFunc(watches, func(w customer.Watch) bool { return w.InShareOfVoice() && !isUploaded(w) })
	wasCrawled := !slices.ContainsFunc(watches, func(w customer.Watch) bool { return w.UploadedFrom != 0 && w.Added > r.Previous.Since.UnixMicro() })
	for _, pair := range [][2][]Figures{{r.OwnNews.Media, r.Previous.media}, {r.Previous.media, r.OwnNews.Media}} {
		var all uint64
		for _, f := range pair[0] {
			all += f.Articles
		}
		for _, f := range pair[0] {
			isInBoth := slices.ContainsFunc(pair[1], func(other Figures) bool { return other.Key == f.Key })
			if r.Previous.Complete && !isInBoth && 10*f.Articles >= all && (f.Key != coverage.Online || !wasCrawled) {
				r.Previous.Complete, r.Previous.unlikeMedium = false, f.Key
			}
		}
	}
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
	for _, f := range figures {
		if f.Of == OfOutlet || f.Of == OfOwnOutlet {
			f.Name = names.Of(f.Key)
		}
		r.addFigures(f, period.ownRole())
	}
	sortByKeys(r.Kinds, append(slices.Clone(model.Kinds), ""))
	sortByKeys(r.OwnNews.Media, coverage.Media)
	sortByKeys(r.OwnNews.Tiers, []string{"1", "2", "3", ""})
	sortByKeys(r.OwnNews.Placements, []string{inHeadline, inPassing})
	return cmp.Or(r.readMarked(ctx, period), r.readNegative(ctx, period))
}

func sortByKeys(figures []Figures, order []string) {
	slices.SortFunc(figures, func(a, b Figures) int { return slices.Index(order, a.Key) - slices.Index(order, b.Key) })
}

func (r *Report) addFigures(f Figures, ownRole string) {
	own := &r.OwnNews
	if f.Of == OfAll && ownRole == "" || f.Of == OfRole && f.Key == ownRole {
		own.Figures = f
	}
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
	case f.Of == OfMedium:
		own.Media = append(own.Media, f)
	case f.Of == OfTier:
		own.Tiers = append(own.Tiers, f)
	case f.Of == OfPlacement:
		own.Placements = append(own.Placements, f)
	case f.Of == OfOwnOutlet:
		own.topOutlets = append(own.topOutlets, f)
	}
}

func (r *Report) readMarked(ctx context.Context, period period) (err error) {
	if r.MarkedArticles == 0 {
		return nil
	}
	period.Query = period.OnlyMarked()
	if r.Starred, err = period.Events(ctx, mostPicked); err != nil {
		return err
	}
	marked, err := period.FirstArticles(ctx, mostMarked)
	for _, a := range marked {
		r.Marked = append(r.Marked, period.articleOf(a))
	}
	return err
}

// readNegative never takes a competitor's bad news for the customer's.
func (r *Report) readNegative(ctx context.Context, period period) error {
	if r.OwnNews.Negative == 0 {
		return nil
	}
	negative, err := period.narrowed(ctx, func(f *coverage.Filter) { f.Role, f.Tone = cmp.Or(period.ownRole(), customer.Topic), coverage.Negative })
	if err == nil {
		r.Negative, err = negative.Events(ctx, mostPicked)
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
