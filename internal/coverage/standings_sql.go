package coverage

import (
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/db"
	"medya/internal/match/concern"
)

const (
	// RoundPeriod is how far back the daily round goes, by when articles were first seen.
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

// standingEvent is an event that is unread, bad or spreading.
type standingEvent struct {
	RowKey
	IsUnread    bool   `ch:"unread"`
	IsUnreadOwn bool   `ch:"unread_own"`
	IsConcern   bool   `ch:"is_concern"`
	IsNegative  bool   `ch:"is_negative"`
	Weight      uint64 `ch:"weight"`
	Outlets     uint64 `ch:"outlets"`
	Lately      uint64 `ch:"lately"`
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
	standings, worst, widest := map[string]Standing{}, map[string]standingEvent{}, map[string]standingEvent{}
	err = db.Each(db.ForReport(ctx), s.db, func(e standingEvent) error {
		id := q.facts.directory.Watch(e.WatchID).CustomerID
		standings[id] = standings[id].with(e)
		if e.Weight > worst[id].Weight {
			worst[id] = e
		}
		if e.Lately >= spreadOutlets && e.Lately > widest[id].Lately {
			widest[id] = e
		}
		return nil
	}, q.SQL().selectStandingEvents(now))
	if err != nil {
		return nil, err
	}
	var keys []RowKey
	for id := range standings {
		keys = append(keys, worst[id].RowKey, widest[id].RowKey)
	}
	articles, err := q.ArticlesByKey(ctx, slices.DeleteFunc(keys, func(key RowKey) bool { return key.WatchID == 0 }))
	for _, a := range articles {
		id := a.Labels[0].CustomerID
		standing := standings[id]
		if a.Number == worst[id].Article {
			standing.Worst = &LeadingEvent{a, int(worst[id].Outlets)}
		}
		if a.Number == widest[id].Article {
			standing.Widest = &LeadingEvent{a, int(widest[id].Outlets)}
		}
		standings[id] = standing
	}
	return standings, err
}

func (s Standing) with(e standingEvent) Standing {
	for count, applies := range map[*int]bool{
		&s.Unread: e.IsUnread, &s.UnreadOwn: e.IsUnreadOwn, &s.Concerns: e.IsConcern, &s.Negative: e.IsNegative, &s.Spreading: e.Lately >= spreadOutlets,
	} {
		if applies {
			*count++
		}
	}
	s.Trouble += int(e.Weight)
	return s
}

func (s SQL) selectStandingEvents(now time.Time) string {
	mentions := s.Select(fmt.Sprintf(`%s AS event_key, (watch_id, article, toDate(dated)) AS row_key, dated, in_headline, concern, %s AS domain, %s = 0 AS is_own,
		%s AS is_unread, is_own AND is_unread AND %s AS worries, is_own AND dated >= %s AND %s AS is_bad`,
		s.EventKey(), s.Outlet(), s.Role(), s.isUnread(), s.HasConcern(), db.Moment(now.Add(-negativeFor)), s.hasToneAmong("bad")))
	return fmt.Sprintf(`
		SELECT lead.1 AS watch_id, lead.2 AS article, toString(lead.3) AS day, unread, unread_own, is_concern, is_negative, outlets, lately, weight
		FROM (
			SELECT argMax(row_key, (worries OR is_bad, is_own, in_headline, -toUnixTimestamp(dated))) AS lead,
				toBool(max(is_unread)) AS unread, toBool(max(is_unread AND is_own)) AS unread_own,
				toBool(max(worries)) AS is_concern, toBool(max(is_bad)) AS is_negative,
				uniqExactIf(cityHash64(domain), is_own) AS outlets, uniqExactIf(cityHash64(domain), is_own AND dated >= %s) AS lately,
				outlets * maxIf(if(in_headline, 3, 1) * if(concern = '%s', 2, 1), worries OR is_bad) AS weight
			FROM (%s)
			GROUP BY event_key
			HAVING unread OR is_negative OR lately >= %d
		)`, db.Moment(now.Add(-spreadWithin)), concern.Accident, mentions, spreadOutlets)
}
