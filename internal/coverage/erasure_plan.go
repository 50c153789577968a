package coverage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/match/watch"
	"medya/internal/model/address"
	"medya/internal/words"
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
	Erasure
	// SentTo has those who have been sent any of it.
	SentTo   []Recipient
	Request  ErasureRequest
	by, site string
	// subject is for the log. Like the record, it has no link and no query.
	subject words.Message
}

// PlanErasure changes nothing.
func (s Admin) PlanErasure(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	if request.Link+request.Site+request.Query != cmp.Or(request.Link, request.Site, request.Query) {
		return plan, caller.Invalid("an erasure goes by only one of a link, a site and a query")
	} else if request.FromNowOn && request.Query == "" {
		return plan, caller.Invalid("only an erasure by query can stand: a link stays erased anyway, and a site can be blocked")
	} else if _, err := watch.Parse(request.Query); err != nil && request.Link+request.Site == "" {
		return plan, err
	}
	if plan, err = s.findErased(ctx, request); err != nil {
		return plan, err
	}
	plan.SentTo, err = ReadRecipientsOf(ctx, s.db, plan.Keys)
	return plan, err
}

// findErased looks through the items, the mentions that were typed in and have none, and aggregators' copies.
func (s Admin) findErased(ctx context.Context, request ErasureRequest) (plan PlannedErasure, err error) {
	typed, err := readTextsWithoutItem(ctx, s.db, request.Query != "")
	if err != nil {
		return plan, err
	}
	if request.Shown.IsZero() || request.FromNowOn || request.Link != "" {
		request.Shown = time.Now().Add(time.Millisecond)
	}
	typed, plan.Request = slices.DeleteFunc(typed, func(text Text) bool { return text.FirstSeen.After(request.Shown) }), request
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
	err = AddCopies(ctx, s.db, &plan.Erasure)
	slices.SortFunc(plan.Items, NewestFirst)
	return plan, err
}

func (s Admin) findByLink(ctx context.Context, plan *PlannedErasure, typed []Text) error {
	u, err := address.Parse(plan.Request.Link)
	if err != nil {
		return caller.AsInvalid(err)
	}
	plan.by, plan.site = ByLink, address.Source(u)
	plan.subject = words.New("a link on %s", plan.site).WithEnglish(fmt.Sprintf("the link %016x on %s", address.LinkKey(u.String()), plan.site))
	plan.Erasure, err = ReadErasureOfLink(ctx, s.db, u.String())
	for _, text := range typed {
		if slices.Contains(address.LinkKeys(u.String()), text.LinkKey) {
			plan.Add(text)
		}
	}
	return err
}

func (s Admin) findBySite(ctx context.Context, plan *PlannedErasure, typed []Text) error {
	domain, err := address.ParseSource(plan.Request.Site)
	if err != nil {
		return caller.AsInvalid(err)
	}
	plan.by, plan.site, plan.subject = BySite, domain, words.New("the site %s", domain)
	plan.Erasure, err = ReadErasureOfSite(ctx, s.db, domain, plan.Request.Shown)
	for _, text := range typed {
		if address.Within(text.Source, domain) {
			plan.Add(text)
		}
	}
	return err
}

func (s Admin) findByQuery(ctx context.Context, plan *PlannedErasure, typed []Text) error {
	query, err := watch.ParseErasure(plan.Request.Query)
	if err != nil {
		return err
	}
	plan.by, plan.subject = ByQuery, words.New("a query")
	return FindParsed(ctx, s.db, query, TextFilter{Before: plan.Request.Shown}, func(found Found) { plan.Add(found.Text) }, typed...)
}
