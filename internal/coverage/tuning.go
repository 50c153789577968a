package coverage

import (
	"context"
	"slices"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/model"
)

const (
	mostContexts = 5
	// A context of one article tells nothing that the article does not.
	fewestInContext = 2
	// FewestHidden is how many hidden mentions must share a context for its exception to be proposed.
	FewestHidden = 3
	mostHidden   = 500
)

// Tuning tells how a query could be narrowed.
type Tuning struct {
	// Examined is how many of the query's articles the counts are of.
	Examined int             `json:"examined"`
	Contexts []watch.Context `json:"contexts"`
	// OrgQuery is the query with org: before its names, if it has any, and OrgKeeps what that still finds.
	OrgQuery string `json:"org_query"`
	OrgKeeps int    `json:"org_keeps"`
}

func tune(query *watch.Query, texts []watch.Text) Tuning {
	tuning := Tuning{Examined: len(texts), Contexts: query.Contexts(texts, fewestInContext, mostContexts)}
	if narrowed, err := watch.Parse(query.WithOrg()); err == nil && len(texts) > 0 {
		tuning.OrgQuery, tuning.OrgKeeps = query.WithOrg(), narrowed.Count(texts)
	}
	return tuning
}

// Proposal is an exception that a watch's hidden mentions call for. The counts of its Context are of those.
type Proposal struct {
	watch.Context
	// AlsoRemoves counts the latest mentions that are not hidden, and that the watch would not have found with it.
	AlsoRemoves int `json:"also_removes"`
}

// Proposals finds the contexts that several of a watch's hidden mentions share, and that its query still matches.
func (s Analyst) Proposals(ctx context.Context, w customer.Watch) ([]Proposal, error) {
	query, err := watch.ParseStored(w.Query)
	if err != nil {
		return nil, err
	}
	hidden, err := MentionTexts(ctx, s.db, w.ID, query, true, mostHidden)
	if err != nil || len(hidden) < FewestHidden {
		return nil, err
	}
	contexts := slices.DeleteFunc(query.Contexts(hidden, FewestHidden, mostContexts), func(c watch.Context) bool { return c.Removes == 0 })
	if len(contexts) == 0 {
		return nil, nil
	}
	shown, err := MentionTexts(ctx, s.db, w.ID, query, false, Plenty)
	if err != nil {
		return nil, err
	}
	var proposals []Proposal
	matched := query.Count(shown)
	for _, c := range contexts {
		narrowed, err := watch.ParseStored(c.Query)
		if err != nil {
			return nil, err
		}
		proposals = append(proposals, Proposal{c, matched - narrowed.Count(shown)})
	}
	return proposals, nil
}

// AcceptProposal adds a proposed exception, named by its phrase, to the watch as it is now. Past mentions stay.
func (s Analyst) AcceptProposal(ctx context.Context, shown customer.Watch, phrase string) (customer.SavedWatch, error) {
	w, err := s.customers.CurrentWatch(ctx, shown)
	if err != nil {
		return customer.SavedWatch{}, err
	}
	proposals, err := s.Proposals(ctx, w)
	if err != nil {
		return customer.SavedWatch{}, err
	}
	for _, p := range proposals {
		if model.FoldName(p.Phrase) == model.FoldName(phrase) {
			return customer.NewAnalyst(s.caller).EditWatch(ctx, w, customer.WatchEdit{Query: &p.Query, MadeFrom: w.Query})
		}
	}
	return customer.SavedWatch{}, &caller.NotFoundError{Noun: caller.AProposal, Name: phrase}
}
