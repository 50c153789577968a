package starter

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/customer"
)

func watchTuneCommand(a *app) *cobra.Command {
	var accept string
	cmd := onWatch(a, "tune NAME", "Propose exceptions for a watch, from the mentions that were hidden",
		"medya watch tune yeşil\nmedya watch tune yeşil --accept 'Yeşil Vatan'",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) error {
			if accept != "" {
				saved, err := s.service.Coverage.AcceptProposal(ctx, w, accept)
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
			none := fmt.Sprintf("No proposal. One is made when %d hidden mentions that the query still matches share a context.", coverage.FewestHidden)
			return list(a, proposals, none, []string{"CONTEXT", "HIDDEN", "OTHERS IT REMOVES", "EXCEPTION"}, func(p coverage.Proposal) []string {
				return []string{p.Phrase, strconv.Itoa(p.Articles), strconv.Itoa(p.AlsoRemoves), p.Exception}
			})
		})
	cmd.Flags().StringVar(&accept, "accept", "", "add the exception that is proposed for this `context`")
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
