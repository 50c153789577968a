package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// ErasureRequest names what to erase by one of Link, Site and Query.
type ErasureRequest struct {
	Link, Site, Query string
	// FromNowOn also keeps out what matches the query later.
	FromNowOn bool
}

// PlannedErasure is what an erasure would cover.
type PlannedErasure struct {
	model.Erasure
	// SentTo has those who have been sent any of it.
	SentTo  []model.Recipient
	request ErasureRequest
	// subject is for the log. A link or a query may hold the very name that is to be forgotten, so it has neither.
	subject string
}

// PlanErasure changes nothing.
func (s Admin) PlanErasure(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	if request.Link+request.Site+request.Query != cmp.Or(request.Link, request.Site, request.Query) {
		return plan, invalid("an erasure goes by only one of a link, a site and a query")
	} else if request.FromNowOn && request.Query == "" {
		return plan, invalid("only an erasure by query can stand: a link stays erased anyway, and a site can be blocked")
	}
	typed, err := s.store.AddedByHand(ctx)
	if err != nil {
		return plan, err
	}
	plan.request = request
	if err := s.findErased(ctx, &plan, typed); err != nil {
		return plan, err
	}
	plan.SentTo, err = s.recipientsOf(ctx, plan.Erasure)
	return plan, err
}

// findErased looks through the items, and through the mentions that were typed in and have none.
func (s Admin) findErased(ctx context.Context, plan *PlannedErasure, typed []model.Text) error {
	var covers func(model.Text) bool
	switch request := plan.request; {
	case request.Link != "":
		u, err := address.Parse(request.Link)
		if err != nil {
			return asInvalid(err)
		}
		plan.subject = fmt.Sprintf("the link %016x on %s", address.LinkKey(u.String()), address.Source(u))
		covers = func(text model.Text) bool { return slices.Contains(address.LinkKeys(u.String()), text.LinkKey) }
		plan.Erasure, err = s.store.ErasureOfLink(ctx, u.String())
		if err != nil {
			return err
		}
	case request.Site != "":
		domain, err := address.ParseSource(request.Site)
		if err != nil {
			return asInvalid(err)
		}
		plan.subject, covers = "the site "+domain, func(text model.Text) bool { return address.Within(text.Source, domain) }
		plan.Erasure, err = s.store.ErasureOfSite(ctx, domain)
		if err != nil {
			return err
		}
	default:
		plan.subject = "a query"
		return match.Search(ctx, s.store, request.Query, model.TextFilter{}, func(text model.Text, _ watch.Hit) { plan.Add(text) }, typed...)
	}
	for _, text := range typed {
		if covers(text) {
			plan.Add(text)
		}
	}
	return nil
}

func (s Admin) recipientsOf(ctx context.Context, e model.Erasure) ([]model.Recipient, error) {
	sent, sentErr := s.store.SentOf(ctx, e)
	alerts, alertsErr := s.Alerts(ctx)
	digests, digestsErr := s.Digests(ctx)
	senders := map[model.SenderID]model.Recipient{}
	for _, a := range alerts {
		senders[a.ID] = model.Recipient{Customer: a.Customer, Channel: a.Channel, Target: a.Target}
	}
	for _, d := range digests {
		senders[d.ID] = model.Recipient{Customer: d.Customer, Channel: model.DigestChannel, Target: strings.Join(d.Emails, ", ")}
	}
	recipients := []model.Recipient{}
	for _, id := range slices.Sorted(maps.Keys(sent)) {
		r := senders[id]
		r.Target, r.Items = cmp.Or(r.Target, id.String()), sent[id]
		recipients = append(recipients, r)
	}
	return recipients, cmp.Or(sentErr, alertsErr, digestsErr)
}

// ErasureResult is what an erasure did.
type ErasureResult struct {
	Erased int               `json:"erased"`
	SentTo []model.Recipient `json:"sent_to" doc:"Webhooks among them get retractions."`
	// Standing is the ID of an erasure that also keeps later items out.
	Standing model.SenderID `json:"standing,omitzero"`
}

// Erase takes the articles down for good.
func (s Admin) Erase(ctx context.Context, plan PlannedErasure, reason string) (result ErasureResult, err error) {
	if plan.request.FromNowOn {
		result.Standing, err = s.addStandingErasure(ctx, plan.request.Query, reason)
		if err != nil {
			return result, err
		}
		plan, err = s.PlanErasure(ctx, plan.request) // more may have come while the first plan was being read
		if err != nil {
			return result, err
		}
	}
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		change := model.Change{Action: "item erase", Subject: plan.subject, Detail: fmt.Sprint("held items: ", plan.Held), Reason: reason}
		return []model.Change{change}, s.store.Erase(ctx, plan.Erasure)
	})
	if err == nil {
		s.hurry(ctx, temporal.SweepWorkflow, temporal.CourierWorkflow)
	}
	result.Erased, result.SentTo = plan.Held, plan.SentTo
	return result, err
}

// addStandingErasure returns once no worker can store a match.
func (s Admin) addStandingErasure(ctx context.Context, query, reason string) (id model.SenderID, err error) {
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		all, err := s.store.StandingErasures(ctx)
		if at := slices.IndexFunc(all, func(e model.StandingErasure) bool { return e.Query == query }); at >= 0 {
			id = all[at].ID
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		id = model.NewSenderID()
		changes := []model.Change{{Action: "item erase --from-now-on", Subject: id.String(), Reason: reason}}
		return changes, s.store.SaveStandingErasure(ctx, model.StandingErasure{ID: id, Query: query, Reason: reason, AddedAt: time.Now()})
	})
	mirror.AwaitWorkers()
	return id, err
}

// StandingErasures lists those that keep later items out.
func (s Admin) StandingErasures(ctx context.Context) ([]model.StandingErasure, error) {
	return s.store.StandingErasures(ctx)
}

// LiftErasure lets later items in again, and forgets the query. What was kept out stays out.
func (s Admin) LiftErasure(ctx context.Context, id, reason string) (lifted model.StandingErasure, err error) {
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		all, readErr := s.store.StandingErasures(ctx)
		idOf := func(e model.StandingErasure) string { return e.ID.String() }
		lifted, err = pick(AnErasure, id, all, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		changes := []model.Change{{Action: "erasure lift", Subject: idOf(lifted), Reason: reason}}
		return changes, s.store.SaveStandingErasure(ctx, model.StandingErasure{ID: lifted.ID, Lifted: true, Version: lifted.Version})
	})
	if err == nil {
		mirror.AwaitWorkers()
		s.hurry(ctx, temporal.SweepWorkflow)
	}
	return lifted, err
}
