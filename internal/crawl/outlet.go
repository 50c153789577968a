package crawl

import (
	"cmp"

	"medya/internal/model/address"
	"medya/internal/source"
)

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
