package source

import (
	"cmp"
	"strings"
)

// Outlet is a publication, known by the domain of its articles, as address.OutletOf has it.
type Outlet struct {
	Domain   string `ch:"domain"`
	Name     string `ch:"name"`
	Kind     string `ch:"kind"`
	Province string `ch:"province"`
	// Reach is its audience, in whatever unit the agency counts. 0 is unknown.
	Reach uint64 `ch:"reach"`
	// Tier is from 1, the most important, to LastTier. Rate is what the agency counts an article as worth, in lira. 0 is none.
	Tier uint8  `ch:"tier"`
	Rate uint64 `ch:"rate"`
	// MergedInto is the outlet into which this domain was merged, if any.
	MergedInto string `ch:"merged_into"`
	Version    int64  `ch:"version"`
}

// LastTier is that of the least important outlets.
const LastTier = 3

// Outlets holds what operators have said of outlets, by domain.
type Outlets map[string]Outlet

// Of gives the outlet of a domain, after merges, even if nothing is known of it.
func (o Outlets) Of(domain string) Outlet {
	domain = cmp.Or(o[domain].MergedInto, domain)
	return cmp.Or(o[domain], Outlet{Domain: domain})
}

// OutletView is a row of the outlets view.
type OutletView struct {
	Domain   string   `json:"domain"`
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	Province string   `json:"province"`
	Reach    uint64   `json:"reach"`
	Feeds    uint64   `json:"feeds"`
	Merged   []string `json:"merged"`
	Tier     uint8    `json:"tier,omitempty" doc:"1 to 3, of which 1 is the most important."`
	Rate     uint64   `json:"rate,omitempty" doc:"What the agency counts one article as worth, in lira."`
}

// OfflineEnding ends the made-up domain of a paper or a station that a spreadsheet names, and that is known by no site.
const OfflineEnding = ".offline"

// IsOffline reports whether an outlet's domain is such a one.
func IsOffline(domain string) bool { return strings.HasSuffix(domain, OfflineEnding) }

// ReachOf is an article's own audience, or else the outlet's. That is a site's, and says nothing of a paper or a station of the same name.
func (o Outlet) ReachOf(own uint64, isOnline bool) uint64 {
	if own == 0 && (isOnline || IsOffline(o.Domain)) {
		return o.Reach
	}
	return own
}
