package outside

import (
	"cmp"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/match/event"
	"medya/internal/model"
)

// joinEvents gives uploaded articles their stories and events, by their headlines and as if they had come on their days.
// What the customer has keeps its own, and passes them on. Both lists are the oldest first.
func joinEvents(uploaded []*coverage.Match, stored []coverage.Match, done func(n int)) {
	all := slices.Clone(uploaded)
	isStored := make(map[uint64]bool, len(stored))
	for i := range stored {
		all, isStored[stored[i].Article] = append(all, &stored[i]), true
	}
	slices.SortStableFunc(all, func(a, b *coverage.Match) int { return a.Dated.Compare(b.Dated) })

	type report struct {
		first *coverage.Match
		group uint64
		// stored is the first of its copies that the customer has.
		stored *coverage.Match
	}
	grouper, ofHeadline, expired := event.NewGrouper(), map[string]*report{}, time.Time{}
	reports, storedEvents := make(map[uint64]*report, len(uploaded)), map[uint64]uint64{}
	for _, m := range all {
		if m.Dated.Sub(expired) > time.Hour {
			expired = m.Dated
			grouper.Expire(m.Dated.Add(-event.Window))
		}
		headline := model.BareName(m.Title)
		r := ofHeadline[headline]
		if r == nil || m.Dated.Sub(r.first.Dated) > event.Window {
			r = &report{first: m, group: grouper.Add(event.Item{ID: m.Article, Outlet: m.Outlet, Title: m.Title, FirstSeen: m.Dated}).Event}
			ofHeadline[headline] = r
		}
		if isStored[m.Article] {
			r.stored, storedEvents[r.group] = cmp.Or(r.stored, m), cmp.Or(storedEvents[r.group], m.Event, m.Story)
		} else {
			reports[m.Article] = r
			done(1)
		}
	}
	for _, m := range uploaded {
		if r := reports[m.Article]; r.stored != nil {
			m.Story, m.Event = r.stored.Story, cmp.Or(r.stored.Event, r.stored.Story)
		} else {
			m.Story, m.Event = r.first.Article, cmp.Or(storedEvents[r.group], r.group)
		}
	}
}
