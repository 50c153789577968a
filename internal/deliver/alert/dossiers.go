package alert

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/model/address"
)

func isOfDossier(a Alert) bool { return a.DossierID != 0 }

func nameDossiers(ctx context.Context, conn *db.DB, alerts []Alert) error {
	if !slices.ContainsFunc(alerts, isOfDossier) {
		return nil
	}
	all, err := dossier.ReadDossiers(ctx, conn, 0)
	for i, a := range alerts {
		if at := slices.IndexFunc(all, func(d dossier.Dossier) bool { return d.ID == a.DossierID }); at >= 0 {
			alerts[i].Dossier, alerts[i].isOfUnsharedDossier = all[at].Name, !all[at].Shared
		}
	}
	return err
}

// ofDossiers looks at those that have changed since this worker last did. weighed is to be kept once the escalations are stored.
func (e *Escalator) ofDossiers(ctx context.Context, alerts []Alert, now time.Time) (due []Escalation, weighed map[model.SenderID]time.Time, err error) {
	alerts = slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return !isOfDossier(a) })
	if len(alerts) == 0 {
		return nil, nil, nil
	} else if weighed, err = dossier.ReadChanged(ctx, e.DB); err != nil {
		return nil, nil, err
	}
	for _, same := range coverage.Fold(alerts, func(a Alert) model.SenderID { return a.DossierID }) {
		id := same[0].DossierID
		if weighed[id].Equal(e.dossiersWeighed[id]) {
			continue
		}
		found, err := dossier.ReadDossiers(ctx, e.DB, id)
		if err != nil || len(found) == 0 {
			return nil, nil, err
		}
		view, err := dossier.Read(ctx, e.DB, found[0], found[0].Shared)
		if err != nil {
			return nil, nil, err
		}
		for _, alert := range same {
			told, err := readToldOfDossier(ctx, e.DB, alert, now)
			if err != nil {
				return nil, nil, err
			}
			due = append(due, alert.newIn(view, told, now)...)
		}
	}
	return due, weighed, nil
}

// readToldOfDossier gives each the event that it is in now, after merges.
func readToldOfDossier(ctx context.Context, conn *db.DB, alert Alert, now time.Time) ([]Escalation, error) {
	q, queryErr := alert.query(ctx, conn, now.Add(-EscalationReach))
	told, err := db.All[Escalation](ctx, conn, "SELECT key, type, outlets, events FROM medya_data.escalations WHERE sender = ?", uint64(alert.ID))
	if err := cmp.Or(queryErr, err); err != nil {
		return nil, err
	}
	for i, former := range told {
		told[i].Events = former.eventKeys(alert, q)
	}
	return told, nil
}

// newIn gives what a dossier has come to since the alert began, and has not told: its turns, its first national outlet, and a doubling of its outlets.
func (a Alert) newIn(view dossier.View, told []Escalation, now time.Time) (due []Escalation) {
	const fewestOutlets = 2
	tell := func(what, key string, e dossier.Member, outlets int) {
		event, _ := coverage.ParseKey(e.Event)
		escalation := Escalation{Sender: a.ID, Key: address.Hash(what, key), Type: what, At: now, Events: []uint64{a.storedEvent(event)}, Outlets: uint32(outlets)}
		if !slices.ContainsFunc(told, func(former Escalation) bool {
			return former.Key == escalation.Key || what == channel.TypeTurn && former.Type == what && slices.Contains(former.Events, event)
		}) {
			due = append(due, escalation)
		}
	}
	isNews := func(e dossier.Member) bool { return !e.FoundAt.Before(a.SendsFrom) && now.Sub(e.At) < coverage.NewsAge }
	outletsOf := func(entries []dossier.Member) int {
		return len(coverage.Fold(entries, func(e dossier.Member) string { return e.Outlet }))
	}
	articles, turns := slices.DeleteFunc(slices.Clone(view.Articles), func(e dossier.Member) bool { return e.Imported }), view.Turns()
	for _, event := range coverage.Fold(articles, func(e dossier.Member) string { return e.Event }) {
		if key, _ := coverage.ParseKey(event[0].Event); turns[key] && isNews(event[0]) && view.Kind == dossier.Crisis {
			tell(channel.TypeTurn, event[0].Event, event[0], outletsOf(event))
		}
	}
	if at := slices.IndexFunc(articles, func(e dossier.Member) bool { return e.Kind == model.National }); at >= 0 && isNews(articles[at]) {
		tell(channel.TypeNational, "", articles[at], outletsOf(articles))
	}
	had := outletsOf(slices.DeleteFunc(slices.Clone(articles), func(e dossier.Member) bool { return !e.FoundAt.Before(a.SendsFrom) }))
	for _, former := range told {
		if former.Type == channel.TypeDoubling {
			had = max(had, int(former.Outlets))
		}
	}
	if outlets := outletsOf(articles); outlets >= 2*max(had, fewestOutlets) && isNews(articles[len(articles)-1]) {
		tell(channel.TypeDoubling, fmt.Sprint(outlets), articles[len(articles)-1], outlets)
	}
	return due
}
