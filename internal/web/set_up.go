package web

import (
	"context"

	"medya/internal/customer/lifecycle"
	"medya/internal/deliver/digest"
	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/source"
)

func stepHeading(title, text string) field { return input("step", "", title, "").hint(text) }

func lines(name, label string) field { return input("textarea", name, label, "") }

func setUpForm(v *visit) error { return showSetUpForm(v, nil) }

// showSetUpForm offers to save only once it has shown what would be watched.
func showSetUpForm(v *visit, tried []lifecycle.TriedWatch) error {
	usual := digest.Usual
	fields := []field{
		stepHeading(v.say("1. The customer"),
			v.say("Each line below becomes a watch. Put other spellings on the same line, after commas, or use OR, AND and NOT. "+
				"Turkish suffixes are found by themselves.")),
		text("customer", v.say("Name"), "").required().short(),
		lines("own", v.say("Its own names: brands, products, managers")).required().hint(v.say("Put its main name first.")),
		stepHeading(v.say("2. Around it"), ""),
		lines("competitors", v.say("Competitors")).hint(v.say("Different names on one line become a competitor each. Join them with OR if they are one.")),
		lines("topics", v.say("Topics")),
		checkbox("organisations", v.say("Its own and its competitors’ names are all those of organisations"), false).
			hint(v.say("People, places and ordinary words of the same spelling are then left out.")),
		stepHeading(v.say("3. Who gets what"), v.say("E-mail addresses, with commas between them. Each may be left empty.")),
		text("alerts", v.say("Told at once of each event in its own news, and of crises"), ""),
		text("emails", v.say("Sent the digest"), ""),
		menu("every", v.say("How often"), usual.Every, v.named(everyNames, model.Daily, model.Weekly, model.Monthly)),
		input("time", "at", v.say("At"), usual.At).short(), menu("language", v.say("Language"), usual.Language, languageOptions),
		text("clients", v.say("Invited to read its mentions on these pages"), ""),
	}
	asking := v.form("preview", v.say("Show what it finds"), fields...)
	cards := []card{{Form: asking}}
	if tried != nil {
		asking.keep(v.r.PostForm)
		asking.Buttons = []action{{Text: v.say("Preview again")}, {Text: v.say("Set it up"), To: v.here("do", "save"), Class: "primary"}}
		cards = []card{triedCard(v, tried), cards[0]}
	} else if v.refused == "save" {
		v.refused = "preview"
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Set up a customer"), Up: action{Text: v.say("Customers"), To: "/customers"}, IsNarrow: true, Cards: cards,
	})
}

func triedCard(v *visit, tried []lifecycle.TriedWatch) card {
	list := &table{Columns: []string{v.say("Watch"), v.say("Query"), v.say("In the last few days")}}
	shown := card{
		ID: "tried", Title: v.say("What would be watched"),
		Text: v.say("Nothing is saved yet. Mend any line that finds the wrong things, and then set it up."), Table: list,
	}
	for _, w := range tried {
		found := cell{Text: v.say("Nothing found"), Badge: "gap"}
		if w.Articles > 0 {
			found = cell{Text: v.say("%d articles", w.Articles), Detail: w.Latest[0].Title}
		}
		list.add(cell{Text: w.Name, Detail: v.say(watchRoleNames[w.Role])}, cell{Text: w.Query, IsCode: true}, found)
		if w.CutShort {
			shown.Lines = []string{v.say("There was not time to search everything, so this is only a part. A saved watch looks at it all.")}
		}
	}
	return shown
}

func typedSetUp(v *visit) lifecycle.SetUp {
	return lifecycle.SetUp{
		Name: v.value("customer"), Own: v.list("own", ""), Competitors: v.list("competitors", ""), Topic: v.list("topics", ""),
		OnlyOrganisations: v.isTicked("organisations"), AlertEmails: v.addresses("alerts"), Clients: v.addresses("clients"), Digest: typedDigest(v),
	}
}

func previewSetUp(v *visit) error {
	tried, err := v.admin.Lifecycle.PreviewSetUp(v.ctx(), typedSetUp(v), 1)
	if err != nil {
		return err
	}
	return showSetUpForm(v, tried)
}

func setUpCustomer(v *visit) error {
	asked := typedSetUp(v)
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		made, err := admin.Lifecycle.SetUp(ctx, asked)
		return func(v *visit) error { return showSetUp(v, made) }, err
	})
}

func showSetUp(v *visit, made lifecycle.SetUpResult) error {
	name := made.Customer.Name
	page := screen{Under: "customers", Heading: v.say("%s is set up", name), IsNarrow: true, Cards: []card{{
		Title: v.say("What next"), Text: v.say("Its watches are looking through the last few days. Read what they find, and narrow any that finds too much."),
		Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "customer", name), Class: "primary"}, {Text: v.say("Watches"), To: customerPage(name)}},
	}}}
	if other := made.Customer.Resembles; other != "" {
		page.Cards[0].Lines = []string{v.say("The new customer’s name is nearly that of %s. If that was a slip, move its watches there.", other)}
	}
	if feeds, err := v.analyst.Sources.SearchFeeds(v.ctx(), source.FeedSearch{Limit: 1}); err == nil && len(feeds.Feeds) == 0 {
		page.Cards = append(page.Cards, card{
			Title: v.say("No feeds yet"), Text: v.say("Add a feed or a site’s home page, or upload a list."),
			Actions: []action{{Text: v.say("Add feeds"), To: "/feeds/new"}},
		})
	}
	for _, invited := range made.Invited {
		page.Cards = append(page.Cards, invitationCard(v, invited))
	}
	return v.show(page)
}
