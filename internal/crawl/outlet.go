package crawl

import (
	"cmp"
	"strings"

	"medya/internal/model/address"
	"medya/internal/source"
)

// renameOutlet returns what the feed says of its outlet, if that has changed since it was last stored.
func (f *tracked) renameOutlet() *source.OutletName {
	named := source.OutletName{Domain: cmp.Or(f.memory.Outlet, address.SiteOf(f.Source)), Name: f.Name}
	if f.Name == "" && f.status.Title != "" {
		// A search's or a tag's feed is named after what it looks for, which may be a customer.
		isOfWholeSite := f.location.RawQuery == "" && strings.Count(strings.Trim(f.location.Path, "/"), "/") < 2 && address.Serves(f.Source, named.Domain)
		guessed := source.NameIn(f.status.Title, named.Domain)
		if guessed.Guess == source.LikeDomain || isOfWholeSite || strings.Contains(named.Domain, "/channel/") {
			named = guessed
		}
	}
	if named == f.memory.Named {
		return nil
	}
	f.memory.Named = named
	named.FeedID = f.ID
	return &named
}
