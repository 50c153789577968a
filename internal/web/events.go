package web

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
)

type eventPage struct {
	*visit
	coverage.Timeline
	Chart chart
	Kinds []rank
	// Lasted is from the first mention to the last outlet's.
	Lasted time.Duration
	// Detached and Merged tell what the form that led here did. Detached is the event of the mention that it took out.
	Detached string
	Merged   bool
}

// eventScope is the mentions within which a request may find events: those of its customer and watch, at any time.
func eventScope(v *visit) (coverage.MentionFilter, error) {
	chosen, err := choose(v, v.r.URL.Query())
	return coverage.MentionFilter{Customer: chosen.Filter.Customer, WatchID: chosen.Filter.WatchID}, err
}

func showEvent(v *visit) error {
	scope, err := eventScope(v)
	if err != nil {
		return err
	}
	timeline, err := v.service.Coverage.Timeline(v.ctx(), scope, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	query := v.r.URL.Query()
	page := &eventPage{visit: v, Timeline: timeline, Detached: query.Get("detached"), Merged: query.Has("merged")}
	page.Lasted = page.Step(timeline.Arrivals[len(timeline.Arrivals)-1].Mention).After
	page.draw()
	return v.render(http.StatusOK, "event", cmp.Or(timeline.First().Title, v.say("No title")), page)
}

// step is a mention on a timeline.
type step struct {
	coverage.Mention
	Clock, Kind string
	// After is how long after the first it appeared.
	After                  time.Duration
	Detachable, IsEditable bool
}

// Step describes one of the event's mentions.
func (p *eventPage) Step(m coverage.Mention) step {
	s := step{
		Mention: m, Clock: p.Clock(m.Appeared), After: m.Appeared.Sub(p.First().Appeared).Round(time.Second),
		Detachable: p.IsStaff && p.Mentions > 1, IsEditable: p.IsStaff,
	}
	if at := slices.IndexFunc(p.Arrivals, func(a coverage.Arrival) bool { return a.Outlet == m.Outlet }); at >= 0 {
		s.Kind = p.Language.Say(kindNames[p.Arrivals[at].Kind])
	}
	return s
}

// eventTimeline has finer steps than a period's, because an event may spread within minutes.
func eventTimeline(began, ended time.Time) timeline {
	const mostBuckets = 48
	for _, step := range []time.Duration{5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute} {
		if ended.Sub(began) > mostBuckets*step {
			continue
		}
		t := timeline{step: step}
		for start := began.Truncate(step); !start.After(ended); start = start.Add(step) {
			t.starts = append(t.starts, start)
		}
		return t
	}
	return newTimeline(began, ended)
}

// draw stacks the outlets that have carried the event so far, by kind.
func (p *eventPage) draw() {
	l, began := p.Language, p.First().Appeared.In(p.zone)
	buckets := eventTimeline(began, began.Add(p.Lasted))
	totals := make([]int, len(buckets.starts))
	var layers []layer
	for position, kind := range append(slices.Clone(model.Kinds), "") {
		soFar := make([]int, len(totals))
		for _, arrival := range p.Arrivals {
			for i := buckets.bucket(arrival.Appeared); i < len(soFar) && arrival.Kind == kind; i++ {
				soFar[i]++
				totals[i]++
			}
		}
		key := rank{Name: l.Say(kindNames[kind]), Class: watchClass(position), Mentions: soFar[len(soFar)-1]}
		if kind == "" {
			key.Name, key.Class = l.Say("No kind given"), "rest"
		}
		if key.Mentions > 0 {
			layers, p.Kinds = append(layers, layer{key.Class, soFar}), append(p.Kinds, key)
		}
	}
	p.Chart = newChart(l, buckets, layers, func(bucket int) string { return l.Say("%d outlets", totals[bucket]) })
}

func mergeEvents(v *visit) error {
	scope, err := eventScope(v)
	if err != nil {
		return err
	}
	merged, err := v.analyst.Coverage.MergeEvents(v.ctx(), scope, v.r.PostForm["event"])
	return toEvent(v, merged, err, "merged", "1")
}

func detachMention(v *visit) error {
	scope, err := eventScope(v)
	if err != nil {
		return err
	}
	left, own, err := v.analyst.Coverage.DetachMention(v.ctx(), scope, v.r.PostFormValue("mention"))
	return toEvent(v, left, err, "detached", own)
}

// toEvent ends a form's request at an event's page, unless the edit failed.
func toEvent(v *visit, id string, editErr error, notice, value string) error {
	if editErr != nil {
		return editErr
	}
	return v.redirect(link("/events/"+id, nil, "watch", v.r.URL.Query().Get("watch"), notice, value))
}
