package crawl

import (
	"cmp"

	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/source"
)

// usualOutlet is the outlet of most of a site's items, or "" if none has more than half, as in an aggregator's feed.
func usualOutlet(items []feed.Item, site string) string {
	counts := map[string]int{}
	for _, item := range items[:min(len(items), 100)] {
		if item.Source == "" {
			counts[item.OutletIn(site)]++
		}
	}
	for outlet, count := range counts {
		if 2*count > min(len(items), 100) && (count > 1 || !items[0].Relayed()) {
			return outlet
		}
	}
	return ""
}

// renameOutlet returns what the feed says of its outlet, if that has changed since it was last stored.
func (f *tracked) renameOutlet() *source.OutletName {
	named := source.OutletName{Domain: cmp.Or(f.memory.Outlet, address.Publisher(f.Source)), Name: f.Name}
	if named == f.memory.Named {
		return nil
	}
	f.memory.Named = named
	named.FeedID = f.ID
	return &named
}
