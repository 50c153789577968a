package outside

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/sheet"
	"medya/internal/words"
)

// Correction names what to change of an article that was typed or uploaded, as a cell would have it. A nil field stays.
type Correction struct {
	Title  *string `json:"title,omitempty"`
	Link   *string `json:"link,omitempty"`
	Date   *string `json:"date,omitempty" doc:"Such as 2026-01-31 or 2026-01-31 14:30."`
	Outlet *string `json:"outlet,omitempty" doc:"A name or a domain."`
	Medium *string `json:"medium,omitempty"`
	Place  *string `json:"place,omitempty" doc:"The page, or the duration."`
	Reach  *string `json:"reach,omitempty"`
	Value  *string `json:"value,omitempty"`
}

func correct[T any](field *T, typed *string, parse func(string) (T, error)) (err error) {
	if typed != nil {
		*field, err = parse(*typed)
	}
	return err
}

func (c Correction) apply(m *coverage.Match, outlets *outletFinder, now time.Time) error {
	reader := rowReader{dates: sheet.Dates{Order: sheet.DayFirst, Zone: now.Location()}, now: now}
	amount := func(scale float64) func(string) (uint64, error) {
		return func(typed string) (uint64, error) {
			n, err := sheet.Amounts{}.Read(typed)
			return uint64(math.Round(scale * n)), err
		}
	}
	medium, followsLink, outletName := m.Medium, m.Link != "" && address.OutletOf(m.Link) == m.Outlet, ""
	err := cmp.Or(
		correct(&m.Title, c.Title, coverage.ParseTitle), correct(&m.Link, c.Link, parseLink), correct(&medium, c.Medium, coverage.ParseMedium),
		correct(&m.Dated, c.Date, func(typed string) (time.Time, error) { return reader.readDate(typed, "") }),
		correct(&m.Place, c.Place, func(typed string) (string, error) { return parsePlace(typed, "") }),
		correct(&outletName, c.Outlet, func(typed string) (string, error) { return parseOutletName(typed, false) }),
		correct(&m.Audience, c.Reach, amount(1)), correct(&m.Value, c.Value, amount(100)))
	if err != nil {
		return caller.AsInvalid(err)
	}
	if m.Medium = coverage.StoredMedium(medium); outletName != "" {
		m.Outlet = outlets.outletOf(clipping{outletName: outletName})
	} else if followsLink && m.Link != "" {
		m.Outlet = address.OutletOf(m.Link)
	}
	if c.Date != nil {
		m.Published = new(m.Dated)
	}
	setSource(m)
	return nil
}

// Correct changes a typed or uploaded article for its customer. It keeps its ID, its watches, its event and all that was said of it.
func (s Analyst) Correct(ctx context.Context, id string, correction Correction) (coverage.Article, error) {
	shown, articleErr := s.coverage.Article(ctx, id)
	zone, zoneErr := settings.ReadZone(ctx, s.db)
	outlets, outletsErr := newOutletFinder(ctx, s.db, nil)
	if err := cmp.Or(articleErr, zoneErr, outletsErr); err != nil || correction == (Correction{}) {
		return shown, err
	}
	err := s.caller.Edit(ctx, db.CoverageLock(customer.Key(shown.Labels[0].CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		versions, err := s.corrected(ctx, shown, correction, outlets, time.Now().In(zone))
		if err != nil {
			return nil, err
		} else if err := outlets.saveNames(ctx, s.db, map[string]bool{versions[len(versions)-1].Outlet: true}); err != nil {
			return nil, err
		}
		return caller.ChangesOfID("coverage correct", shown.ID, words.New("an article"), words.Verbatim(shown.Customer)),
			coverage.SaveFindings(ctx, s.db, coverage.Findings{Matches: versions})
	})
	if err != nil {
		return shown, err
	}
	return s.coverage.Article(ctx, shown.ID)
}

// corrected gives the versions to be stored. A mention's day is part of its key, so one that moves leaves a marker behind.
func (s Analyst) corrected(
	ctx context.Context, shown coverage.Article, correction Correction, outlets *outletFinder, now time.Time,
) (versions []coverage.Match, err error) {
	stored, storedErr := coverage.ReadMatchesOf(ctx, s.db, []uint64{shown.Number}, nil)
	keptOut, erasuresErr := coverage.ReadKeptOut(ctx, s.db)
	if err := cmp.Or(storedErr, erasuresErr); err != nil {
		return nil, err
	}
	for _, w := range shown.Labels {
		before, exists := stored[shown.Number][w.ID]
		if !exists || before.Ended {
			continue
		} else if before.FeedID != 0 {
			return nil, caller.Invalid("a feed has brought this article, so only its publisher can change it")
		}
		m := before
		if err := correction.apply(&m, outlets, now); err != nil {
			return nil, err
		}
		withdrawn, err := coverage.ReadWithdrawn(ctx, s.db, address.LinkKeys(m.Link))
		if err != nil || keptOut(m) || m.Link != "" && len(withdrawn) > 0 {
			return nil, cmp.Or(err, coverage.ErrWithdrawn)
		}
		if query, err := watch.ParseStored(w.Query); err == nil && m.Title != before.Title {
			m.Words = query.WordsIn(watch.Text{Title: m.Title})
			m.InHeadline, m.Concern, m.ConcernWords = len(m.Words) > 0, "", ""
		}
		marker := before.End(now)
		if m.Revised, m.Version = true, marker.Version+1; !m.Dated.Equal(before.Dated) {
			m.FirstSeen, versions = slices.MaxFunc([]time.Time{m.FirstSeen, m.Dated}, time.Time.Compare), append(versions, marker)
		}
		versions = append(versions, m)
	}
	if len(versions) == 0 {
		return nil, &caller.NotFoundError{Noun: caller.AnArticle, Name: shown.ID}
	}
	return versions, nil
}
