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

func setUpForm(v *visit) error {
	usual := digest.Usual
	fields := []field{
		stepHeading(v.say("1. The customer"),
			v.say("Each line below becomes a watch. Put other spellings on the same line, after commas. Turkish suffixes are found by themselves.")),
		text("customer", v.say("Name"), "").required().short(),
		lines("own", v.say("Its own names: brands, products, managers")).required(),
		stepHeading(v.say("2. Around it"), ""),
		lines("competitors", v.say("Competitors")), lines("topics", v.say("Topics")),
		checkbox("organisations", v.say("Its own and its competitors’ names are all those of organisations"), false).
			hint(v.say("People, places and ordinary words of the same spelling are then left out.")),
		stepHeading(v.say("3. Who gets what"), v.say("E-mail addresses, with commas between them. Each may be left empty.")),
		text("alerts", v.say("Told at once of each event in its own news, and of crises"), ""),
		text("emails", v.say("Sent the digest"), ""),
		menu("every", v.say("How often"), usual.Every, v.named(everyNames, model.Daily, model.Weekly, model.Monthly)),
		input("time", "at", v.say("At"), usual.At).short(), menu("language", v.say("Language"), usual.Language, languageOptions),
		text("clients", v.say("Invited to read its mentions on these pages"), ""),
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Set up a customer"), Up: action{Text: v.say("Customers"), To: "/customers"}, IsNarrow: true,
		Cards: []card{{Form: v.form("save", v.say("Set it up"), fields...)}},
	})
}

func setUpCustomer(v *visit) error {
	asked := lifecycle.SetUp{
		Name: v.value("customer"), Own: v.list("own", ""), Competitors: v.list("competitors", ""), Topic: v.list("topics", ""),
		OnlyOrganisations: v.isTicked("organisations"), AlertEmails: v.addresses("alerts"), Clients: v.addresses("clients"), Digest: typedDigest(v),
	}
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
