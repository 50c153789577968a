package starter

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/match/watch"
	"medya/internal/words"
)

type preview struct {
	Source     string     `json:"source"`
	Title      string     `json:"title"`
	Link       string     `json:"link"`
	Published  *time.Time `json:"published"`
	FirstSeen  time.Time  `json:"first_seen"`
	Words      []string   `json:"words"`
	Outlet     string     `json:"outlet"`
	OutletName string     `json:"outlet_name"`
}

func watchTestCommand(a *app) *cobra.Command {
	return command("test QUERY", "Show what a query finds in the last 3 days, and save nothing", "medya watch test 'deprem NEAR/3 Malatya'",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			trial, err := s.service.Coverage.TryQuery(ctx, args[0], coverage.Plenty)
			if err != nil {
				return err
			}
			warnOfDoubts(a, args[0])
			for _, m := range slices.Backward(trial.Latest) {
				shown := preview{m.Source, m.Title, m.Link, m.Published, m.FirstSeen, m.Words, m.Outlet, m.OutletName}
				if err := s.report(shown, "%s  %s\n  %s\n  %s", s.clock(&m.FirstSeen), m.OutletLabel(), a.highlight(m.Title, m.Words), m.Link); err != nil {
					return err
				}
			}
			noteTrial(a, trial)
			noteTuning(a, trial)
			return nil
		}))
}

func noteTrial(a *app, trial coverage.Trial) {
	if trial.CountedFor > 0 {
		a.note("%s in the last %s. That is so many that nothing older was searched.", plural(trial.Articles, "article"), words.Roughly(trial.CountedFor).String())
	} else {
		a.note("%s in the last 3 days.", plural(trial.Articles, "article"))
	}
	if trial.Articles > len(trial.Latest) {
		a.note("Only the latest %d are shown.", len(trial.Latest))
	}
	if trial.CutShort {
		a.note("There was not time to search everything. A saved watch looks at it all.")
	}
}

// highlight marks the matched words of a title, and names those that stand only in the summary.
func (a *app) highlight(title string, words []string) string {
	mark := "[%s]"
	if isTerminal(a.out) {
		mark = "\x1b[1;33m%s\x1b[0m"
	}
	var line strings.Builder
	for _, segment := range watch.Highlight(title, words) {
		if segment.Matched {
			segment.Text = fmt.Sprintf(mark, segment.Text)
		}
		line.WriteString(segment.Text)
	}
	for _, word := range words {
		if !strings.Contains(title, word) {
			fmt.Fprintf(&line, " … "+mark, word)
		}
	}
	return line.String()
}
