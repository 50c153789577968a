package starter

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
	"medya/internal/customer"
)

const exampleMention = "9107551d815c2d57"

func mentionCommand(a *app) *cobra.Command {
	var unmark bool
	mark := triageCommand(a, "mark ID...", "Pick mentions for the report", "",
		func(string) coverage.TriageEdit { return coverage.TriageEdit{Marked: new(!unmark)} })
	mark.Flags().BoolVar(&unmark, "off", false, "take the mark away")
	return group("mention", "Tag, tone, mark and hide mentions or articles, by their IDs, and add a missed one",
		triageCommand(a, "tag ID... TAG", "Give mentions a tag", "kriz", func(tag string) coverage.TriageEdit { return coverage.TriageEdit{AddTags: []string{tag}} }),
		triageCommand(a, "untag ID... TAG", "Take a tag away", "kriz",
			func(tag string) coverage.TriageEdit { return coverage.TriageEdit{RemoveTags: []string{tag}} }),
		triageCommand(a, "tone ID... TONE", "Set the tone: positive, neutral, negative or none", "negative",
			func(tone string) coverage.TriageEdit { return coverage.TriageEdit{Tone: &tone} }),
		triageCommand(a, "note ID... TEXT", "Write a note, which clients never see; an empty one removes it", "'Muhabir arandı'",
			func(note string) coverage.TriageEdit { return coverage.TriageEdit{Note: &note} }),
		mark,
		triageCommand(a, "read ID...", "Note that someone has looked at mentions, as any other edit does too", "",
			func(string) coverage.TriageEdit { return coverage.TriageEdit{} }),
		hidingCommand(a, "hide", "Take a mention out of its watch, or an article out of all of its customer's", true),
		hidingCommand(a, "unhide", "Put hidden mentions back", false),
		mentionAddCommand(a))
}

// selectionFlag returns a function that reads IDs as those of mentions and articles, or with --event of events.
func selectionFlag(cmd *cobra.Command) func(ids ...string) coverage.Selection {
	ofEvents := cmd.Flags().Bool("event", false, "the IDs are those of events, all of whose articles are meant")
	return func(ids ...string) coverage.Selection {
		if *ofEvents {
			return coverage.Selection{Events: ids}
		}
		return coverage.Named(ids...)
	}
}

// triageCommand takes a value after the IDs if it is given an example of one.
func triageCommand(a *app, use, short, exampleValue string, edit func(value string) coverage.TriageEdit) *cobra.Command {
	var selectionOf func(ids ...string) coverage.Selection
	cmd := command(use, short, "", a.connected(func(ctx context.Context, s *session, ids []string) error {
		value := ""
		if exampleValue != "" {
			ids, value = ids[:len(ids)-1], ids[len(ids)-1]
		}
		result, err := s.service.Coverage.Triage(ctx, coverage.Filter{}, selectionOf(ids...), edit(value))
		if err != nil {
			return err
		}
		return s.report(result, "Done for %s.", plural(result.Selected, "mention"))
	}))
	cmd.Example, selectionOf = "  medya mention "+cmd.Name()+" "+exampleMention+" "+exampleValue, selectionFlag(cmd)
	return cmd
}

func hidingCommand(a *app, verb, short string, hidden bool) *cobra.Command {
	var selectionOf func(ids ...string) coverage.Selection
	edit := coverage.TriageEdit{Hidden: &hidden}
	cmd := command(verb+" ID...", short, "medya mention "+verb+" "+exampleMention, a.connected(func(ctx context.Context, s *session, ids []string) error {
		for _, id := range ids {
			result, err := s.service.Coverage.Triage(ctx, coverage.Filter{}, selectionOf(id), edit)
			if err != nil {
				return err
			}
			state := map[bool]string{true: "hidden", false: "shown"}[hidden]
			if err := s.report(struct {
				ID     string `json:"id"`
				Hidden bool   `json:"hidden"`
			}{id, hidden}, "%s: %s %s.", id, plural(result.Selected, "mention"), state); err != nil {
				return err
			}
		}
		return nil
	}))
	selectionOf = selectionFlag(cmd)
	cmd.Flags().BoolVar(&edit.ForCustomer, "for-customer", false, "in all of the customer's watches that have the same articles")
	return cmd
}

func mentionAddCommand(a *app) *cobra.Command {
	var article coverage.MissedArticle
	var published string
	cmd := onWatch(a, "add WATCH", "Add an article that no feed brought. It is never fetched, and fires no alert",
		"medya mention add thy --title 'Yeni hat açıldı' --link https://dergi.example/yeni-hat",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) (err error) {
			article.Published, err = parseMoment(published, false, time.Now().In(s.zone))
			if err != nil {
				return err
			}
			m, err := s.service.Coverage.AddMention(ctx, w, article)
			if err != nil {
				return err
			}
			return s.report(m, "Added the mention %s, from %s.", m.ID, m.OutletLabel())
		})
	cmd.Flags().StringVar(&article.Title, "title", "", "its `headline`")
	cmd.Flags().StringVar(&article.Link, "link", "", "its `address`")
	cmd.Flags().StringVar(&published, "published", "", "its date, or date and `time`")
	cmd.MarkFlagsOneRequired("title")
	cmd.MarkFlagsOneRequired("link")
	return cmd
}
