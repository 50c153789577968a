package starter

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/service"
)

const exampleMention = "9107551d815c2d57"

func (a *app) mentionCommand() *cobra.Command {
	var unmark bool
	mark := a.triageCommand("mark ID...", "Pick mentions for the report", "", func(string) service.TriageEdit { return service.TriageEdit{Marked: new(!unmark)} })
	mark.Flags().BoolVar(&unmark, "off", false, "take the mark away")
	return group("mention", "Tag, tone, mark and hide mentions, and add a missed one",
		a.triageCommand("tag ID... TAG", "Give mentions a tag", "kriz", func(tag string) service.TriageEdit { return service.TriageEdit{AddTags: []string{tag}} }),
		a.triageCommand("untag ID... TAG", "Take a tag away", "kriz", func(tag string) service.TriageEdit { return service.TriageEdit{RemoveTags: []string{tag}} }),
		a.triageCommand("tone ID... TONE", "Set the tone: positive, neutral, negative or none", "negative", func(tone string) service.TriageEdit { return service.TriageEdit{Tone: &tone} }),
		a.triageCommand("note ID... TEXT", "Write a note, which clients never see; an empty one removes it", "'Muhabir arandı'", func(note string) service.TriageEdit { return service.TriageEdit{Note: &note} }),
		mark,
		a.triageCommand("read ID...", "Note that someone has looked at mentions, as any other edit does too", "", func(string) service.TriageEdit { return service.TriageEdit{} }),
		a.hidingCommand("hide", "Take mentions out of their watch's views, digests and exports", true), a.hidingCommand("unhide", "Put hidden mentions back", false),
		a.mentionAddCommand())
}

// selectionFlag returns a function that reads IDs as those of mentions, or with --event of events.
func selectionFlag(cmd *cobra.Command) func(ids ...string) model.Selection {
	ofEvents := cmd.Flags().Bool("event", false, "the IDs are those of events, all of whose mentions are meant")
	return func(ids ...string) model.Selection {
		if *ofEvents {
			return model.Selection{Events: ids}
		}
		return model.Selection{Mentions: ids}
	}
}

// triageCommand takes a value after the IDs if it is given an example of one.
func (a *app) triageCommand(use, short, exampleValue string, edit func(value string) service.TriageEdit) *cobra.Command {
	var selectionOf func(ids ...string) model.Selection
	cmd := command(use, short, "", a.connected(func(ctx context.Context, s *session, ids []string) error {
		value := ""
		if exampleValue != "" {
			ids, value = ids[:len(ids)-1], ids[len(ids)-1]
		}
		result, err := s.service.Triage(ctx, model.MentionFilter{}, selectionOf(ids...), edit(value))
		if err != nil {
			return err
		}
		return s.report(result, "Done for %s.", plural(result.Selected, "mention"))
	}))
	cmd.Example, selectionOf = "  medya mention "+cmd.Name()+" "+exampleMention+" "+exampleValue, selectionFlag(cmd)
	return cmd
}

func (a *app) hidingCommand(verb, short string, hidden bool) *cobra.Command {
	var selectionOf func(ids ...string) model.Selection
	edit := service.TriageEdit{Hidden: &hidden}
	cmd := command(verb+" ID...", short, "medya mention "+verb+" "+exampleMention, a.connected(func(ctx context.Context, s *session, ids []string) error {
		for _, id := range ids {
			result, err := s.service.Triage(ctx, model.MentionFilter{}, selectionOf(id), edit)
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

func (a *app) mentionAddCommand() *cobra.Command {
	var article service.MissedArticle
	var published string
	cmd := a.onWatch("add WATCH", "Add an article that no feed brought. It is never fetched, and fires no alert",
		"medya mention add thy --title 'Yeni hat açıldı' --link https://dergi.example/yeni-hat",
		func(ctx context.Context, s *session, w model.Watch, _ []string) (err error) {
			article.Published, err = parseMoment(published, false, time.Now().In(s.zone))
			if err != nil {
				return err
			}
			m, err := s.service.AddMention(ctx, w, article)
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
