package web

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/system/health"
	"medya/internal/words"
)

const (
	feedsPerPage = 50
	maxSearch    = 200
	pollsListed  = 15
)

type feedsPage struct {
	*visit
	Search                   source.FeedSearch
	Feeds                    []source.FeedHealth
	Tabs                     []standingTab
	All                      string
	Total, Attention, Unread int
	// Feedless counts the sites that are in no list of feeds, because they have none.
	Feedless int
	Troubles []health.Trouble
	Pager    pager
}

// feedsQuery picks from an address what says where in the list of feeds the visitor is.
func feedsQuery(query url.Values) url.Values {
	return url.Values{"q": query["q"], "state": query["state"], "page": query["page"]}
}

// Link leads to a feed's page, which can then lead back to this place in the list.
func (p *feedsPage) Link(id uint64) string {
	return link("/feeds/"+formatID(id), feedsQuery(p.r.URL.Query()))
}

// Read counts the feeds that no longer wait for their first poll.
func (p *feedsPage) Read() int { return p.Total - p.Unread }

// Edits are an admin's buttons.
func (p *feedsPage) Edits() (edits []action) {
	if p.Search.Standing == "stopped" && p.Search.Text == "" && len(p.Feeds) > 0 {
		edits = append(edits, p.button(p.say("Resume them all"), "resume"))
	}
	return append(edits, action{Text: p.say("Add feeds"), To: "/feeds/new", Class: "primary"})
}

var standingNames = map[source.Standing]words.Text{
	"stopped": "Stopped", "backoff": "Backing off", "disallowed": "Disallowed", source.Silent: "Unusually silent",
	source.Gap: "Possible gap", "active": "Active", "idle": "Idle", "paused": "Paused", "blocked": "Blocked",
}

type standingTab struct {
	Standing source.Standing
	Feeds    int
	Link     string
}

func listFeeds(v *visit) error {
	query := v.r.URL.Query()
	number := pageNumber(query)
	search := source.FeedSearch{
		Text: strings.TrimSpace(strings.ToValidUTF8(query.Get("q"), "")), Standing: source.Standing(query.Get("state")),
		Offset: (number - 1) * feedsPerPage, Limit: feedsPerPage,
	}
	if search.Standing != "" && !slices.Contains(source.Standings, search.Standing) {
		return model.ErrNotFound
	}
	if text := []rune(search.Text); len(text) > maxSearch {
		search.Text = string(text[:maxSearch])
	}
	found, searchErr := v.analyst.Sources.SearchFeeds(v.ctx(), search)
	troubles, troublesErr := v.analyst.System.WorkersTroubles(v.ctx())
	feedless, feedlessErr := v.analyst.Sources.SitesWithoutFeeds(v.ctx())
	if err := cmp.Or(searchErr, troublesErr, feedlessErr); err != nil {
		return err
	}
	query = url.Values{"q": {search.Text}, "state": {string(search.Standing)}}
	page := &feedsPage{visit: v, Search: search, Feeds: found.Feeds, Unread: found.Unread, Feedless: feedless, Troubles: troubles}
	page.All = link("/feeds", query, "state", "")
	for _, standing := range source.Standings {
		n := found.Counts[standing]
		page.Total += n
		if standing.NeedsAttention() {
			page.Attention += n
		}
		if n > 0 || standing == search.Standing {
			page.Tabs = append(page.Tabs, standingTab{standing, n, link("/feeds", query, "state", string(standing))})
		}
	}
	listed := page.Total
	if search.Standing != "" {
		listed = found.Counts[search.Standing]
	}
	if last := max((listed+feedsPerPage-1)/feedsPerPage, 1); number > last { // the list has shrunk since the visitor left it
		return v.redirect(link("/feeds", query, "page", strconv.Itoa(last)))
	}
	page.Pager = newPager("/feeds", query, number, listed > search.Offset+search.Limit)
	return v.render(http.StatusOK, "feeds", v.say("Feeds"), page)
}

type feedPage struct {
	*visit
	Feed               source.FeedHealth
	Workflow, Mentions string
	Back               string
	Advice             advice
	Chart              chart
	Outcomes           []outcomeCount
	Latest             []source.Poll
}

type outcomeCount struct {
	Outcome string
	Polls   int
}

var outcomeNames = map[string]words.Text{source.Changed: "Changed", source.Pushed: "Pushed", source.Unchanged: "Unchanged", source.Failed: "Failed"}

// Outcome names a poll's outcome.
func (p *feedPage) Outcome(outcome string) string { return p.Language.Say(outcomeNames[outcome]) }

func showFeed(v *visit) error {
	id, err := parseID(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	feed, polls, err := v.analyst.Sources.FeedHealth(v.ctx(), id)
	if err != nil {
		return err
	}
	now := time.Now().In(v.site.zone())
	page := &feedPage{visit: v, Feed: feed, Mentions: link("/", nil, "outlet", feed.Source), Latest: polls[:min(len(polls), pollsListed)]}
	page.Back = link("/feeds", feedsQuery(v.r.URL.Query()))
	page.Advice, err = advise(v, feed)
	if err != nil {
		return err
	}
	if v.site.TemporalUI != "" && v.Actor.Role == caller.Admin {
		page.Workflow = strings.TrimSuffix(v.site.TemporalUI, "/") + "/namespaces/" + url.PathEscape(v.site.Service.TemporalNamespace()) +
			"/workflows/" + url.PathEscape(feed.WorkflowID)
	}
	page.draw(newTimeline(now.Add(-source.PollPeriod), now), polls)
	return v.render(http.StatusOK, "feed", cmp.Or(feed.Name, feed.Source), page)
}

func (p *feedPage) draw(t timeline, polls []source.Poll) {
	var layers []layer
	for _, outcome := range []string{source.Changed, source.Pushed, source.Unchanged, source.Failed} {
		counts, total := make([]int, len(t.starts)), 0
		for _, poll := range polls {
			if poll.Outcome == outcome {
				counts[t.bucket(poll.At)]++
				total++
			}
		}
		if total > 0 {
			layers, p.Outcomes = append(layers, layer{outcome, counts}), append(p.Outcomes, outcomeCount{outcome, total})
		}
	}
	p.Chart = newChart(p.Language, t, layers, func(bucket int) string {
		var parts []string
		for _, layer := range layers {
			if n := layer.counts[bucket]; n > 0 {
				parts = append(parts, p.Outcome(layer.class)+" "+p.Language.Number(n))
			}
		}
		return cmp.Or(strings.Join(parts, ", "), p.Language.Say("No polls"))
	})
}
