package match

import (
	"context"
	"maps"
	"time"

	"medya/internal/feed"
)

// longHistory is the number of records from which it is cheaper to ask for some than to read all.
const longHistory = 1000

// recordsFor reads the records that the jobs' listings must be compared with, by feed.
func (in *Ingester) recordsFor(ctx context.Context, jobs []*job) (map[uint64][]feed.Record, error) {
	listings := map[uint64]int{}
	for _, j := range jobs {
		listings[j.listing.FeedID]++
	}
	var inPart, keys, whole []uint64
	for _, j := range jobs {
		if _, isLong := in.longHistories.Load(j.listing.FeedID); isLong && listings[j.listing.FeedID] == 1 && len(j.listing.Items) < longHistory {
			inPart, keys = append(inPart, j.listing.FeedID), append(keys, feed.LookupKeys(j.listing)...)
		}
	}
	known, err := recordsWithKeys(ctx, in.db, inPart, keys)
	if err != nil {
		return nil, err
	}
	for _, j := range jobs {
		if found, wasRead := known[j.listing.FeedID]; !wasRead || feed.NeedsAllRecords(j.listing, found, time.Now()) {
			whole = append(whole, j.listing.FeedID)
		}
	}
	all, err := records(ctx, in.db, whole)
	for id, records := range all {
		if len(records) >= longHistory {
			in.longHistories.Store(id, true)
		}
	}
	maps.Copy(known, all)
	return known, err
}
