package alert

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/settings"
)

// What quiet hours may let through. An early warning is a concern, and what is new in a dossier is spreading.
const Concerns, Spreading, Spikes = "concerns", "spreading", "spikes"

// Passable lists those.
var Passable = []string{Concerns, Spreading, Spikes}

// QuietEdit names what to change of an alert's quiet hours. A nil field stays.
type QuietEdit struct {
	Hours      *string   `json:"quiet,omitempty" doc:"Like 22:00-08:00, in the customer's zone. An empty one ends them."`
	LetThrough *[]string `json:"let_through,omitempty" enum:"concerns,spreading,spikes" doc:"What does not wait for their end."`
}

var quietHours = regexp.MustCompile(`^\s*(\d\d?)(?:[:.]([0-5]\d))?\s*[-–—]\s*(\d\d?)(?:[:.]([0-5]\d))?\s*$`)

// readQuiet gives minutes since midnight.
func readQuiet(hours string) (from, until int, isValid bool) {
	const minutesOfDay = 24 * 60
	parts := quietHours.FindStringSubmatch(hours)
	if parts == nil {
		return 0, 0, false
	}
	minutes := func(clock []string) int {
		hour, _ := strconv.Atoi(clock[0]) // they are digits, or empty
		minute, _ := strconv.Atoi(clock[1])
		return 60*hour + minute
	}
	from, until = minutes(parts[1:]), minutes(parts[3:])
	return from % minutesOfDay, until % minutesOfDay, max(from, until) <= minutesOfDay && from%minutesOfDay != until%minutesOfDay
}

func (e QuietEdit) apply(a *Alert) error {
	caller.SetIfGiven(&a.Quiet, e.Hours)
	caller.SetIfGiven(&a.LetThrough, e.LetThrough)
	from, until, isValid := readQuiet(a.Quiet)
	switch {
	case slices.ContainsFunc(a.LetThrough, func(what string) bool { return !slices.Contains(Passable, what) }):
		return caller.Invalid("quiet hours can let through concerns, spreading and spikes")
	case strings.TrimSpace(a.Quiet) == "":
		a.Quiet = ""
	case !isValid:
		return caller.Invalid("quiet hours are two different times, like 22:00-08:00")
	case a.Traits().ForPrograms:
		return caller.Invalid("quiet hours are for people, and a webhook has none")
	default:
		a.Quiet = fmt.Sprintf("%02d:%02d-%02d:%02d", from/60, from%60, until/60, until%60)
	}
	return nil
}

// IsQuiet goes by the clock on the customer's wall.
func (a Alert) IsQuiet(now time.Time) bool {
	from, until, hasHours := readQuiet(a.Quiet)
	if !hasHours {
		return false
	}
	minute := 60*now.In(a.zone).Hour() + now.In(a.zone).Minute()
	if from < until {
		return from <= minute && minute < until
	}
	return from <= minute || minute < until
}

// passQuiet picks the messages that may go at a time.
func (c *Courier) passQuiet(ctx context.Context, alert Alert, pending []message, now time.Time) (due []message, err error) {
	if !alert.IsQuiet(now) {
		return pending, nil
	}
	var concerning map[uint64]bool
	if slices.Contains(alert.LetThrough, Concerns) && !alert.IsOfSystem() {
		concerning, err = readConcerning(ctx, c.DB, alert, now)
	}
	for _, m := range pending {
		n := m.notification
		event, _ := coverage.ParseKey(n.Mention.Event)
		isRoutine := n.Type == channel.TypeSpread && n.IsRoutine
		if slices.Contains(alert.LetThrough, passesAs[n.Type]) && !isRoutine || concerning[m.deliveries[0].Article] || concerning[event] {
			due = append(due, m)
		}
	}
	return due, err
}

var passesAs = map[string]string{
	channel.TypeWarning: Concerns, channel.TypeSpike: Spikes,
	channel.TypeSpread: Spreading, channel.TypeTurn: Spreading, channel.TypeNational: Spreading, channel.TypeDoubling: Spreading,
}

// readConcerning gives the numbers of an alert's latest articles that may be bad news, and the keys of their events.
func readConcerning(ctx context.Context, conn *db.DB, alert Alert, now time.Time) (map[uint64]bool, error) {
	alert.Concerns = true
	q, err := alert.query(ctx, conn, now.Add(-coverage.NewsAge))
	if err != nil {
		return nil, err
	}
	return conn.KeySet(ctx, q.SQL().Select("arrayJoin([article, "+q.SQL().EventKey()+"]) AS value"))
}

// wasHeld reports whether a message's article came in quiet hours that have ended.
func (a Alert) wasHeld(m message, now time.Time) bool {
	found := m.notification.Mention.FoundAt
	return !a.IsQuiet(now) && !a.OwedSince.IsZero() && !found.IsZero() && a.IsQuiet(found)
}

// giveZones gives the installation's zone to quiet hours whose customer has none.
func giveZones(ctx context.Context, conn *db.DB, alerts []Alert) error {
	if !slices.ContainsFunc(alerts, func(a Alert) bool { return a.Quiet != "" && a.zone == nil }) {
		return nil
	}
	usual, err := settings.ReadZone(ctx, conn)
	for i, a := range alerts {
		alerts[i].zone = cmp.Or(a.zone, usual)
	}
	return err
}
