package starter

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/service"
)

func (a *app) itemCommand() *cobra.Command {
	var request service.ErasureRequest
	var yes bool
	var reason string
	erase := command("erase", "Take items down for good, at a publisher's or a person's request",
		"medya item erase --link https://gazete.example/haber/123 --reason 'court order 2026/45'\nmedya item erase --site gazete.example\nmedya item erase --query '\"Kestane Bank\" dava'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			plan, err := s.service.PlanErasure(ctx, request)
			if err != nil {
				return err
			}
			s.noteExamples(plan.Sample)
			s.noteRecipients(plan.SentTo)
			if err := s.confirm(yes, "This erases %s and their mentions for good.", plural(plan.Held, "held item")); err != nil {
				return err
			}
			result, err := s.service.Erase(ctx, plan, reason)
			if err != nil {
				return err
			}
			switch {
			case request.Site != "":
				s.note("What the site publishes from now on is still read, unless you use `medya site block`.")
			case request.FromNowOn:
				s.note("Later items that match are kept out too, until `medya erasure lift %s`.", result.Standing)
			case request.Query != "":
				s.note("Later items that match are not covered. --from-now-on keeps those out too.")
			}
			outcome := "No feed can bring them back."
			if result.Erased == 0 {
				outcome = "Nothing that is held fits: check what you typed."
			}
			return s.report(result, "Erased %s. %s", plural(result.Erased, "item"), outcome)
		}))
	erase.Flags().StringVar(&request.Link, "link", "", "the article at this `address`, in every feed, now or later")
	erase.Flags().StringVar(&request.Site, "site", "", "everything so far from this `domain` and its subdomains")
	erase.Flags().StringVar(&request.Query, "query", "", "every stored item that matches this `query`")
	erase.Flags().BoolVar(&request.FromNowOn, "from-now-on", false, "also keep out what matches the query later, until that is lifted")
	erase.MarkFlagsOneRequired("link", "site", "query")
	exclusive(erase, "link", "site", "query")
	reasonFlag(erase, &reason)
	yesFlag(erase, &yes)
	return group("item", "Erase items", erase)
}

func (a *app) noteExamples(texts []model.Text) {
	for _, text := range texts {
		a.note("  %s  %s", text.Title, text.Link)
	}
}

func (a *app) noteRecipients(recipients []model.Recipient) {
	var lines []string
	for _, r := range recipients {
		line := fmt.Sprintf("Already sent to %s (%s): %s", r.Target, cmp.Or(strings.TrimSpace(r.Customer+" "+r.Channel), "an alert that has been removed"), plural(r.Items, "item"))
		if r.Channel == model.Webhook {
			line += ", for which it gets retractions"
		}
		lines = append(lines, line)
	}
	a.noteFirstFew(lines)
}

func (a *app) erasureCommand() *cobra.Command {
	var reason string
	lift := command("lift ID", "Let later items in again. What was kept out stays out", "medya erasure lift 4be0c2a1f37d",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			lifted, err := s.service.LiftErasure(ctx, args[0], reason)
			if err != nil {
				return err
			}
			return s.report(lifted, "Lifted the erasure %s.", lifted.ID)
		}))
	reasonFlag(lift, &reason)
	return group("erasure", "See and lift what `item erase --from-now-on` keeps out", lift,
		command("list", "List the standing erasures", "medya erasure list", a.connected(func(ctx context.Context, s *session, _ []string) error {
			erasures, err := s.service.StandingErasures(ctx)
			if err != nil {
				return err
			}
			return list(a, erasures, "No standing erasures.", []string{"ID", "SINCE", "REASON", "QUERY"},
				func(e model.StandingErasure) []string {
					return []string{e.ID.String(), s.clock(&e.AddedAt), e.Reason, e.Query}
				})
		})))
}
