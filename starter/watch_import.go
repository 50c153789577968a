package starter

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/watchbook"
)

func (a *app) watchImportCommand() *cobra.Command {
	var customer string
	cmd := command("import FILE", "Add and change watches from a CSV file with the columns name, query and, if wanted, customer", "medya watch import watches.csv",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			spell, err := s.book().Spellings(ctx)
			if err != nil {
				return err
			}
			listed, problems, err := watchbook.ReadList(content, cmp.Or(customer, model.DefaultCustomer), spell)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return cmp.Or(s.importWatches(ctx, listed), badLines(problems))
		}))
	customerFlag(cmd, &customer, "the `customer` of rows that name none")
	return cmd
}

func (s *session) importWatches(ctx context.Context, listed []model.Watch) error {
	stored, err := s.store.Watches(ctx, "", "")
	if err != nil {
		return err
	}
	known := map[[2]string]model.Watch{}
	for _, w := range stored {
		known[[2]string{w.Customer, w.Name}] = w
	}
	var report struct {
		Added     int `json:"added"`
		Changed   int `json:"changed"`
		Unchanged int `json:"unchanged"`
		Found     int `json:"found"`
	}
	var toSave []model.Watch
	var doubts []string
	for _, w := range listed {
		doubts = append(doubts, doubtsAbout(w.Query)...)
		switch old, exists := known[[2]string{w.Customer, w.Name}]; {
		case !exists:
			report.Added++
			toSave = append(toSave, w)
		case old.Query != w.Query:
			report.Changed++
			old.Query = w.Query
			toSave = append(toSave, old)
		default:
			report.Unchanged++
		}
	}
	s.noteFirstFew(doubts)
	if toSave != nil {
		saved, err := s.book().Save(ctx, toSave, false)
		if err == nil {
			report.Found, err = s.awaitLookBack(ctx, saved)
		}
		if err != nil {
			return err
		}
	}
	return s.report(report, "Added %s and changed %d; %d were as before. They have %s in the items still held.",
		plural(report.Added, "watch"), report.Changed, report.Unchanged, plural(report.Found, "new mention"))
}
