package deliver

import (
	"context"
	"fmt"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// message is something to send, and the deliveries that record it.
type message struct {
	event      notify.Event
	deliveries []store.Delivery
}

func messageID(alert model.Alert, what string, key uint64) string {
	return fmt.Sprintf("msg_%016x", address.Hash(alert.ID.String(), what, fmt.Sprint(key)))
}

// pending returns what an alert has to send from a cursor on, escalations first.
func (c *Courier) pending(ctx context.Context, alert model.Alert, cursor time.Time) (messages []message, err error) {
	if alert.WatchID != 0 { // even if it escalates no longer, it may owe some
		messages, err = c.pendingEscalations(ctx, alert, cursor)
		if err != nil {
			return nil, err
		}
	}
	rows, err := c.Store.Pending(ctx, alert, cursor, perMessage-len(messages))
	for _, p := range rows {
		messages = append(messages, message{eventOf(alert, p), []store.Delivery{p.Delivery}})
	}
	return messages, err
}

// pendingEscalations reads the headlines only now, so that none is sent that has been taken down or hidden.
func (c *Courier) pendingEscalations(ctx context.Context, alert model.Alert, cursor time.Time) (messages []message, err error) {
	escalations, err := c.Store.PendingEscalations(ctx, alert.ID, cursor, perMessage)
	if err != nil {
		return nil, err
	}
	var void []store.Delivery
	for _, escalation := range escalations {
		filter := model.MentionFilter{WatchID: alert.WatchID, Kind: alert.Kind, Since: escalation.At.Add(-store.EscalationReach)}
		events, err := c.Store.EventsByKey(ctx, filter, escalation.Events, 1)
		if err != nil {
			return nil, err
		}
		if len(events) == 0 {
			void = append(void, store.Delivery{Sender: alert.ID, Key: escalation.Key})
		} else {
			messages = append(messages, messageOf(alert, escalation, events, c.readerOf(alert)))
		}
	}
	return messages, c.Store.SaveDeliveries(ctx, void)
}

func messageOf(alert model.Alert, escalation model.Escalation, events []model.Event, reader notify.Reader) message {
	m := message{event: notify.Event{
		ID: messageID(alert, escalation.Type, escalation.Key), Type: escalation.Type, Mention: events[0].First(), Outlets: int(escalation.Outlets),
		Message: reader.Escalation(escalation, alert.Kind),
	}}
	for i, event := range events { // a delivery for each headline, by which it can be retracted
		m.deliveries = append(m.deliveries, store.Delivery{Sender: alert.ID, Key: escalation.Key + uint64(i), Article: event.First().Key() ^ alert.WatchID})
	}
	if escalation.Type == model.Spike {
		m.event.Mention = model.Mention{Customer: alert.Customer, Watch: alert.Watch}
		m.event.Mentions, m.event.Usual, m.event.Behind = int(escalation.Mentions), escalation.Usual, events
	}
	return m
}
