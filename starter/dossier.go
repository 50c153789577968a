package starter

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage/dossier"
	"medya/internal/words"
)

func dossierCommand(a *app) *cobra.Command {
	return group("dossier", "Gather a release's pick-ups or a crisis's articles, and see early warnings",
		dossierAddCommand(a), dossierListCommand(a), dossierShowCommand(a), dossierEditCommand(a),
		dossierPlaceCommand(a, "take", "Put articles or events into a dossier, for good", true),
		dossierPlaceCommand(a, "drop", "Keep articles or events out of a dossier, for good", false),
		dossierNoteCommand(a), dossierPublishCommand(a), dossierRemoveCommand(a), dossierWarningsCommand(a))
}

func dossierFlag(cmd *cobra.Command, name *string, usage string) {
	cmd.Flags().StringVar(name, "dossier", "", usage)
	notFromEnvironment(cmd, "dossier")
}

// onDossier makes a command whose first argument names one.
func onDossier(a *app, use, short, example string, run func(context.Context, *session, dossier.Dossier, []string) error) *cobra.Command {
	var owner string
	cmd := command(use, short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		d, err := s.service.Dossiers.Find(ctx, owner, args[0])
		if err != nil {
			return err
		}
		return run(ctx, s, d, args[1:])
	}))
	customerFlag(cmd, &owner, "the `customer` whose dossier it is")
	return cmd
}

func dossierListCommand(a *app) *cobra.Command {
	var owner string
	cmd := command("list", "List the dossiers", "medya dossier list --customer thy", a.connected(func(ctx context.Context, s *session, _ []string) error {
		all, err := s.service.Dossiers.List(ctx, owner)
		if err != nil {
			return err
		}
		return list(a, all, "No dossiers. `medya dossier add --help` has examples.", []string{"ID", "CUSTOMER", "NAME", "KIND", "BEGAN", "SHARED", "CLOSED"},
			func(d dossier.Dossier) []string {
				return []string{d.ID.String(), d.Customer, d.Name, d.Kind, s.clock(&d.Began), fmt.Sprint(d.Shared), fmt.Sprint(d.Closed)}
			})
	}))
	customerFlag(cmd, &owner, "only this `customer`'s")
	return cmd
}

func dossierShowCommand(a *app) *cobra.Command {
	var files reportFiles
	language := words.Turkish
	cmd := onDossier(a, "show NAME", "Show a dossier's figures and articles, and write its one page", "medya dossier show deprem --pdf deprem.pdf",
		func(ctx context.Context, s *session, d dossier.Dossier, _ []string) error {
			view, viewErr := s.service.Dossiers.Show(ctx, "", d.ID.String())
			page, pageErr := s.service.Reports.OfDossier(ctx, d.ID.String(), language)
			if err := cmp.Or(viewErr, pageErr); err != nil {
				return err
			} else if err := files.write(ctx, s, page); err != nil {
				return err
			} else if a.json {
				return a.printJSON(view)
			}
			return s.printDossier(view)
		})
	files.bind(cmd)
	cmd.Flags().Var(choice(&language, "tr", "en"), "language", "that of the files")
	return cmd
}

func (s *session) printDossier(view dossier.View) error {
	facts := s.table()
	facts.field(view.Name, view.InWords(words.English))
	for _, fact := range view.Facts(words.English, math.MaxInt) {
		facts.field(fact.Name, fact.Text)
	}
	for _, note := range view.Notes {
		facts.field(note.Kind, s.clock(&note.At)+" "+note.Text+" ("+note.ID.String()+")")
	}
	facts.row()
	if err := facts.Flush(); err != nil || len(view.Articles)+len(view.Proposed) == 0 {
		return err
	}
	articles := s.table("ID", "AT", "OUTLET", "HOW", "TITLE")
	for _, e := range view.Articles {
		articles.row(e.ID, view.When(words.English, e), e.OutletLabel(), e.Pickup, e.Title)
	}
	for _, e := range view.Proposed {
		articles.row(e.ID, view.When(words.English, e), e.OutletLabel(), "proposed", e.Title)
	}
	return articles.Flush()
}

func dossierPublishCommand(a *app) *cobra.Command {
	language := words.Turkish
	cmd := onDossier(a, "publish NAME", "Freeze a dossier's one page behind a link that needs no sign-in", "medya dossier publish deprem",
		func(ctx context.Context, s *session, d dossier.Dossier, _ []string) error {
			published, err := s.service.Reports.PublishDossier(ctx, d.ID.String(), language)
			if err != nil {
				return err
			}
			s.note("`medya report revoke %s` ends the link.", published.ID)
			return s.report(published, "%s", published.Link)
		})
	cmd.Flags().Var(choice(&language, "tr", "en"), "language", "that of the page")
	return cmd
}

func dossierWarningsCommand(a *app) *cobra.Command {
	return command("warnings", "List what may be bad news, and is only in one province's papers", "medya dossier warnings",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			warnings, err := s.service.Dossiers.Warnings(ctx, time.Now())
			if err != nil {
				return err
			}
			return list(a, warnings, "No warnings.", []string{"EVENT", "CUSTOMER", "PROVINCE", "PAPERS", "BEGAN", "TITLE"}, func(w dossier.Warning) []string {
				return []string{w.Event, w.Customer, w.Province, fmt.Sprint(w.Papers), s.clock(&w.Began), w.Title}
			})
		}))
}
