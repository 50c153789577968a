package source

import (
	"cmp"
)

// Outlet is a publication, known by the domain of its articles, as address.OutletOf has it.
type Outlet struct {
	Domain   string `ch:"domain"`
	Name     string `ch:"name"`
	Kind     string `ch:"kind"`
	Province string `ch:"province"`
	// Reach is its audience, in whatever unit the agency counts. 0 is unknown.
	Reach uint64 `ch:"reach"`
	// MergedInto is the outlet into which this domain was merged, if any.
	MergedInto string `ch:"merged_into"`
	Version    int64  `ch:"version"`
}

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
}
