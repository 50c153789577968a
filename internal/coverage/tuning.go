package coverage

import (
	"medya/internal/match/watch"
)

const (
	mostContexts = 5
	// A context of one article tells nothing that the article does not.
	fewestInContext = 2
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
