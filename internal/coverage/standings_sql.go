package coverage

import (
	"context"
	"fmt"
	"time"

	"medya/internal/db"
	"medya/internal/match/concern"
)

const (
	// RoundPeriod is how far back the morning round goes, by when articles were first seen.
	RoundPeriod = "7d"
	// negativeFor is how long a negative tone keeps a customer at the top.
	negativeFor = 24 * time.Hour
	// An event is spreading while spreadOutlets have carried it within spreadWithin, which covers a night.
	spreadOutlets, spreadWithin = 3, 12 * time.Hour
)

// Standing is how a customer's news stands. All but Unread count the events of its own news.
type Standing struct {
	Unread    int `json:"unread" doc:"Events with an article that nobody has looked at."`
	UnreadOwn int `json:"unread_own"`
	Concerns  int `json:"concerns" doc:"Unread events that may be bad news."`
	Negative  int `json:"negative" doc:"Events of the last day that have been given that tone."`
	Spreading int `json:"spreading" doc:"Events that three outlets have carried in the last 12 hours."`
	// Worst is the weightiest of the concerns and the negative, and Widest of the spreading.
	Worst  *LeadingEvent `json:"worst,omitempty"`
	Widest *LeadingEvent `json:"widest,omitempty"`
	// Trouble adds up the outlets of the concerns and the negative. Those with the name in the headline count thrice, and accidents double.
	Trouble int `json:"-"`
}

// LeadingEvent is an event, by the article that says most of it.
type LeadingEvent struct {
	Article
	Outlets int `json:"outlets"`
}

// deskRow has the keys of a customer's worst and widest event, which count only if there is any such.
type deskRow struct {
	WatchID       uint64 `ch:"watch_id"`
	Unread        uint64 `ch:"n_unread"`
	UnreadOwn     uint64 `ch:"n_unread_own"`
	Concerns      uint64 `ch:"n_concerns"`
	Negative      uint64 `ch:"n_negative"`
	Spreading     uint64 `ch:"n_spreading"`
	Trouble       uint64 `ch:"trouble"`
	Worst         uint64 `ch:"worst_article"`
	WorstDay      string `ch:"worst_day"`
	WorstOutlets  uint64 `ch:"worst_outlets"`
	Widest        uint64 `ch:"widest_article"`
	WidestDay     string `ch:"widest_day"`
	WidestOutlets uint64 `ch:"widest_outlets"`
}

// Standings returns, by their IDs, the standing of the customers that have news.
func (s Analyst) Standings(ctx context.Context, now time.Time) (map[string]Standing, error) {
	q, err := s.Articles(ctx, Filter{})
	if err != nil {
		return nil, err
	}
	since, _, err := Dates(RoundPeriod, "", "", now.In(q.facts.zone))
	if err != nil {
		return nil, err
	}
	q = q.During(since, time.Time{})
	rows, err := db.All[deskRow](db.ForReport(ctx), s.db, q.SQL().selectStandings(now))
	if err != nil {
		return nil, err
	}
	var keys []RowKey
	for _, r := range rows {
		if r.Trouble > 0 {
			keys = append(keys, RowKey{r.WatchID, r.Worst, r.WorstDay})
		}
		if r.Spreading > 0 {
			keys = append(keys, RowKey{r.WatchID, r.Widest, r.WidestDay})
		}
	}
	articles, err := q.ofWatches(watchesOfKeys(keys)).readArticles(ctx, articlesOf(keys), daysOf(keys)...)
	standings := map[string]Standing{}
	for _, r := range rows {
		leading := func(events, article, outlets uint64) *LeadingEvent {
			if found, isShown := articles[q.facts.customerOf(r.WatchID)^article]; isShown && events > 0 {
				return &LeadingEvent{found, int(outlets)}
			}
			return nil
		}
		standings[q.facts.directory.Watch(r.WatchID).CustomerID] = Standing{
			Unread: int(r.Unread), UnreadOwn: int(r.UnreadOwn), Concerns: int(r.Concerns), Negative: int(r.Negative), Spreading: int(r.Spreading),
			Trouble: int(r.Trouble), Worst: leading(r.Trouble, r.Worst, r.WorstOutlets), Widest: leading(r.Spreading, r.Widest, r.WidestOutlets),
		}
	}
	return standings, err
}

func (s SQL) selectStandings(now time.Time) string {
	mentions := s.Select(fmt.Sprintf(`%s AS event_key, watch_id, article, dated, in_headline, concern, %s AS domain, %s = 0 AS is_own,
		%s AS is_unread, is_own AND is_unread AND %s AS worries, is_own AND dated >= %s AND %s AS is_bad`,
		s.EventKey(), s.Outlet(), s.Role(), s.isUnread(), s.HasConcern(), db.Moment(now.Add(-negativeFor)), s.hasToneAmong("bad")))
	return fmt.Sprintf(`
		SELECT any(its_watch) AS watch_id, countIf(unread) AS n_unread, countIf(unread_own) AS n_unread_own, countIf(is_concern) AS n_concerns,
			countIf(is_negative) AS n_negative, countIf(lately >= %d) AS n_spreading, sum(weight) AS trouble,
			argMax(lead, (weight, lead)).1 AS worst_article, toString(toDate(argMax(lead, (weight, lead)).2)) AS worst_day,
			argMax(outlets, (weight, lead)) AS worst_outlets,
			argMax(lead, (lately, lead)).1 AS widest_article, toString(toDate(argMax(lead, (lately, lead)).2)) AS widest_day,
			argMax(outlets, (lately, lead)) AS widest_outlets
		FROM (
			SELECT any(watch_id) AS its_watch, any(%s) AS owner,
				argMinIf((article, dated), toUnixTimestamp(dated) + bitShiftLeft(toUInt64(2 * (NOT (worries OR is_bad)) + (NOT in_headline)), 32), is_own) AS lead,
				max(is_unread) AS unread, max(is_unread AND is_own) AS unread_own, max(worries) AS is_concern, max(is_bad) AS is_negative,
				uniqExactIf(cityHash64(domain), is_own) AS outlets, uniqExactIf(cityHash64(domain), is_own AND dated >= %s) AS lately,
				outlets * maxIf(if(in_headline, 3, 1) * if(concern = '%s', 2, 1), worries OR is_bad) AS weight
			FROM (%s)
			GROUP BY event_key
		)
		GROUP BY owner`, spreadOutlets, s.CustomerKey(), db.Moment(now.Add(-spreadWithin)), concern.Accident, mentions)
}
