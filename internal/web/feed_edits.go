package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"medya/internal/service"
	"medya/internal/source"
	"medya/internal/words"
)

// mostReported bounds the lines of a file that a report names.
const mostReported = 200

// FeedsTabs lead to the pages of the section.
func (v *visit) FeedsTabs() []action {
	tabs := []action{{Text: v.say("Feeds"), To: "/feeds"}, {Text: v.say("What are we missing?"), To: "/gaps"}, {Text: v.say("Outlets"), To: "/outlets"}}
	if v.IsAdmin {
		tabs = append(tabs, action{Text: v.say("Owners’ requests"), To: "/requests"})
	}
	return v.tabs(tabs...)
}

func tagsField(v *visit, tags ...string) field {
	return text("tags", v.say("Tags, with commas between them"), strings.Join(tags, ", ")).short()
}

func reasonField(v *visit) field { return text("reason", v.say("Reason, for the log"), "") }

func feedsScreen(v *visit, heading string, cards ...card) screen {
	return screen{Under: "feeds", Heading: heading, Up: action{Text: v.say("Feeds"), To: "/feeds"}, IsNarrow: true, Cards: cards}
}

func newFeeds(v *visit) error {
	builtIn, err := pressCard(v)
	if err != nil {
		return err
	}
	return v.show(feedsScreen(v, v.say("Add feeds"), builtIn,
		card{Title: v.say("One address"), Form: v.form("add", v.say("Add"),
			text("url", v.say("Address"), "").required().hint(v.say("A feed, a news sitemap, or a home page on which to look for them.")),
			text("feed_name", v.say("Name, if not the feed’s own"), "").short(), tagsField(v))},
		card{Title: v.say("A list"), Form: v.form("import", v.say("Upload"),
			input("file", "file", v.say("File"), "").required().hint(v.say("Excel, CSV, OPML, or an address on each line. At most %d MB.", maxUpload>>20)),
			tagsField(v), checkbox("update", v.say("Give known feeds the names and tags of the list"), false))},
	))
}

func addFeed(v *visit) error {
	typed, labels := v.value("url"), source.Labels{Name: v.value("feed_name"), Tags: v.list("tags", ",;")}
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		added, err := admin.Sources.AddFeed(ctx, typed, labels)
		return func(v *visit) error { return showAdded(v, added) }, err
	})
}

func showAdded(v *visit, added source.Addition) error {
	list := &table{Columns: []string{v.say("Feed"), v.say("First poll")}}
	for _, f := range added.Feeds {
		poll := cell{Text: v.say("It was known already, or is read a little later.")}
		if f.Poll != nil {
			poll = cell{Text: v.say("%d articles", f.Poll.New), Detail: v.word(f.Poll.Error)}
		}
		list.add(cell{Text: cmp.Or(f.Name, f.Source), To: "/feeds/" + formatID(f.ID), Detail: f.URL}, poll)
	}
	page := feedsScreen(v, v.say("Added"), card{ID: "added", Table: list})
	page.Actions = []action{{Text: v.say("Add feeds"), To: "/feeds/new"}}
	page.Cards = append(page.Cards, remarksCard(v, v.say("Passed over"), added.PassedOver)...)
	return v.show(page)
}

// remarksCard is a card for lines that a report has, or none if it has none.
func remarksCard(v *visit, title string, all []words.Message) []card {
	if len(all) == 0 {
		return nil
	}
	c := card{Title: title}
	for _, line := range all[:min(len(all), mostReported)] {
		c.Lines = append(c.Lines, v.word(line))
	}
	if len(all) > mostReported {
		c.Text = v.say("These are the first %d of %d.", mostReported, len(all))
	}
	return []card{c}
}

func messagesOf[T any](all []T, message func(T) words.Message) (messages []words.Message) {
	for _, one := range all {
		messages = append(messages, message(one))
	}
	return messages
}

func countFact(v *visit, name string, n int) fact {
	return fact{Name: name, Value: v.Language.Number(n)}
}

func importFeeds(v *visit) error {
	content, err := v.file()
	if err != nil {
		return err
	}
	options := source.ImportOptions{Tags: v.list("tags", ",;"), Update: v.isTicked("update")}
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		imported, err := admin.Sources.ImportFeeds(ctx, content, options)
		return func(v *visit) error { return showImported(v, imported) }, err
	})
}

func showImported(v *visit, imported source.FeedImport) error {
	counts := card{ID: "imported", Text: v.say("They start in the background, each server in its turn."), Facts: []fact{
		countFact(v, v.say("New feeds"), imported.Feeds), countFact(v, v.say("New home pages"), imported.HomePages),
		countFact(v, v.say("Known already"), imported.Known), countFact(v, v.say("Updated"), imported.Updated),
		countFact(v, v.say("Passed over"), imported.Skipped), countFact(v, v.say("Could not be read"), imported.Bad),
	}}
	page := feedsScreen(v, v.say("The list is read"), slices.Concat([]card{counts},
		remarksCard(v, v.say("Could not be read"), messagesOf(imported.Problems, words.Of)), remarksCard(v, v.say("Passed over"), imported.Skips),
		remarksCard(v, v.say("Warnings"), imported.Repairs),
		remarksCard(v, v.say("Columns that were not used"), messagesOf(imported.IgnoredColumns, words.Verbatim)))...)
	page.Actions = []action{{Text: v.say("What are we missing?"), To: "/gaps"}}
	return v.show(page)
}

func onFeed(page func(*visit, source.Feed) error) handler {
	return func(v *visit) error {
		id, err := parseID(v.r.PathValue("id"))
		if err != nil {
			return err
		}
		f, err := v.analyst.Sources.FeedByID(v.ctx(), id)
		if err != nil {
			return err
		}
		return page(v, f)
	}
}

func only(f source.Feed) source.FeedChoice { return source.FeedChoice{URLs: []string{f.URL}} }

// Edits are the buttons that can do something for the feed as it stands.
func (p *feedPage) Edits() (edits []action) {
	if !p.IsAdmin {
		return nil
	}
	switch p.Feed.Standing {
	case "stopped", "paused", "disallowed":
		if p.Advice.Successor == "" {
			edits = append(edits, p.button(p.say("Resume"), "resume"))
		}
	case "blocked":
	default:
		edits = append(edits, p.button(p.say("Poll now"), "poll"), p.button(p.say("Pause"), "pause"))
	}
	return append(edits, action{Text: p.say("Edit"), To: p.here("do", "edit")}, p.asking(p.say("Remove"), "remove"))
}

func pauseFeed(v *visit, f source.Feed) error {
	_, err := v.admin.Sources.PauseFeeds(v.ctx(), only(f), "")
	return v.done(err, v.here(), "saved")
}

func resumeFeed(v *visit, f source.Feed) error {
	_, err := v.admin.Sources.ResumeFeeds(v.ctx(), only(f), "")
	return v.done(err, v.here(), "saved")
}

func resumeStoppedFeeds(v *visit) error {
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		resumed, err := admin.Sources.ResumeFeeds(ctx, source.FeedChoice{Stopped: true}, "")
		return func(v *visit) error { return v.done(nil, "/feeds", "resumed", "n", strconv.Itoa(len(resumed))) }, err
	})
}

func pollFeed(v *visit, f source.Feed) error {
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		polled, err := admin.Sources.PollFeed(ctx, f.URL)
		notice := "polled"
		if err == nil && !polled.Poll.Error.IsZero() {
			notice = "unreadable"
		}
		return func(v *visit) error { return v.done(nil, v.here(), notice) }, err
	})
}

func editFeed(v *visit, f source.Feed) error {
	page := feedsScreen(v, v.say("Edit the feed"),
		card{Title: v.say("Settings"), Form: v.form("edit", v.say("Save"),
			text("feed_name", v.say("Name, if not the feed’s own"), f.Name).short(), tagsField(v, f.Tags...),
			text("charset", v.say("Character set"), f.Charset).short().hint(v.say("Only if its letters come out wrong, such as windows-1254.")),
			text("timezone", v.say("Time zone"), f.Timezone).short().hint(v.say("Only if its dates come out wrong, such as UTC.")))},
		card{Title: v.say("Read it at another address"), Form: v.form("move", v.say("Move"),
			text("url", v.say("Address"), f.URL).required().hint(v.say("Its items and its history stay.")), reasonField(v))},
	)
	page.Up = action{Text: cmp.Or(f.Name, f.Source), To: v.here()}
	return v.show(page)
}

func saveFeed(v *visit, f source.Feed) error {
	edit := source.FeedEdit{Name: givenValue(v, "feed_name"), Tags: new(v.list("tags", ",;")), Charset: givenValue(v, "charset"),
		Timezone: givenValue(v, "timezone")}
	_, err := v.admin.Sources.SetFeeds(v.ctx(), only(f), edit, "")
	return v.done(err, v.here(), "saved")
}

func moveFeed(v *visit, f source.Feed) error {
	_, err := v.admin.Sources.MoveFeed(v.ctx(), f.URL, v.value("url"), v.value("reason"))
	return v.done(err, v.here(), "saved")
}

func askToRemoveFeed(v *visit, f source.Feed) error {
	return v.confirm("feeds", v.say("Remove this feed?"), v.say("Remove"), card{
		Text: v.say("It is no longer read. The mentions that it brought stay."), Facts: []fact{{Name: v.say("Address"), Value: f.URL}},
	}, reasonField(v))
}

func removeFeed(v *visit, f source.Feed) error {
	_, err := v.admin.Sources.RemoveFeed(v.ctx(), f.URL, v.value("reason"))
	return v.done(err, link("/feeds", feedsQuery(v.r.URL.Query())), "removed")
}
