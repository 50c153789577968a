package starter

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
)

func itemCommand(a *app) *cobra.Command {
	var request coverage.ErasureRequest
	var yes bool
	var reason string
	erase := command("erase", "Take items down for good, at a publisher's or a person's request",
		"medya item erase --link https://gazete.example/haber/123 --reason 'court order 2026/45'\n"+
			"medya item erase --site gazete.example\nmedya item erase --query '\"Kestane Bank\" dava'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			plan, err := s.service.Coverage.PlanErasure(ctx, request)
			if err != nil {
				return err
			}
			noteHeadlines(s.app, plan.Items)
			s.noteRecipients(plan.SentTo)
			if err := s.confirm(yes, "This erases %s and their mentions for good.", plural(len(plan.Items), "held item")); err != nil {
				return err
			}
			result, err := s.service.Coverage.Erase(ctx, plan, reason)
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
			s.note("`medya erasure show %s` says who was sent them, also later.", result.ID)
			outcome := "No feed can bring them back."
			if result.Erased == 0 {
				outcome = "Nothing that is held fits: check what you typed."
			}
			return s.report(result, "Erased %s. %s", plural(int(result.Erased), "item"), outcome)
		}))
	erase.Flags().StringVar(&request.Link, "link", "", "the article at this `address`, in every feed, now or later")
	erase.Flags().StringVar(&request.Site, "site", "", "everything so far from this `domain` and its subdomains")
	erase.Flags().StringVar(&request.Query, "query", "", "every stored item that matches this `query`, with or without Turkish letters")
	erase.Flags().BoolVar(&request.FromNowOn, "from-now-on", false, "also keep out what matches the query later, until that is lifted")
	erase.MarkFlagsOneRequired("link", "site", "query")
	exclusive(erase, "link", "site", "query")
	reasonFlag(erase, &reason)
	yesFlag(erase, &yes)
	return group("item", "Erase items", erase)
}

func noteHeadlines(a *app, texts []coverage.Text) {
	for _, text := range texts {
		a.note("  %s  %s", text.Title, text.Link)
	}
}

func (s *session) noteRecipients(recipients []coverage.Recipient) {
	for _, r := range recipients {
		s.note("%s", s.describeRecipient(r))
	}
}

func (s *session) describeRecipient(r coverage.Recipient) string {
	line := fmt.Sprintf("Already sent to %s (%s): %s, last at %s", r.Target, strings.TrimSpace(r.Customer+" "+r.Channel),
		plural(int(r.Items), "item"), s.clock(&r.LastSent))
	if r.Guessed {
		line += ", as far as can be told from before recipients were recorded"
	}
	if r.Retracted {
		return line + "; it gets retractions"
	}
	return line + "; you must tell them"
}

func erasureLogCommand(a *app) *cobra.Command {
	return command("log", "List all erasures that have been ordered", "medya erasure log", a.connected(func(ctx context.Context, s *session, _ []string) error {
		records, err := s.service.Coverage.ErasureRecords(ctx)
		if err != nil {
			return err
		}
		return list(a, records, "No erasures.", []string{"ID", "AT", "WHO", "BY", "ITEMS", "REASON"}, func(r coverage.ErasureRecord) []string {
			return []string{r.ID.String(), s.clock(&r.At), r.Who, strings.TrimSpace(r.By + " " + r.Site), fmt.Sprint(r.Erased), r.Reason}
		})
	}))
}

func erasureShowCommand(a *app) *cobra.Command {
	return command("show ID", "Say who had been sent what an erasure erased", "medya erasure show 4be0c2a1f37d",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			result, err := s.service.Coverage.ErasureRecord(ctx, args[0])
			if err != nil {
				return err
			} else if s.json {
				return s.printJSON(result)
			}
			t := s.table()
			t.field("Ordered", s.clock(&result.At)+" by "+result.Who)
			t.field("Reason", result.Reason)
			t.field("Erased", plural(int(result.Erased), "item"))
			t.field("Recipients", fmt.Sprint(len(result.SentTo)))
			for _, r := range result.SentTo {
				t.field("", s.describeRecipient(r))
			}
			return t.Flush()
		}))
}

func erasureCommand(a *app) *cobra.Command {
	var reason string
	lift := command("lift ID", "Let later items in again. What was kept out stays out", "medya erasure lift 4be0c2a1f37d",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			lifted, err := s.service.Coverage.LiftErasure(ctx, args[0], reason)
			if err != nil {
				return err
			}
			return s.report(lifted, "Lifted the erasure %s.", lifted.ID)
		}))
	reasonFlag(lift, &reason)
	return group("erasure", "See past erasures, and lift those that keep later items out", lift, erasureLogCommand(a), erasureShowCommand(a),
		command("list", "List the standing erasures", "medya erasure list", a.connected(func(ctx context.Context, s *session, _ []string) error {
			erasures, err := s.service.Coverage.StandingErasures(ctx)
			if err != nil {
				return err
			}
			return list(a, erasures, "No standing erasures.", []string{"ID", "SINCE", "REASON", "QUERY"},
				func(e coverage.StandingErasure) []string {
					return []string{e.ID.String(), s.clock(&e.AddedAt), e.Reason, e.Query}
				})
		})))
}
