package web

import (
	"strconv"
	"strings"
	"time"

	"medya/internal/source"
	"medya/internal/words"
)

// wishNames says what a site's owner may ask for. But for the block, a key is a time between two polls.
var wishNames = map[string]words.Text{
	"block": "Stay away", "30m": "Come at most every 30 minutes", "1h": "Come at most every hour",
	"6h": "Come at most every 6 hours", "24h": "Come at most once a day",
}

func ownersRequests(v *visit) error {
	rules, err := v.analyst.Sources.SiteRules(v.ctx())
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Domain"), v.say("What was asked"), ""}, Empty: v.say("No site is blocked or slowed.")}
	page := screen{
		Under: "feeds", Heading: v.say("Owners’ requests"), Lead: v.say("What a site’s owner asks for holds for its subdomains too."),
		Tabs: v.FeedsTabs(), Searches: len(rules) > rowsPerPage, Actions: []action{{Text: v.say("Erase articles"), To: "/erasures"}},
	}
	rules, list.Pager = onePage(v, rules, func(r source.SiteRule) string { return r.Domain })
	for _, r := range rules {
		add := func(id, asked string) {
			list.add(cell{Text: r.Domain}, cell{Text: asked}, cell{Actions: []action{v.asking(v.say("Lift"), "lift", "id", id+":"+r.Domain)}})
		}
		if r.Blocked {
			add("block", v.say("Stay away"))
		}
		if r.SlowSeconds > 0 {
			add("slow", v.say("At least %s between two polls", v.Language.ExactDuration(time.Duration(r.SlowSeconds)*time.Second)))
		}
	}
	page.Cards = []card{{Table: list}, {Title: v.say("Grant a request"), Form: v.form("add", v.say("Save"),
		text("site", v.say("Domain"), "").required().short(),
		menu("wish", v.say("What was asked"), "", v.named(wishNames, "block", "30m", "1h", "6h", "24h")), reasonField(v))}}
	return v.show(page)
}

func grantRequest(v *visit) (err error) {
	var rule source.RuleInForce
	if floor, notATime := time.ParseDuration(v.value("wish")); notATime == nil && floor > 0 {
		rule, err = v.admin.Sources.SlowSite(v.ctx(), v.value("site"), floor, v.value("reason"))
	} else if v.value("wish") == "block" {
		rule, err = v.admin.Sources.BlockSite(v.ctx(), v.value("site"), v.value("reason"))
	} else {
		err = v.refuse("The form could not be read.")
	}
	if rule.Feeds == 0 {
		return v.done(err, v.here(), "ungranted")
	}
	return v.done(err, v.here(), "granted", "n", strconv.Itoa(rule.Feeds))
}

func askToLiftRequest(v *visit) error {
	_, domain, _ := strings.Cut(v.r.URL.Query().Get("id"), ":")
	return v.confirm("feeds", v.say("Lift this request?"), v.say("Lift"), card{
		Text: v.say("Do so only if the site’s owner agrees."), Facts: []fact{{Name: v.say("Domain"), Value: domain}},
	}, reasonField(v))
}

func liftRequest(v *visit) (err error) {
	if wish, domain, _ := strings.Cut(v.r.URL.Query().Get("id"), ":"); wish == "block" {
		_, err = v.admin.Sources.UnblockSite(v.ctx(), domain, v.value("reason"))
	} else {
		_, err = v.admin.Sources.SlowSite(v.ctx(), domain, 0, v.value("reason"))
	}
	return v.done(err, v.here(), "lifted")
}
