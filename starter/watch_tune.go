package starter

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/customer"
)

func watchTuneCommand(a *app) *cobra.Command {
	var accept, decline string
	var hide bool
	cmd := onWatch(a, "tune NAME", "Propose exceptions for a watch, from its boilerplate and from the mentions that were hidden",
		"medya watch tune yeşil\nmedya watch tune yeşil --accept 'Yeşil Vatan' --hide",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) error {
			if decline != "" {
				if err := s.service.Coverage.DeclineProposal(ctx, w, decline); err != nil {
					return err
				}
				return s.report(w, "It will not be proposed again.")
			} else if accept != "" {
				var hideUntil time.Time
				if hide {
					hideUntil = time.Now()
				}
				saved, _, err := s.service.Coverage.AcceptProposal(ctx, w, accept, hideUntil)
				if err != nil {
					return err
				}
				s.note("The query is now: %.400s", saved.Query)
				return s.reportWatch(ctx, "Changed", saved)
			}
			proposals, err := s.service.Coverage.Proposals(ctx, w)
			if err != nil {
				return err
			}
			if len(proposals) > 0 && !a.json {
				defer s.note("--accept CONTEXT adds one to the query.")
			}
			none := fmt.Sprintf("No proposal. One is made for boilerplate, or when %d hidden mentions that the query still matches share a context.",
				coverage.FewestHidden)
			return list(a, proposals, none, []string{"CONTEXT", "WHY", "FOUND IN", "SHOWN ONES IT REMOVES", "EXCEPTION"}, func(p coverage.Proposal) []string {
				return []string{p.Phrase, string(p.Why), fmt.Sprint(p.Articles, " of ", p.Examined), strconv.Itoa(p.AlsoRemoves), p.Exception}
			})
		})
	cmd.Flags().StringVar(&accept, "accept", "", "add the exception that is proposed for this `context`")
	cmd.Flags().BoolVar(&hide, "hide", false, "with --accept, also hide the unread mentions that it would have left out")
	cmd.Flags().StringVar(&decline, "decline", "", "never propose the exception for this `context` again")
	exclusive(cmd, "accept", "decline")
	notFromEnvironment(cmd, "hide")
	return cmd
}

// noteTuning goes with the notes, so that --json still prints a line for each article and nothing else.
func noteTuning(a *app, trial coverage.Trial) {
	tuning := trial.Tuning
	if tuning.OrgQuery != "" {
		a.note("%.200s would keep %d of %d.", tuning.OrgQuery, tuning.OrgKeeps, tuning.Examined)
	}
	if len(tuning.Contexts) == 0 {
		return
	}
	a.note("The commonest contexts in %s, and what to add to the query to leave them out:", plural(tuning.Examined, "article"))
	for _, c := range tuning.Contexts {
		a.note("  %-28s %s removes %d", fmt.Sprint(c.Phrase, ", ", c.Articles), c.Exception, c.Removes)
	}
}
