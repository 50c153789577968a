package coverage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
)

const (
	// FewestHidden is how many hidden mentions must share a context for its exception to be proposed.
	FewestHidden = 3
	// mostSamples is how many of a watch's latest mentions are read, of the hidden ones and of the others each.
	mostSamples = 500
	// sampledFor is how far back the others go.
	sampledFor = 30 * 24 * time.Hour
	// mostTuned bounds the watches that are read at once.
	mostTuned = 30
)

// WhenHidden is the Why of a proposal that analysts have called for.
const WhenHidden watch.Repetition = "hidden"

// Proposal is an exception for a watch. The counts of its Context are of the hidden mentions if those call for it, and else of the others.
type Proposal struct {
	watch.Context
	Why watch.Repetition `json:"why" enum:"hidden,sponsor,sentence,name,abroad"`
	// Examined is how many mentions the counts are among.
	Examined int `json:"examined"`
	// AlsoRemoves counts the latest mentions that are not hidden, and that the watch would not have found with it.
	AlsoRemoves int            `json:"also_removes"`
	Watch       customer.Watch `json:"-"`
	// Removed are those mentions, the latest first.
	Removed []Mention `json:"-"`
}

// key stays the same while further countries join a proposal.
func (p Proposal) key() string {
	if p.Why == watch.Abroad {
		return string(p.Why)
	}
	return FormatKey(address.Hash(model.BareName(p.Phrase)))
}

// Proposals finds the contexts that several of a watch's hidden mentions share, and the boilerplate among its others.
// It leaves out what the query no longer matches, and what has been declined.
func (s Analyst) Proposals(ctx context.Context, watches ...customer.Watch) (proposals []Proposal, err error) {
	watches = watches[:min(len(watches), mostTuned)]
	filter := Filter{WatchIDs: customer.IDsOf(watches), Since: time.Now().Add(-sampledFor)}
	shown, shownErr := s.readSamples(ctx, filter)
	filter.Hidden, filter.Since = true, time.Time{}
	hidden, hiddenErr := s.readSamples(ctx, filter)
	if err := cmp.Or(shownErr, hiddenErr); err != nil {
		return nil, err
	}
	for _, w := range watches {
		ofWatch, err := propose(w, shown[w.ID], hidden[w.ID])
		if err != nil {
			return nil, err
		}
		proposals = append(proposals, ofWatch...)
	}
	return proposals, nil
}

func propose(w customer.Watch, shown, hidden []sample) (proposals []Proposal, err error) {
	query, err := watch.ParseStored(w.Query)
	if err != nil {
		return nil, err
	}
	var hiddenTexts []watch.Text
	for _, one := range hidden {
		hiddenTexts = append(hiddenTexts, one.Text)
	}
	for _, c := range query.Contexts(hiddenTexts, FewestHidden, mostContexts) {
		proposals = append(proposals, Proposal{Context: c, Why: WhenHidden, Examined: len(hidden)})
	}
	var samples []watch.Sample
	shown = matchedBy(query, shown, true)
	for _, one := range shown {
		samples = append(samples, one.Sample)
	}
	for _, found := range query.Boilerplate(samples) {
		proposals = append(proposals, Proposal{Context: found.Context, Why: found.Why, Examined: len(shown)})
	}
	passedOver := strings.Fields(w.Declined)
	proposals = slices.DeleteFunc(proposals, func(p Proposal) bool {
		isPassedOver := p.Removes == 0 || slices.Contains(passedOver, p.key())
		passedOver = append(passedOver, p.key())
		return isPassedOver
	})
	proposals = proposals[:min(len(proposals), mostContexts)]
	for i, p := range proposals {
		narrowed, err := watch.ParseStored(p.Query)
		if err != nil {
			return nil, err
		}
		for _, lost := range matchedBy(narrowed, shown, false) {
			lost.mention.Excerpt = excerptOf(lost.kept, lost.mention.Words)
			p.Removed = append(p.Removed, lost.mention)
		}
		p.Watch, p.AlsoRemoves = w, len(p.Removed)
		proposals[i] = p
	}
	return proposals, nil
}

// matchedBy keeps the samples that a query matches, or else the others.
func matchedBy(query *watch.Query, samples []sample, isWanted bool) []sample {
	index := watch.NewIndex()
	index.Set(1, query)
	return slices.DeleteFunc(slices.Clone(samples), func(one sample) bool { return len(index.Match(one.Text)) > 0 != isWanted })
}

// proposal finds one by its phrase, for the watch as it is now.
func (s Analyst) proposal(ctx context.Context, shown customer.Watch, phrase string) (Proposal, error) {
	w, err := s.customers.CurrentWatch(ctx, shown)
	if err != nil {
		return Proposal{}, err
	}
	proposals, err := s.Proposals(ctx, w)
	for _, p := range proposals {
		if model.FoldName(p.Phrase) == model.FoldName(phrase) {
			return p, nil
		}
	}
	return Proposal{}, cmp.Or[error](err, &caller.NotFoundError{Noun: caller.AProposal, Name: phrase})
}

// AcceptProposal adds a proposed exception to a watch. Past mentions stay, but the unread ones that it would have left out are hidden
// from the watch if they were found before hideUntil.
func (s Analyst) AcceptProposal(ctx context.Context, shown customer.Watch, phrase string, hideUntil time.Time) (customer.SavedWatch, TriageResult, error) {
	p, err := s.proposal(ctx, shown, phrase)
	if err != nil {
		return customer.SavedWatch{}, TriageResult{}, err
	}
	saved, err := customer.NewAnalyst(s.caller).EditWatch(ctx, p.Watch, customer.WatchEdit{Query: &p.Query, MadeFrom: p.Watch.Query})
	var unread Selection
	for _, m := range p.Removed {
		if m.FoundAt.Before(hideUntil) && !m.LookedAt {
			unread.Mentions = append(unread.Mentions, m.ID)
		}
	}
	if err != nil || unread.Mentions == nil {
		return saved, TriageResult{}, err
	}
	hidden, err := s.Triage(ctx, Filter{}, unread, TriageEdit{Hidden: new(true), leavesUnread: true})
	return saved, hidden, err
}

// DeclineProposal keeps it from being made again.
func (s Analyst) DeclineProposal(ctx context.Context, shown customer.Watch, phrase string) error {
	p, err := s.proposal(ctx, shown, phrase)
	if err != nil {
		return err
	}
	return customer.NewAnalyst(s.caller).Decline(ctx, p.Watch, p.key())
}
