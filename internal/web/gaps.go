package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/service"
	"medya/internal/source"
	"medya/internal/words"
)

var receptionNames = map[source.Reception]words.Text{
	source.Read: "Being read", source.FallenSilent: "Unusually silent", source.Waiting: "Not tried yet", source.Refusing: "Refuses us",
	source.Failing: "Does not answer", source.WithoutFeed: "Has no feed", source.SwitchedOff: "Switched off",
}

// receptionColours are classes of the style sheet.
var receptionColours = map[source.Reception]string{
	source.Read: "active", source.FallenSilent: "silent", source.Waiting: "idle", source.Refusing: "stopped",
	source.Failing: "backoff", source.WithoutFeed: "gap", source.SwitchedOff: "paused",
}

func showGaps(v *visit) error {
	query := v.r.URL.Query()
	choice := source.GapChoice{Province: model.SpellProvince(query.Get("province")), Reception: source.Reception(query.Get("state"))}
	all, err := v.analyst.Sources.Gaps(v.ctx())
	if err != nil {
		return err
	}
	counts := all.Count()
	page := screen{
		Under: "feeds", Heading: v.say("What are we missing?"), Tabs: v.FeedsTabs(), Searches: len(all.Outlets) > 0,
		Lead: v.say("%d of %d outlets are being read.", counts[source.Read], len(all.Outlets)),
	}
	if v.IsAdmin {
		page.Actions = []action{{Text: v.say("Add feeds"), To: "/feeds/new", Class: "primary"}}
	}
	if waiting := counts[source.Waiting]; waiting > 0 {
		if query.Get("q") == "" {
			v.w.Header().Set("Refresh", "15")
		}
		page.Cards = append(page.Cards, card{
			ID: "trying", Text: v.say("Outlets that are still to be tried: %d. Each server is asked in its turn, and this page renews itself.", waiting),
			Progress: &progress{len(all.Outlets) - waiting, len(all.Outlets)},
		})
	}
	page.Cards = append(page.Cards, gapsMap(v, all, choice), gapsList(v, all, choice))
	if len(all.Crowded) > 0 {
		page.Cards = append(page.Cards, crowdedCard(v, all.Crowded))
	}
	return v.show(page)
}

func gapsMap(v *visit, all source.Gaps, choice source.GapChoice) card {
	read, tried, total := map[string]int{}, map[string]int{}, map[string]int{}
	for _, o := range all.Outlets {
		total[o.Province]++
		if o.Reception == source.Read {
			read[o.Province]++
		}
		if o.Reception == source.Read || o.Reception.IsGap() {
			tried[o.Province]++
		}
	}
	tiles := provinceMap(func(province string, t *tile) {
		t.To, t.IsCurrent = link("/gaps", nil, "province", province), province == choice.Province
		t.Figure = fmt.Sprintf("%d/%d", read[province], total[province])
		t.Title += ": " + v.say("%d of %d outlets are being read.", read[province], total[province])
		switch {
		case tried[province] == 0:
		case 4*read[province] >= 3*tried[province]:
			t.Class = "active"
		case read[province] > 0:
			t.Class = "gap"
		default:
			t.Class = "stopped"
		}
	})
	return card{ID: "map", Map: tiles, Text: v.say("Outlets that are read, of those in each province. Green is three in four or more, and red is none.")}
}

func gapsList(v *visit, all source.Gaps, choice source.GapChoice) card {
	list := &table{Columns: []string{v.say("Outlet"), v.say("State"), v.say("What to do"), ""}, Empty: v.say("No outlet is here.")}
	c := card{ID: "outlets", Title: cmp.Or(choice.Province, v.say("All outlets")), Table: list}
	counts := all.Only(source.GapChoice{Province: choice.Province}).Count()
	for _, reception := range source.Receptions {
		if n := counts[reception]; n > 0 {
			c.Filters = append(c.Filters, filter{
				Text: v.say(receptionNames[reception]), Count: n, Class: receptionColours[reception],
				To: link("/gaps", nil, "province", choice.Province, "state", string(reception)) + "#outlets", IsCurrent: reception == choice.Reception,
			})
		}
	}
	if choice != (source.GapChoice{}) {
		c.Actions = []action{{Text: v.say("All outlets"), To: "/gaps"}}
	}
	shown, pager := onePage(v, all.Only(choice).Outlets, func(o source.OutletReception) string { return o.Name + " " + o.Domain + " " + o.Province })
	list.Pager = pager
	for _, o := range shown {
		details := slices.DeleteFunc([]string{o.Domain, o.Province}, func(part string) bool { return part == "" || part == o.Name })
		name := cell{Text: o.Name, Detail: strings.Join(details, " · ")}
		if o.FeedID != 0 {
			name.To = "/feeds/" + formatID(o.FeedID)
		}
		state := cell{Text: v.say(receptionNames[o.Reception]), Badge: receptionColours[o.Reception], Detail: v.word(o.Cause)}
		if o.Cause.IsZero() && o.LastItem != nil {
			state.Detail = v.say("Last item") + ": " + v.Language.Relative(*o.LastItem, time.Now())
		}
		list.add(name, state, cell{Detail: v.word(o.Advice)}, cell{Actions: gapActions(v, o)})
	}
	return c
}

func gapActions(v *visit, o source.OutletReception) (actions []action) {
	if !o.Reception.IsGap() {
		return nil
	}
	actions = []action{{Text: v.say("Open the site"), To: address.WebLink(o.Home)}}
	if o.Reception == source.Refusing || o.Reception == source.WithoutFeed {
		actions = append(actions, action{Text: v.say("Letter"), To: link("/gaps/letter", nil, "domain", o.Domain)})
	}
	if v.IsAdmin && o.Reception != source.Refusing {
		actions = append(actions, v.button(v.say("Look for feeds"), "look", "id", o.Home))
	}
	if v.IsAdmin && o.FeedID == 0 {
		actions = append(actions, v.asking(v.say("Remove"), "remove", "id", o.URL))
	}
	return actions
}

func crowdedCard(v *visit, servers []source.CrowdedServer) card {
	list := &table{Columns: []string{v.say("Server"), v.say("Feeds"), v.say("One round takes")}}
	for _, server := range servers {
		round := time.Duration(server.RoundSeconds) * time.Second
		list.add(cell{Text: server.Address}, cell{Text: v.Language.Number(server.Feeds)}, cell{Text: v.Language.Duration(round.Round(time.Minute))})
	}
	return card{
		ID: "crowded", Title: v.say("Shared servers"), Table: list,
		Text: v.say("A server gets one request at a time, so its outlets’ news can reach you up to one round late."),
	}
}

func lookForFeeds(v *visit) error {
	home := v.r.URL.Query().Get("id")
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		added, err := admin.Sources.AddFeed(ctx, home, source.Labels{})
		return func(v *visit) error { return showAdded(v, added) }, err
	})
}

func askToRemoveHomePage(v *visit) error {
	return v.confirm("feeds", v.say("Stop looking for feeds here?"), v.say("Remove"),
		card{Facts: []fact{{Name: v.say("Address"), Value: v.r.URL.Query().Get("id")}}}, reasonField(v))
}

func removeHomePage(v *visit) error {
	_, err := v.admin.Sources.RemoveFeed(v.ctx(), v.r.URL.Query().Get("id"), v.value("reason"))
	return v.done(err, v.here(), "removed")
}
