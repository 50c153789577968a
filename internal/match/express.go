package match

import (
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/feed"
	"medya/internal/model/address"
)

// bringsMention guesses, without asking ClickHouse, whether an alert is waiting for a listing. A wrong guess costs a few seconds, or a batch of its own.
func (in *Ingester) bringsMention(listing feed.Listing, lastPoll time.Time) bool {
	if !in.mirror.HasAlerts() {
		return false
	}
	checksums := make([]uint32, len(listing.Items))
	for i, item := range listing.Items {
		checksums[i] = uint32(address.Hash(item.Title))
	}
	stored, _ := in.listed.Swap(listing.FeedID, checksums)
	before, _ := stored.([]uint32)
	for i, item := range listing.Items {
		// A first reading is an import's, and an item that is old fires no alert.
		if lastPoll.IsZero() || slices.Contains(before, checksums[i]) || !item.Published.IsZero() && time.Since(item.Published) > coverage.NewsAge {
			continue
		}
		text := coverage.Text{Title: item.Title, Summary: item.Summary, Link: item.Link, Source: listing.Source, Outlet: listing.Source}
		if len(in.mirror.Match(coverage.Matchable(text, listing.Tags, in.mirror.Outlets()), listing.FeedID)) > 0 {
			return true
		}
	}
	return false
}
