package alert

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model/address"
)

// message is something to send, and the deliveries that record it.
type message struct {
	notification channel.Notification
	deliveries   []deliver.Delivery
	// articles are those whose headlines it shows.
	articles []coverage.SentArticle
}

func messageID(alert Alert, what string, key uint64) string {
	return fmt.Sprintf("msg_%016x", address.Hash(alert.ID.String(), what, fmt.Sprint(key)))
}

// pending returns what an alert has to send from a cursor on, escalations first.
func (c *Courier) pending(ctx context.Context, alert Alert, cursor time.Time) (messages []message, err error) {
	limit := perAttempt
	if !alert.Traits().ForPrograms {
		limit = mostAtOnce
	}
	need, err := readNeededSince(ctx, c.DB, cursor)
	if err != nil {
		return nil, err
	}
	if !alert.IsOfSystem() && need.Escalations { // even if it escalates no longer, it may owe some
		messages, err = c.pendingEscalations(ctx, alert, cursor, limit)
		if err != nil {
			return nil, err
		}
	}
	rows, err := readPending(ctx, c.DB, alert, cursor, need, limit)
	if err != nil {
		return nil, err
	}
	var keys []coverage.RowKey
	var others []message
	for _, p := range rows {
		if alert.IsOfSystem() || p.Retraction {
			others = append(others, message{notification: notificationOf(alert, p), deliveries: []deliver.Delivery{p.Delivery}})
		} else {
			keys = append(keys, coverage.RowKey{WatchID: p.WatchID, Article: p.Article, Day: p.Day})
		}
	}
	news, err := c.pendingArticles(ctx, alert, keys)
	return slices.Concat(messages, news, others), err
}

// notificationOf is for a trouble or a retraction.
func notificationOf(alert Alert, p Pending) channel.Notification {
	notification := channel.Notification{Type: channel.TypeSystem, Message: p.Message}
	if p.Retraction {
		notification.Type = channel.TypeRetraction
		notification.Mention = coverage.Mention{ID: coverage.MentionID(cmp.Or(p.WatchID, alert.WatchID), p.Article), Customer: alert.Customer, Watch: alert.Watch}
	}
	notification.ID = messageID(alert, notification.Type, p.Key)
	return notification
}

func (c *Courier) pendingArticles(ctx context.Context, alert Alert, keys []coverage.RowKey) (messages []message, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	q, err := alert.query(ctx, c.DB, time.Time{})
	if err != nil {
		return nil, err
	}
	articles, err := q.ArticlesByKey(ctx, keys)
	if err != nil {
		return nil, err
	}
	outlets, err := readOutletsOfReports(ctx, c.DB, alert, articles)
	for _, a := range articles {
		if !alert.covers(a.Labels[0]) { // its own mention has been hidden meanwhile
			continue
		}
		notification, key := channel.Notification{Type: channel.TypeMention, Mention: a.Mention, Watches: a.Watches, Outlets: outlets[a.Report]}, a.Number
		notification.Concern = alert.concernOf(a)
		if alert.Trigger().Per == PerStory {
			notification.Type, key = channel.TypeStory, a.Report
		}
		notification.ID, notification.Mention.Event = messageID(alert, notification.Type, key), "" // which may not be decided yet
		messages = append(messages, message{
			notification, []deliver.Delivery{{Sender: alert.ID, Key: key, Article: a.Number, WatchID: a.WatchID}}, []coverage.SentArticle{a.Sent()},
		})
	}
	return messages, err
}
