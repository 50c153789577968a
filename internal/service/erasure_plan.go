package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
)

// ErasureRequest names what to erase by one of Link, Site and Query.
type ErasureRequest struct {
	Link, Site, Query string
	// FromNowOn also keeps out what matches the query later.
	FromNowOn bool
	// Shown is when the asker was given a preview. What has come since is left alone, but for a link or with FromNowOn.
	Shown time.Time
}

// PlannedErasure is what an erasure would cover. Its items are in order, the newest first.
type PlannedErasure struct {
	model.Erasure
	// SentTo has those who have been sent any of it.
	SentTo  []model.Recipient
	Request ErasureRequest
	// subject is for the log. Like the record, it has no link and no query.
	by, site, subject string
}

// PlanErasure changes nothing.
func (s Admin) PlanErasure(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	if request.Link+request.Site+request.Query != cmp.Or(request.Link, request.Site, request.Query) {
		return plan, invalid("an erasure goes by only one of a link, a site and a query")
	} else if request.FromNowOn && request.Query == "" {
		return plan, invalid("only an erasure by query can stand: a link stays erased anyway, and a site can be blocked")
	} else if _, err := watch.Parse(request.Query); err != nil && request.Link+request.Site == "" {
		return plan, err
	}
	if plan, err = s.findErased(ctx, request); err != nil {
		return plan, err
	}
	plan.SentTo, err = s.store.RecipientsOf(ctx, plan.Keys)
	return plan, err
}

// findErased looks through the items, the mentions that were typed in and have none, and aggregators' copies.
func (s Admin) findErased(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	typed, err := s.store.AddedByHand(ctx)
	if err != nil {
		return plan, err
	}
	if request.Shown.IsZero() || request.FromNowOn || request.Link != "" {
		request.Shown = time.Now().Add(time.Millisecond)
	}
	typed, plan.Request = slices.DeleteFunc(typed, func(text model.Text) bool { return text.FirstSeen.After(request.Shown) }), request
	switch {
	case request.Link != "":
		err = s.findByLink(ctx, &plan, typed)
	case request.Site != "":
		err = s.findBySite(ctx, &plan, typed)
	default:
		err = s.findByQuery(ctx, &plan, typed)
	}
	if err != nil {
		return plan, err
	}
	err = match.AddCopies(ctx, s.store, &plan.Erasure)
	slices.SortFunc(plan.Items, model.NewestFirst)
	return plan, err
}

func (s Admin) findByLink(ctx context.Context, plan *PlannedErasure, typed []model.Text) error {
	u, err := address.Parse(plan.Request.Link)
	if err != nil {
		return asInvalid(err)
	}
	plan.by, plan.site, plan.subject = model.ByLink, address.Source(u), fmt.Sprintf("the link %016x on %s", address.LinkKey(u.String()), address.Source(u))
	plan.Erasure, err = s.store.ErasureOfLink(ctx, u.String())
	for _, text := range typed {
		if slices.Contains(address.LinkKeys(u.String()), text.LinkKey) {
			plan.Add(text)
		}
	}
	return err
}

func (s Admin) findBySite(ctx context.Context, plan *PlannedErasure, typed []model.Text) error {
	domain, err := address.ParseSource(plan.Request.Site)
	if err != nil {
		return asInvalid(err)
	}
	plan.by, plan.site, plan.subject = model.BySite, domain, "the site "+domain
	plan.Erasure, err = s.store.ErasureOfSite(ctx, domain, plan.Request.Shown)
	for _, text := range typed {
		if address.Within(text.Source, domain) {
			plan.Add(text)
		}
	}
	return err
}

func (s Admin) findByQuery(ctx context.Context, plan *PlannedErasure, typed []model.Text) error {
	query, err := watch.ParseErasure(plan.Request.Query)
	if err != nil {
		return err
	}
	plan.by, plan.subject = model.ByQuery, "a query"
	return match.FindParsed(ctx, s.store, query, model.TextFilter{Before: plan.Request.Shown}, func(found match.Found) { plan.Add(found.Text) }, typed...)
}
