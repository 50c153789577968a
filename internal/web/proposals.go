package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/words"
)

// proposals are exceptions that an analyst can accept or decline, and Back is the list to which that returns.
type proposals struct {
	All  []proposal
	Back string
	// ShownAt is from before they were read, in milliseconds.
	ShownAt int64
}

type proposal struct {
	coverage.Proposal
	Reason string
	// Examples are of what it would leave out, and Unread counts those of them that nobody has looked at.
	Examples []coverage.Mention
	Unread   int
}

// Each text takes the context, the mentions that have it, and all that were looked through.
var proposalReasons = map[watch.Repetition]words.Text{
	coverage.WhenHidden: "“%s” is in %d of the %d mentions that were hidden.",
	watch.SponsorLine:   "“%s” is a sponsor’s line, in %d of the latest %d mentions.",
	watch.SameSentence:  "“%s” is in a sentence that keeps coming, in %d of the latest %d mentions.",
	watch.LongerName:    "“%s” is the name of something else, in %d of the latest %d mentions.",
	watch.Abroad:        "Other countries’ bodies (%s) are in %d of the latest %d mentions.",
}

func readProposals(ctx context.Context, v *visit, back string, watches ...customer.Watch) (proposals, error) {
	const examples = 3
	shown := proposals{Back: back, ShownAt: time.Now().UnixMilli()}
	found, err := v.analyst.Coverage.Proposals(ctx, watches...)
	for _, p := range found {
		one := proposal{Proposal: p, Reason: v.say(proposalReasons[p.Why], p.Phrase, p.Articles, p.Examined), Examples: p.Removed[:min(len(p.Removed), examples)]}
		for _, m := range p.Removed {
			if !m.LookedAt {
				one.Unread++
			}
		}
		shown.All = append(shown.All, one)
	}
	return shown, err
}

// showProposals has those of all of a customer's watches. The list's script fetches it too, so that the list need not wait for it.
func showProposals(v *visit, c customer.Customer) error {
	watches, err := v.service.Customers.WatchChoices(v.ctx(), c.Name, mostChoices)
	if err != nil {
		return err
	}
	page := struct {
		*visit
		Customer  action
		Proposals proposals
	}{visit: v, Customer: action{Text: c.Name, To: customerPage(c.Name)}}
	page.Proposals, err = readProposals(v.ctx(), v, cmp.Or(v.r.FormValue("back"), queryOf(link("", nil, "customer", c.Name))), watches...)
	if err != nil {
		return err
	}
	v.Section = "customers"
	return v.render(http.StatusOK, "proposals", v.say("Proposed exceptions"), page)
}

// answerProposal adds to a watch the exception that it proposed, or declines that.
func answerProposal(v *visit) error {
	w, err := v.watch(v.value("watch"))
	if err != nil {
		return err
	} else if v.value("answer") == "decline" {
		return toList(v, v.analyst.Coverage.DeclineProposal(v.ctx(), w, v.value("phrase")), nil, "declined")
	}
	var hideUntil time.Time
	if v.value("answer") == "hide" {
		hideUntil = shownAt(v)
	}
	_, hidden, err := v.analyst.Coverage.AcceptProposal(v.ctx(), w, v.value("phrase"), hideUntil)
	if hidden.Hiding != 0 {
		return toList(v, err, nil, "", "hid", strconv.FormatInt(hidden.Hiding, 10))
	}
	return toList(v, err, nil, "excepted")
}
