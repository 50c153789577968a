package web

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/words"
)

type eventPage struct {
	*visit
	coverage.Timeline
	Chart chart
	Kinds []rank
	// Lasted is from the first article to the last outlet's.
	Lasted time.Duration
	// Did is what the form that led here did, and Undo names that.
	Did, Undo string
}

var correctionNotices = map[string]words.Text{
	"merged": "These are one event now, and later reports of any of them will join it.", "detached": "The article is now an event of its own.",
}

func showEvent(v *visit) error {
	timeline, err := v.service.Coverage.Timeline(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	if err := addExcerpts(v.ctx(), v, timeline.Event); err != nil {
		return err
	}
	query := v.r.URL.Query()
	page := &eventPage{visit: v, Timeline: timeline, Did: v.say(correctionNotices[query.Get("did")]), Undo: query.Get("undo")}
	page.Lasted = page.Step(timeline.Arrivals[len(timeline.Arrivals)-1].Article).After
	page.draw()
	return v.render(formStatus(v), "event", cmp.Or(timeline.First().Title, v.say("No title")), page)
}

// step is an article on a timeline.
type step struct {
	coverage.Article
	Clock, Kind string
	// After is how long after the first it appeared.
	After      time.Duration
	Detachable bool
	// Nth is its place among the event's articles, and Edit leads the staff to its page and back.
	Nth   int
	Edit  string
	Said  said
	Worry *worry
}

// Step describes one of the event's articles.
func (p *eventPage) Step(m coverage.Article) step {
	s := step{
		Article: m, Clock: p.Clock(m.Appeared), After: m.Appeared.Sub(p.First().Appeared).Round(time.Second),
		Detachable: p.IsStaff && p.Articles > 1, Worry: worryOf(p.visit, m.Voices[0]),
		Said: saidOf(p.visit, m, &selection{Filter: coverage.Filter{Customer: m.Customer}}),
		Nth:  slices.IndexFunc(p.Earliest, func(a coverage.Article) bool { return a.ID == m.ID }),
	}
	if p.IsStaff {
		s.Edit = link("/articles/"+m.ID, nil, "back", queryOf(link("", nil, "customer", m.Customer, "timeline", p.ID, "row", strconv.Itoa(s.Nth))))
	}
	if at := slices.IndexFunc(p.Arrivals, func(a coverage.Arrival) bool { return a.Outlet == m.Outlet }); at >= 0 {
		s.Kind = kindOf(p.visit, p.Arrivals[at].Kind)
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
		key := rank{Name: l.Say(model.KindNames[kind]), Class: watchClass(position), Articles: soFar[len(soFar)-1]}
		if kind == "" {
			key.Class = "rest"
		}
		if key.Articles > 0 {
			layers, p.Kinds = append(layers, layer{key.Class, soFar}), append(p.Kinds, key)
		}
	}
	p.Chart = newChart(l, buckets, layers, func(bucket int) string { return l.Say("%d outlets", totals[bucket]) })
}

func mergeEvents(v *visit) error {
	merged, err := v.analyst.Coverage.MergeEvents(v.ctx(), v.r.PostForm["event"])
	return toEvent(v, err, merged.Event, "merged", merged.Undo)
}

func detachArticle(v *visit) error {
	detached, err := v.analyst.Coverage.Detach(v.ctx(), v.r.PostFormValue("article"))
	return toEvent(v, err, detached.Left, "detached", detached.Undo)
}

// toEvent ends a form's request at an event's page, unless the edit failed.
func toEvent(v *visit, editErr error, id, did string, undo int64) error {
	if editErr != nil {
		return editErr
	}
	return v.redirect(link("/events/"+id, nil, "did", did, "undo", strconv.FormatInt(undo, 10)))
}

func undoCorrection(v *visit) error {
	undo, _ := strconv.ParseInt(v.value("undo"), 10, 64) // nothing has the number 0
	return v.done(v.analyst.Coverage.UndoCorrection(v.ctx(), undo), v.here(), "undone")
}
