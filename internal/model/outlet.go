package model

import (
	"cmp"
	"fmt"
	"slices"
)

// The kinds of outlet.
const (
	National = "national"
	Local    = "local"
	Trade    = "trade"
	Agency   = "agency"
)

// Kinds lists them.
var Kinds = []string{National, Local, Trade, Agency}

var kindsInTurkish = map[string]string{
	"ulusal": National, "yaygin": National, "yerel": Local, "bolgesel": Local, "regional": Local,
	"sektorel": Trade, "sektor": Trade, "mesleki": Trade, "ajans": Agency, "haberajansi": Agency, "newsagency": Agency,
}

// ParseKind reads a kind in English or Turkish. Nothing typed is no kind.
func ParseKind(typed string) (string, error) {
	bare := BareName(typed)
	if bare == "" || slices.Contains(Kinds, bare) {
		return bare, nil
	} else if kind, known := kindsInTurkish[bare]; known {
		return kind, nil
	}
	return "", fmt.Errorf("%q is not a kind of outlet: use national, local, trade or agency (ulusal, yerel, sektörel, ajans)", typed)
}

// Outlet is a publication, known by the registered domain of its articles.
type Outlet struct {
	Domain   string `ch:"domain"`
	Name     string `ch:"name"`
	Kind     string `ch:"kind"`
	Province string `ch:"province"`
	// Reach is its audience, in whatever unit the agency counts. 0 is unknown.
	Reach uint64 `ch:"reach"`
	// MergedInto is the outlet as which this domain counts, if it is another.
	MergedInto string `ch:"merged_into"`
	Version    int64  `ch:"version"`
}

// Outlets holds what operators have said of outlets, by domain.
type Outlets map[string]Outlet

// Of gives the outlet as which a domain counts, even if nothing is known of it.
func (o Outlets) Of(domain string) Outlet {
	domain = cmp.Or(o[domain].MergedInto, domain)
	return cmp.Or(o[domain], Outlet{Domain: domain})
}

// OutletView is a row of the outlets view.
type OutletView struct {
	Domain   string   `ch:"outlet" json:"domain"`
	Name     string   `ch:"name" json:"name"`
	Kind     string   `ch:"kind" json:"kind"`
	Province string   `ch:"province" json:"province"`
	Reach    uint64   `ch:"reach" json:"reach"`
	Feeds    uint64   `ch:"feeds" json:"feeds"`
	Merged   []string `ch:"merged" json:"merged"`
}

// OutletName is what a feed, or with no FeedID an aggregator, calls an outlet. A feed's may be empty.
type OutletName struct {
	FeedID  uint64 `ch:"feed_id" json:"-"`
	Domain  string `ch:"domain" json:"domain"`
	Name    string `ch:"name" json:"name,omitempty"`
	Version int64  `ch:"version" json:"-"`
}
