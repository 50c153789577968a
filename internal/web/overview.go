package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"medya/internal/coverage"
	"medya/internal/customer"
)

func readOverview(ctx context.Context, page *mentionsPage, picked coverage.Query) (err error) {
	if page.Filter.Hidden {
		return nil
	}
	if page.Overview, err = picked.Overview(ctx, page.timeline.starts, coverage.WithOutlets); err != nil {
		return err
	}
	series := slices.DeleteFunc(slices.Clone(page.Overview.Series), func(s coverage.Series) bool { return s.Articles == 0 })
	slices.SortStableFunc(series, func(a, b coverage.Series) int {
		return cmp.Or(slices.Index(customer.WatchRoles, a.Role)-slices.Index(customer.WatchRoles, b.Role), b.Articles-a.Articles)
	})
	page.OtherSeries = len(series) - min(len(series), colouredWatches)
	series = series[:min(len(series), rankingLength)]
	page.rankSeries(series)
	page.rankOutlets()
	page.draw(series)
	return nil
}

func watchClass(position int) string {
	if position >= colouredWatches {
		return "rest"
	}
	return fmt.Sprint("series-", position+1)
}

// HasShares is false where a share of voice could only be all or nothing.
func (p *mentionsPage) HasShares() bool {
	return len(p.Overview.Series) > 1 && p.Overview.Series[1].HasShare
}

// HeadlineShare is the part of the articles that have the name in the headline.
func (p *mentionsPage) HeadlineShare() string {
	return p.Language.Percent(float64(p.Overview.InHeadline)/float64(p.Overview.Articles), 0)
}

// IsOfCustomers reports whether the series are customers.
func (p *mentionsPage) IsOfCustomers() bool {
	return len(p.Overview.Series) > 0 && p.Overview.Series[0].Role == ""
}

func (p *mentionsPage) rankSeries(series []coverage.Series) {
	for i, s := range series {
		first := s.Watches[0]
		ranked := rank{Name: s.Label(), Detail: p.say(watchRoleNames[s.Role]), Class: watchClass(i), Articles: s.Articles, Sparkline: sparkline(s.Timeline)}
		switch {
		case s.Role == "":
			ranked.Name, ranked.Link = s.Name, p.Link("/", "customer", s.Name)
		case len(s.Watches) > 1:
			ranked.Link = p.Link("/", "customer", first.Customer, "voice", s.Name)
		case first.Internal:
			ranked.Link, ranked.Detail = p.Link("/", "watch", formatID(first.ID)), p.say("Internal")
		default:
			ranked.Link = p.Link("/", "watch", formatID(first.ID))
		}
		if s.HasShare && p.HasShares() {
			ranked.Share = p.Language.Percent(s.Share, 0)
		}
		p.Series = append(p.Series, ranked)
	}
}

func (p *mentionsPage) rankOutlets() {
	for _, outlet := range p.Overview.Outlets[:min(len(p.Overview.Outlets), rankingLength)] {
		p.Outlets = append(p.Outlets, rank{
			Name: outlet.Name, Link: p.Link("/", "outlet", outlet.Outlet), Articles: outlet.Articles, Width: share(outlet.Articles, p.Overview.Outlets[0].Articles),
		})
	}
}

// draw stacks each article under the series that leads it, so that a bar's height is its number of articles.
func (p *mentionsPage) draw(series []coverage.Series) {
	totals, l := p.Overview.Timeline, p.Language
	var layers []layer
	rest := slices.Clone(totals)
	for i, s := range series[:min(len(series), colouredWatches)] {
		layers = append(layers, layer{watchClass(i), s.Led.Timeline})
		for bucket, n := range s.Led.Timeline {
			rest[bucket] -= n
		}
	}
	p.Chart = newChart(l, p.timeline, append(layers, layer{"rest", rest}), func(bucket int) string { return l.Say("%d articles", totals[bucket]) })
	p.Step, p.Peak = l.Duration(p.timeline.step), slices.Max(totals)
	p.PeakAt = p.timeline.name(l, slices.Index(totals, p.Peak))
}

// Legend has the series that the chart tells apart.
func (p *mentionsPage) Legend() []rank { return p.Series[:min(len(p.Series), colouredWatches)] }
