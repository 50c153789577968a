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
	"medya/internal/settings"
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

// pendingEscalations reads the headlines only now, so that none is sent that has been taken down or hidden.
func (c *Courier) pendingEscalations(ctx context.Context, alert Alert, cursor time.Time, limit int) (messages []message, err error) {
	escalations, err := readPendingEscalations(ctx, c.DB, alert, cursor, limit)
	if err != nil || len(escalations) == 0 {
		return nil, err
	}
	q, err := alert.query(ctx, c.DB, escalations[0].At.Add(-EscalationReach))
	if err != nil {
		return nil, err
	}
	var keys []uint64
	articles := 1
	for i, escalation := range escalations {
		if escalation.Type == channel.TypeSpread {
			articles = coverage.MaxCopies
		}
		escalations[i].Events = escalation.eventKeys(alert, q)
		keys = append(keys, escalations[i].Events...)
	}
	all, eventsErr := q.ByEvent().EventsByKey(ctx, keys, articles)
	pages, pagesErr := settings.ReadWebAddress(ctx, c.DB)
	if err := cmp.Or(eventsErr, pagesErr); err != nil {
		return nil, err
	}
	byID := map[string]coverage.Event{}
	for _, event := range all {
		byID[event.ID] = event
	}
	shown, err := readShownByPeers(ctx, c.DB, alert, all)
	if err != nil {
		return nil, err
	}
	var void []deliver.Delivery
	for _, escalation := range escalations {
		var events []coverage.Event
		for _, key := range escalation.Events {
			if event, found := byID[coverage.FormatKey(key)]; found {
				events = append(events, event)
			}
		}
		if len(events) == 0 || escalation.Type == channel.TypeEvent && shown[events[0].First().Number] {
			void = append(void, deliver.Delivery{Sender: alert.ID, Key: escalation.Key})
		} else {
			slices.SortStableFunc(events, func(a, b coverage.Event) int { return b.Outlets - a.Outlets })
			messages = append(messages, messageOf(alert, escalation, events, c.readerOf(alert), pages))
		}
	}
	return messages, deliver.SaveDeliveries(ctx, c.DB, void)
}

func messageOf(alert Alert, escalation Escalation, events []coverage.Event, reader channel.Reader, pages string) message {
	m := message{notification: channel.Notification{
		ID: messageID(alert, escalation.Type, escalation.Key), Type: escalation.Type,
		Mention: events[0].First().Mention, Watches: events[0].First().Watches, Outlets: int(escalation.Outlets),
		Concern: alert.concernOf(events[0].First()),
	}}
	for i, event := range events { // a delivery for each headline, by which it can be retracted
		first := event.First()
		m.deliveries = append(m.deliveries, deliver.Delivery{Sender: alert.ID, Key: escalation.Key + uint64(i), Article: first.Number, WatchID: first.WatchID})
		m.articles = append(m.articles, first.Sent())
	}
	if escalation.Type == channel.TypeSpike {
		m.notification.Mention, m.notification.Watches = coverage.Mention{Customer: alert.Customer, Watch: alert.Watch}, nil
		m.notification.Mentions, m.notification.Usual, m.notification.Behind = int(escalation.Mentions), escalation.Usual, events
	}
	if escalation.Type == channel.TypeSpread {
		m.notification.OutletNames = firstOutlets(events[0], int(escalation.Outlets))
		if pages != "" {
			m.notification.Timeline = pages + "/events/" + events[0].ID
		}
	}
	m.notification.Message = reader.Escalation(m.notification, alert.Kind, escalation.At)
	return m
}

// firstOutlets names no more than were counted when the spread was decided.
func firstOutlets(event coverage.Event, counted int) (names []string) {
	const mostNamed = 12
	for _, ofOutlet := range coverage.Fold(event.Earliest, func(a coverage.Article) string { return a.Outlet }) {
		names = append(names, ofOutlet[0].OutletLabel())
	}
	return names[:min(len(names), counted, mostNamed)]
}
