package starter

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/sheet"
)

// dossierFlags are those that adding and editing share.
type dossierFlags struct {
	name, query, release, sentTo, began, embargo string
	messages                                     []string
	shared, closed                               bool
}

func (f *dossierFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.query, "query", "", "take in all of the customer's articles that this `query` finds")
	cmd.Flags().StringVar(&f.release, "release", "", "a text `file` with a press release, whose first line is its headline")
	cmd.Flags().StringVar(&f.began, "at", "", "the `time` when the release went out (default now), or when the crisis began (default a week ago)")
	cmd.Flags().StringVar(&f.embargo, "embargo", "", "the `time` when the release's embargo ends")
	cmd.Flags().StringArrayVar(&f.messages, "message", nil, "a key message, as `'NAME = QUERY'`; may be repeated, and replaces all former ones")
	cmd.Flags().StringVar(&f.sentTo, "sent-to", "", "a text `file` with an outlet's name, site or mail address on each line")
	cmd.Flags().BoolVar(&f.shared, "shared", false, "let the customer's clients see it")
	notFromEnvironment(cmd, "query", "release", "at", "embargo", "message", "sent-to", "shared")
}

func (f *dossierFlags) edit(cmd *cobra.Command, s *session) (dossier.Edit, error) {
	now := time.Now().In(s.zone)
	began, beganErr := parseMoment(f.began, false, now)
	embargo, embargoErr := parseMoment(f.embargo, false, now)
	release, releaseErr := s.readText(f.release)
	sentTo, sentToErr := s.readText(f.sentTo)
	return dossier.Edit{
		Query: ifGiven(cmd, "query", f.query), Release: ifGiven(cmd, "release", release), Began: ifGiven(cmd, "at", began),
		Embargo: ifGiven(cmd, "embargo", embargo), Messages: ifGiven(cmd, "message", customer.ParseMessages(f.messages)),
		SentTo: ifGiven(cmd, "sent-to", dossier.ParseOutlets(sentTo)), Shared: ifGiven(cmd, "shared", f.shared),
	}, errors.Join(beganErr, embargoErr, releaseErr, sentToErr)
}

// readText takes a text file in any of the encodings in which people save one. No path gives no text.
func (s *session) readText(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	content, readErr := s.readInput(path, 1<<20)
	text, err := sheet.Text(content)
	return text, cmp.Or(readErr, err)
}

func dossierAddCommand(a *app) *cobra.Command {
	var flags dossierFlags
	var owner string
	var seeds []string
	var cmd *cobra.Command
	cmd = command("add NAME", "Start a dossier from a press release, a query, an event or an article",
		"medya dossier add 'Yeni hat' --customer thy --release bulten.txt --at '2026-03-02 09:00' --sent-to liste.txt\n"+
			"medya dossier add grev --customer thy --query 'grev*'\nmedya dossier add kaza --customer thy --from 3f9c2a7be01d4c55",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			edit, err := flags.edit(cmd, s)
			if edit.Name = &args[0]; err != nil {
				return err
			}
			d, err := s.service.Dossiers.Add(ctx, owner, edit, seeds)
			if err != nil {
				return err
			}
			return s.report(d, "Added the dossier %q. `medya dossier show %s` has its articles.", d.Name, d.ID)
		}))
	customerFlag(cmd, &owner, "the `customer` whose articles it gathers")
	flags.bind(cmd)
	cmd.Flags().StringSliceVar(&seeds, "from", nil, "the `IDs` of events or articles, or the mention_id of an alert")
	notFromEnvironment(cmd, "from")
	return cmd
}

func dossierEditCommand(a *app) *cobra.Command {
	var flags dossierFlags
	var cmd *cobra.Command
	cmd = onDossier(a, "edit NAME", "Change, share or close a dossier", "medya dossier edit deprem --shared\nmedya dossier edit deprem --closed",
		func(ctx context.Context, s *session, d dossier.Dossier, _ []string) error {
			edit, err := flags.edit(cmd, s)
			if edit.Name, edit.Closed = ifGiven(cmd, "name", flags.name), ifGiven(cmd, "closed", flags.closed); err != nil {
				return err
			} else if d, err = s.service.Dossiers.Set(ctx, d.ID.String(), edit); err != nil {
				return err
			}
			return s.report(d, "Changed the dossier %q.", d.Name)
		})
	flags.bind(cmd)
	cmd.Flags().StringVar(&flags.name, "name", "", "its new `name`")
	cmd.Flags().BoolVar(&flags.closed, "closed", false, "take in no more")
	notFromEnvironment(cmd, "name", "closed")
	cmd.MarkFlagsOneRequired("name", "query", "release", "at", "embargo", "message", "sent-to", "shared", "closed")
	return cmd
}

func dossierPlaceCommand(a *app, verb, short string, isIn bool) *cobra.Command {
	return onDossier(a, verb+" NAME ID...", short, "medya dossier "+verb+" deprem 3f9c2a7be01d4c55",
		func(ctx context.Context, s *session, d dossier.Dossier, ids []string) error {
			articles, err := s.service.Dossiers.Place(ctx, d.ID.String(), ids, isIn)
			if err != nil {
				return err
			}
			return s.report(dossier.Placed{Articles: articles}, "Done, for %s.", plural(articles, "article"))
		})
}

func dossierNoteCommand(a *app) *cobra.Command {
	var at string
	var isCall, removes bool
	cmd := onDossier(a, "note NAME TEXT", "Put the agency's statement or call on a dossier's timeline",
		"medya dossier note deprem 'Açıklama yapıldı' --at '2026-03-02 09:00'",
		func(ctx context.Context, s *session, d dossier.Dossier, args []string) (err error) {
			note := dossier.Note{Kind: dossier.Statement, Text: args[0]}
			if isCall {
				note.Kind = dossier.Call
			}
			if note.At, err = parseMoment(at, false, time.Now().In(s.zone)); err == nil && removes {
				err = s.service.Dossiers.RemoveNote(ctx, d.ID.String(), args[0])
			} else if err == nil {
				note, err = s.service.Dossiers.AddNote(ctx, d.ID.String(), note)
			}
			if err != nil {
				return err
			}
			return s.report(note, "The timeline is changed.")
		})
	cmd.Flags().StringVar(&at, "at", "", "its `time` (default now)")
	cmd.Flags().BoolVar(&isCall, "call", false, "it is a call, which clients never see")
	cmd.Flags().BoolVar(&removes, "remove", false, "TEXT is the ID of a note to remove")
	notFromEnvironment(cmd, "at", "call", "remove")
	return cmd
}

func dossierRemoveCommand(a *app) *cobra.Command {
	var yes bool
	cmd := onDossier(a, "remove NAME", "Remove a dossier with its notes and alerts; the articles stay", "medya dossier remove deprem",
		func(ctx context.Context, s *session, d dossier.Dossier, _ []string) error {
			if err := s.confirm(yes, "This removes the dossier %q of %s, with its notes and alerts.", d.Name, d.Customer); err != nil {
				return err
			} else if err := s.service.Dossiers.Remove(ctx, d.ID.String()); err != nil {
				return err
			}
			return s.report(d, "Removed the dossier %q.", d.Name)
		})
	yesFlag(cmd, &yes)
	return cmd
}
