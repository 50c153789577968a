package servicetest

import (
	"errors"
	"fmt"
	"time"

	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/match"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/simulator"
	"medya/internal/source"
)

// Story is an item of a site, with a link of its own.
func Story(site, title string) feed.Item {
	id := fmt.Sprintf("%x", address.Hash(site, title))
	return feed.Item{ID: id, Title: title, Link: "https://" + site + "/haber/" + id}
}

// Publish does what a poll does with new headlines in a site's feed.
func (a *Agency) Publish(site string, titles ...string) {
	a.t.Helper()
	var items []feed.Item
	for _, title := range titles {
		items = append(items, Story(site, title))
	}
	a.List(site, items...)
}

// List does what a poll does with the items that a site's feed lists.
func (a *Agency) List(site string, items ...feed.Item) match.Tally {
	a.t.Helper()
	listed, err := source.ReadFeedByURL(a.t.Context(), a.DB, "https://"+site+"/rss")
	if errors.Is(err, model.ErrNotFound) {
		listed, err = a.PutFeed("https://"+site+"/rss"), nil
	}
	dbtest.Must(a.t, err)
	tally, err := a.ingester.Ingest(feed.Listing{FeedID: listed.ID, Source: listed.Source, Tags: listed.Tags, Items: items, Partial: true}, time.Now())
	dbtest.Must(a.t, err)
	return tally
}

// Report publishes an item that has a summary, and gives it its event.
func (a *Agency) Report(site string, report simulator.Report, published time.Time) feed.Item {
	a.t.Helper()
	item := Story(site, report.Title)
	item.Summary, item.Published = report.Summary, published
	a.List(site, item)
	dbtest.Must(a.t, (&match.Grouping{DB: a.DB}).Run(a.t.Context(), time.Now().Add(-time.Hour)))
	return item
}

// Outlet describes one.
func (a *Agency) Outlet(domain, kind, province string) {
	a.t.Helper()
	_, err := a.Admin.Sources.SetOutlet(a.t.Context(), domain, source.OutletEdit{Kind: &kind, Province: &province})
	dbtest.Must(a.t, err)
}
