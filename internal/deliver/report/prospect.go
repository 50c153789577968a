package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/export"
	"medya/internal/match/event"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/source"
)

// Prospect is a company that is no customer. Its name and its rivals are lines as a customer's set-up takes them.
type Prospect struct {
	Name     string   `json:"name"`
	Rivals   []string `json:"rivals"`
	Language string   `json:"language,omitempty" enum:"tr,en" default:"tr"`
}

// Bounds that keep the comparison on one page, and its work short.
const mostRivals, mostProspected = 5, 20_000

func (p Prospect) watches() ([]customer.Watch, error) {
	watches := customer.WatchesOfLine(p.Name, customer.Own, "org:")
	if len(watches) == 0 {
		return nil, caller.Invalid("the company’s name is missing")
	}
	for _, line := range p.Rivals {
		watches = append(watches, customer.WatchesOfLine(line, customer.Competitor, "org:")...)
	}
	if len(watches) < 2 || len(watches) > 1+mostRivals {
		return nil, caller.Invalid("a comparison has 1 to %d competitors", mostRivals)
	}
	for _, w := range watches {
		if err := caller.CheckName(w.Name); err != nil {
			return nil, err
		}
	}
	return watches, nil
}

// prospected is an article, with the places of the watches that found it.
type prospected struct {
	Article
	summary string
	voices  []int
}

// Compare sets a prospect beside its rivals, and stores nothing. It goes by the last days, for which all news is still held:
// what is older was kept only where some customer's watch found it.
func (s Analyst) Compare(ctx context.Context, prospect Prospect) (Report, error) {
	watches, watchesErr := prospect.watches()
	stored, settingsErr := settings.Read(ctx, s.db)
	agency, agencyErr := settings.ReadAgency(ctx, s.db)
	if err := cmp.Or(watchesErr, settingsErr, agencyErr); err != nil {
		return Report{}, err
	}
	done, err := s.caller.AdmitTrial(ctx)
	if err != nil {
		return Report{}, err
	}
	defer done()
	now := time.Now().In(stored.Zone).Truncate(time.Millisecond)
	span := model.Span{Since: now.Add(-stored.Visible()), Until: now}
	found, err := s.findProspected(ctx, watches, span)
	if err != nil {
		return Report{}, err
	}
	if len(found) > 0 && found[0].FirstSeen.After(span.Since) { // a young installation
		span.Since = found[0].Dated
	}
	span.Since = span.Since.Truncate(time.Minute)
	r := newReport(watches[0].Name, Choice{Span: span, Language: prospect.Language}, now, agency)
	r.countProspected(found, watches)
	r.OutletsWatched, err = source.ReadOutletsWatched(ctx, s.db, span, "")
	r.quoteListed()
	r.Summary = r.layout().plain(r.layout().summary())
	return r, err
}

// findProspected gives the oldest first.
func (s Analyst) findProspected(ctx context.Context, watches []customer.Watch, span model.Span) ([]*prospected, error) {
	outlets, outletsErr := source.ReadOutlets(ctx, s.db)
	names, namesErr := source.ReadOutletLabels(ctx, s.db)
	err, byArticle := cmp.Or(outletsErr, namesErr), map[uint64]*prospected{}
	for place := 0; place < len(watches) && err == nil; place++ {
		err = coverage.Search(ctx, s.db, watches[place].Query, coverage.TextFilter{RecentOnly: true}, func(text coverage.Text, _ watch.Hit) {
			dated, outlet := coverage.DateOf(text.Published, text.FirstSeen, span.Since.Location()), outlets.Of(text.Outlet)
			if dated.Before(span.Since) || !dated.Before(span.Until) || len(byArticle) > mostProspected {
				return
			} else if byArticle[text.Article] == nil {
				byArticle[text.Article] = &prospected{summary: text.Summary, Article: Article{
					ID: text.Article, Title: text.Title, Link: text.Link, Outlet: outlet.Domain, OutletName: names.Of(outlet.Domain), Reach: outlet.Reach,
					Published: text.Published, FirstSeen: text.FirstSeen, Dated: dated, Appeared: dated, Day: dated.In(span.Since.Location()).Format(time.DateOnly),
					Role: watches[place].Role, Watches: []string{}, Clipping: coverage.Clipping{Medium: coverage.Online},
				}}
			}
			if one := byArticle[text.Article]; !slices.Contains(one.voices, place) {
				one.voices, one.Watches = append(one.voices, place), append(one.Watches, watches[place].Name)
			}
		})
	}
	if len(byArticle) > mostProspected {
		return nil, caller.Invalid("these names are in over %d articles, so one of them must be a common word", mostProspected)
	}
	oldestFirst := func(a, b *prospected) int { return cmp.Or(a.Dated.Compare(b.Dated), cmp.Compare(a.ID, b.ID)) }
	return slices.SortedFunc(maps.Values(byArticle), oldestFirst), err
}

func (r *Report) countProspected(found []*prospected, watches []customer.Watch) {
	r.Timeline.count(nil)
	r.ComparedSince, r.Topics, r.OwnNews.Messages, r.LargestEvents = r.Since, []VoiceFigures{}, []MessageFigures{}, []ReportEvent{}
	for _, w := range watches {
		r.ShareOfVoice = append(r.ShareOfVoice, VoiceFigures{Voice: w.Name, Watch: w.Name, Watches: []string{w.Name}, Label: w.Name, Role: w.Role})
	}
	stream, eventOf, mentions := event.NewStream(), map[uint64]uint64{}, uint64(0)
	for _, one := range found {
		_, eventOf[one.ID] = stream.Add(event.Item{ID: one.ID, Outlet: one.Outlet, Title: one.Title, Summary: one.summary, FirstSeen: one.Dated})
		for _, place := range one.voices {
			r.ShareOfVoice[place].Articles++
			mentions++
		}
		step, isStart := slices.BinarySearchFunc(r.Timeline.Starts, one.Dated, time.Time.Compare)
		if !isStart {
			step--
		}
		map[string][]uint64{customer.Own: r.Timeline.Own, customer.Competitor: r.Timeline.Competitor}[one.Role][max(step, 0)]++
	}
	for i, voice := range r.ShareOfVoice {
		r.ShareOfVoice[i].Share = new(float64(shareOf(voice.Articles, mentions)))
	}
	slices.SortStableFunc(r.ShareOfVoice[1:], func(a, b VoiceFigures) int { return cmp.Compare(b.Articles, a.Articles) })
	count := func(articles []*prospected) Coverage {
		events, audiences := map[uint64]bool{}, map[string]uint64{}
		for _, one := range articles {
			events[eventOf[one.ID]], audiences[one.Outlet] = true, one.Reach
		}
		counted := Coverage{Articles: uint64(len(articles)), Events: uint64(len(events)), Outlets: uint64(len(audiences))}
		for _, audience := range audiences {
			counted.Reach += audience
		}
		return counted
	}
	for _, ofRole := range coverage.Fold(found, func(one *prospected) string { return one.Role }) {
		if ofRole[0].Role == customer.Own {
			r.Own = count(ofRole)
		}
		for _, ofEvent := range coverage.Fold(ofRole, func(one *prospected) uint64 { return eventOf[one.ID] }) {
			r.LargestEvents = append(r.LargestEvents, ReportEvent{ofEvent[0].Role, uint64(len(ofEvent)), count(ofEvent).Outlets, ofEvent[0].Article})
		}
	}
	slices.SortStableFunc(r.LargestEvents, func(a, b ReportEvent) int {
		return cmp.Or(cmp.Compare(b.Outlets, a.Outlets), cmp.Compare(b.Articles, a.Articles))
	})
	r.LargestEvents = slices.Concat(r.eventsOf(customer.Own, eventsOfRole), r.eventsOf(customer.Competitor, eventsOfRole))
	r.Coverage, r.OwnNews.Coverage, r.isProspects = count(found), r.Own, true
}

// onePage is the Document of a comparison.
func (l layout) onePage(d Document) Document {
	const events = 3
	d.Heading, d.FileName = l.Say("Media comparison"), strings.TrimSuffix(export.FileName(l.Customer, l.Say("comparison"), l.Span, ""), ".")
	d.Blocks, d.IsOnePage = l.blocksOf(TheSummary), true
	for _, part := range []struct {
		section Section
		table
	}{{Voices, l.voices()}, {Events, l.events(customer.Own, events)}, {Competitors, l.events(customer.Competitor, events)}} {
		if len(part.Rows) > 0 {
			d.Blocks = append(d.Blocks, block{Section: part.section, Title: part.Title, Table: &part.table})
		}
	}
	d.Blocks = append(d.Blocks, block{Note: l.Say("From the headlines and summaries of online news.") + " " + joinSentences(l.caveats())})
	return d
}
