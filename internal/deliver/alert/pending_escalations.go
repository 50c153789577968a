package alert

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/source"
)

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
		if escalation.Type != channel.TypeEvent && escalation.Type != channel.TypeSpike {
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
		switch escalation.Type {
		case channel.TypeWarning:
			events, err = c.warningAsEvent(ctx, alert, escalation)
		case channel.TypeNational:
			events, _, err = c.eventsOfKind(ctx, alert, escalation, model.National)
		}
		if err != nil {
			return nil, err
		}
		if len(events) == 0 || escalation.Type == channel.TypeEvent && shown[events[0].First().Number] {
			void = append(void, deliver.Delivery{Sender: alert.ID, Key: escalation.Key})
		} else {
			slices.SortStableFunc(events, func(a, b coverage.Event) int { return b.Outlets - a.Outlets })
			messages = append(messages, messageOf(alert, escalation, events, c.readerOf(alert), pages, q.Outlets()))
		}
	}
	return messages, deliver.SaveDeliveries(ctx, c.DB, void)
}

// eventsOfKind also has the articles whose own words raise no concern. The kind may be empty.
func (c *Courier) eventsOfKind(ctx context.Context, alert Alert, escalation Escalation, kind string) ([]coverage.Event, source.Outlets, error) {
	alert.Concerns, alert.Kind = false, kind
	q, err := alert.query(ctx, c.DB, escalation.At.Add(-EscalationReach))
	if err != nil {
		return nil, nil, err
	}
	events, err := q.ByEvent().EventsByKey(ctx, escalation.Events, coverage.MaxCopies)
	return events, q.Outlets(), err
}

// warningAsEvent has the articles of the warning's events that are in its province. A national outlet's that has come since is a second event.
func (c *Courier) warningAsEvent(ctx context.Context, alert Alert, escalation Escalation) ([]coverage.Event, error) {
	events, outlets, err := c.eventsOfKind(ctx, alert, escalation, "")
	var all, local []coverage.Article
	for _, event := range events {
		all = append(all, event.Earliest...)
	}
	provinceOf := func(a coverage.Article) string { return outlets.Of(a.Outlet).Province }
	for _, same := range coverage.Fold(all, provinceOf) {
		if provinceOf(same[0]) != "" && len(same) > len(local) {
			local = same
		}
	}
	if len(local) == 0 {
		return nil, err
	}
	slices.SortStableFunc(local, func(a, b coverage.Article) int { return a.Appeared.Compare(b.Appeared) })
	events = []coverage.Event{{ID: local[0].Event, Earliest: local}}
	if at := slices.IndexFunc(all, func(a coverage.Article) bool {
		return outlets.Of(a.Outlet).Kind == model.National && a.FoundAt.After(local[0].FoundAt)
	}); at >= 0 {
		events = append(events, coverage.Event{ID: all[at].Event, Earliest: all[at:]})
	}
	return events, err
}

func messageOf(alert Alert, escalation Escalation, events []coverage.Event, reader channel.Reader, pages string, outlets source.Outlets) message {
	m := message{notification: channel.Notification{
		ID: messageID(alert, escalation.Type, escalation.Key), Type: escalation.Type,
		Mention: events[0].First().Mention, Watches: events[0].First().Watches, Outlets: int(escalation.Outlets),
		Concern: alert.concernOf(events[0].First()), Dossier: alert.Dossier,
		IsRoutine: escalation.Routine && events[0].First().Tone != coverage.Negative || events[0].First().Tone == coverage.Positive,
	}}
	for i, event := range events { // a delivery for each headline, by which it can be retracted
		first := event.First()
		m.deliveries = append(m.deliveries, deliver.Delivery{Sender: alert.ID, Key: escalation.Key + uint64(i), Article: first.Number, WatchID: first.WatchID})
		m.articles = append(m.articles, first.Sent())
	}
	const mostNamed = 12
	n, names, path := &m.notification, events[0].OutletNames(), ""
	switch escalation.Type {
	case channel.TypeSpike:
		n.Mention, n.Watches = coverage.Mention{Customer: alert.Customer, Watch: alert.Watch}, nil
		n.Mentions, n.Usual, n.Behind = int(escalation.Mentions), escalation.Usual, events
	case channel.TypeSpread: // it names no more than were counted when it was decided
		n.OutletNames, path = names[:min(len(names), n.Outlets, mostNamed)], "/events/"+events[0].ID
	case channel.TypeWarning:
		n.OutletNames, path = names[:min(len(names), n.Outlets, mostNamed)], "/warnings"
		if n.Province = outlets.Of(n.Mention.Outlet).Province; len(events) > 1 {
			n.National, path = events[1].First().OutletLabel(), "/events/"+events[1].ID
		}
	case channel.TypeTurn, channel.TypeNational, channel.TypeDoubling:
		path = "/dossiers/" + alert.DossierID.String()
	}
	if pages != "" && path != "" {
		n.Timeline = pages + path
	}
	n.Message = reader.Escalation(*n, alert.Kind, escalation.At)
	return m
}
