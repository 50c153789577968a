package dossier

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
)

// Figures describe a dossier's articles.
type Figures struct {
	Outlets   int    `json:"outlets"`
	Events    int    `json:"events"`
	Reach     uint64 `json:"reach"`
	Kinds     []Part `json:"kinds" doc:"The name is empty for outlets that have no kind."`
	Provinces []Part `json:"provinces"`
	Carried   []Part `json:"key_messages" doc:"The articles that have each in their headline or summary."`
	Trend     Trend  `json:"trend"`
	// The rest is a receipt's.
	Verbatim int      `json:"verbatim,omitempty"`
	Silent   []string `json:"silent,omitempty" doc:"Those on the list that we read, and that have not run it."`
	Unread   []string `json:"not_read,omitempty" doc:"Those on the list that we cannot read, so that nothing is known of them."`
}

// Part counts some of the articles.
type Part struct {
	Name     string `json:"name"`
	Articles int    `json:"articles"`
	Outlets  int    `json:"outlets"`
}

// The ways in which coverage may be going.
const Growing, Steady, DyingDown = "growing", "steady", "dying_down"

// Trend sets the last hours against as many before them.
type Trend struct {
	Going  string `json:"going" enum:"growing,steady,dying_down"`
	Hours  int    `json:"hours"`
	Lately int    `json:"lately"`
	Before int    `json:"before"`
}

// trendOf takes longer stretches from the second day on, since every affair dies down at night and wakes in the morning.
func trendOf(times []time.Time, now time.Time) Trend {
	t := Trend{Going: Steady, Hours: 1}
	if len(times) > 0 {
		age := int(now.Sub(times[0]).Hours())
		if t.Hours = min(max(age/3, 1), 6); age >= 24 {
			t.Hours = min(age/2, 24)
		}
	}
	for _, at := range times {
		if hours := now.Sub(at).Hours(); hours < float64(t.Hours) {
			t.Lately++
		} else if hours < float64(2*t.Hours) {
			t.Before++
		}
	}
	if 4*t.Lately > 5*t.Before && t.Lately > 1 {
		t.Going = Growing
	} else if len(times) > 0 && 4*t.Lately <= 3*t.Before {
		t.Going = DyingDown
	}
	return t
}

func partOf(name string, entries []Member) Part {
	return Part{name, len(entries), len(coverage.Fold(entries, func(e Member) string { return e.Outlet }))}
}

func partsBy(entries []Member, name func(Member) string) []Part {
	parts := []Part{}
	for _, same := range coverage.Fold(entries, name) {
		parts = append(parts, partOf(name(same[0]), same))
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return b.Articles - a.Articles })
	return parts
}

func (v *View) count() {
	v.Outlets, v.Events = partOf("", v.Articles).Outlets, len(coverage.Fold(v.Articles, func(e Member) string { return e.Event }))
	v.Kinds = partsBy(v.Articles, func(e Member) string { return e.Kind })
	v.Provinces = slices.DeleteFunc(partsBy(v.Articles, func(e Member) string { return e.Province }), func(p Part) bool { return p.Name == "" })
	for _, same := range coverage.Fold(v.Articles, func(e Member) string { return e.Outlet + " " + e.Medium }) {
		v.Reach += slices.MaxFunc(same, func(a, b Member) int { return cmp.Compare(a.Reach, b.Reach) }).Reach
	}
	index, carrying := watch.NewIndex(), make([][]Member, len(v.Messages))
	for i, message := range v.Messages {
		if query, err := watch.ParseStored(message.Query); err == nil {
			index.Set(uint64(i+1), query)
		}
	}
	var times []time.Time
	for _, e := range v.Articles {
		if times = append(times, e.At); e.Pickup == Verbatim {
			v.Verbatim++
		}
		for _, hit := range index.Match(watch.Text{Title: e.Title, Summary: e.text.Summary}) {
			carrying[hit.ID-1] = append(carrying[hit.ID-1], e)
		}
	}
	v.Trend, v.Carried = trendOf(times, v.Now), []Part{}
	for i, message := range v.Messages {
		v.Carried = append(v.Carried, partOf(message.Name, carrying[i]))
	}
}

// readReceivers sorts those on the list who have not run the release by whether we would know.
func (v *View) readReceivers(ctx context.Context, conn *db.DB, q coverage.Query) error {
	if len(v.SentTo) == 0 {
		return nil
	}
	read, readErr := readReadOutlets(ctx, conn)
	labels, labelsErr := q.OutletNames()
	if err := cmp.Or(readErr, labelsErr); err != nil {
		return err
	}
	isRead, isSettled, ofName := map[string]bool{}, map[string]bool{}, map[string][]string{}
	for _, domain := range read {
		isRead[q.Outlets().Of(domain).Domain] = true
	}
	for _, e := range v.Articles {
		isSettled[e.Outlet] = true
	}
	for domain, name := range labels.All() {
		label, _, _ := strings.Cut(domain, ".")
		ofName[model.BareName(cmp.Or(name, label))] = append(ofName[model.BareName(cmp.Or(name, label))], domain)
	}
	for _, typed := range v.SentTo {
		domains, name := ofName[model.BareName(typed)], typed
		if domain, isAddress := domainOf(typed); isAddress && domains == nil {
			domains = []string{q.Outlets().Of(domain).Domain}
			name = labels.Of(domains[0])
		}
		switch {
		case slices.ContainsFunc(domains, func(domain string) bool { return isSettled[domain] }):
		case len(domains) > 0 && !slices.ContainsFunc(domains, func(domain string) bool { return !isRead[domain] }):
			v.Silent = append(v.Silent, name)
		default:
			v.Unread = append(v.Unread, name)
		}
	}
	v.Silent, v.Unread = caller.WithoutRepeats(v.Silent), caller.WithoutRepeats(v.Unread)
	return nil
}

// domainOf takes a site's address or a newsroom's mail address.
func domainOf(typed string) (domain string, isAddress bool) {
	if at := strings.LastIndex(typed, "@"); at > 0 && !strings.Contains(typed, "/") {
		typed = strings.TrimRight(typed[at+1:], ">")
	}
	domain, err := address.ParseOutlet(typed)
	return domain, err == nil && strings.Contains(typed, ".")
}
