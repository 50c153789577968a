package starter

import (
	"context"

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
			if err := s.confirm(yes, "This erases %s and their mentions for good.", plural(plan.Held, "held item")); err != nil {
				return err
			}
			if err := s.service.Erase(ctx, plan, reason); err != nil {
				return err
			}
			if request.Site != "" {
				s.note("What the site publishes from now on is still read, unless you use `medya site block`.")
			}
			outcome := "No feed can bring them back."
			if plan.Held == 0 {
				outcome = "Nothing that is held fits: check what you typed."
			}
			return s.report(struct {
				Erased int `json:"erased"`
			}{plan.Held}, "Erased %s. %s", plural(plan.Held, "item"), outcome)
		}))
	erase.Flags().StringVar(&request.Link, "link", "", "the article at this `address`, in every feed, now or later")
	erase.Flags().StringVar(&request.Site, "site", "", "everything so far from this `domain` and its subdomains")
	erase.Flags().StringVar(&request.Query, "query", "", "every held item that matches this `query`")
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
