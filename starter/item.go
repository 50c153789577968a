package starter

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/temporal"
)

func (a *app) itemCommand() *cobra.Command {
	var link, site, query string
	var yes bool
	change := model.Change{Action: "item erase"}
	erase := command("erase", "Take items down for good, at a publisher's or a person's request",
		"medya item erase --link https://gazete.example/haber/123 --reason 'court order 2026/45'\nmedya item erase --site gazete.example\nmedya item erase --query '\"Kestane Bank\" dava'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			erasure, subject, err := s.findErasure(ctx, link, site, query)
			if err != nil {
				return err
			}
			for _, text := range erasure.Sample {
				s.note("  %s  %s", text.Title, text.Link)
			}
			if err := s.confirm(yes, "This erases %s and their mentions for good.", plural(erasure.Held, "held item")); err != nil {
				return err
			}
			change.Subject, change.Detail = subject, plural(erasure.Held, "held item")
			if err := errors.Join(s.store.Erase(ctx, erasure), s.store.RecordChanges(ctx, change),
				s.temporal.Wake(ctx, temporal.SweepWorkflow), s.temporal.Wake(ctx, temporal.CourierWorkflow)); err != nil {
				return err
			}
			if site != "" {
				s.note("What the site publishes from now on is still read, unless you use `medya site block`.")
			}
			outcome := "No feed can bring them back."
			if erasure.Held == 0 {
				outcome = "Nothing that is held fits: check what you typed."
			}
			return s.report(struct {
				Erased int `json:"erased"`
			}{erasure.Held}, "Erased %s. %s", plural(erasure.Held, "item"), outcome)
		}))
	erase.Flags().StringVar(&link, "link", "", "the article at this `address`, in every feed, now or later")
	erase.Flags().StringVar(&site, "site", "", "everything so far from this `domain` and its subdomains")
	erase.Flags().StringVar(&query, "query", "", "every held item that matches this `query`")
	erase.MarkFlagsOneRequired("link", "site", "query")
	erase.MarkFlagsMutuallyExclusive("link", "site", "query")
	reasonFlag(erase, &change.Reason)
	yesFlag(erase, &yes)
	return group("item", "Erase items", erase)
}

// findErasure also says what to record of the request. A link or a query may hold the very name that is
// to be forgotten, so neither is recorded.
func (s *session) findErasure(ctx context.Context, link, site, query string) (erasure model.Erasure, subject string, err error) {
	switch {
	case link != "":
		u, err := address.Parse(link)
		if err != nil {
			return erasure, "", err
		}
		erasure, err = s.store.ErasureOfLink(ctx, u.String())
		return erasure, fmt.Sprintf("the link %016x on %s", address.LinkKey(u.String()), address.Source(u)), err
	case site != "":
		domain, err := address.ParseSource(site)
		if err != nil {
			return erasure, "", err
		}
		erasure, err = s.store.ErasureOfSite(ctx, domain)
		return erasure, "the site " + domain, err
	}
	err = match.Search(ctx, s.store, query, model.TextFilter{}, func(text model.Text, _ watch.Hit) { erasure.Add(text) })
	return erasure, "a query", err
}
