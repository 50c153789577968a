package main

import (
	"context"
	"flag"
	"time"
)

// importReport is what an import costs until every feed has been read once.
type importReport struct {
	Feeds             int     `json:"feeds"`
	Seconds           float64 `json:"seconds"`
	CPUSeconds        float64 `json:"cpu_seconds"`
	ClickHouseSeconds float64 `json:"of_which_clickhouse"`
}

func measureImport(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("import", flag.ExitOnError)
	binary := binaryFlag(flags)
	feeds := flags.Int("feeds", 2000, "the number of feeds")
	if err := parse(flags, args); err != nil {
		return err
	}
	l := newLanguage()
	p, err := startPublishers(ctx, l, *feeds, soakFeedLength, 0)
	if err != nil {
		return err
	}
	defer p.stop()
	m, err := startMedya(ctx, *binary, l.watchList(), 0, "--min-interval=6h", "--max-interval=6h") // no feed is polled twice
	if err != nil {
		return err
	}
	defer m.stop()
	if err := m.settle(ctx); err != nil {
		return err
	}
	before, err := m.sample()
	if err != nil {
		return err
	}
	if err := m.importFeeds(ctx, p.urls()); err != nil {
		return err
	}
	if err := m.awaitPolls(ctx, p, before.at, time.Second); err != nil {
		return err
	}
	after, err := m.sample()
	if err != nil {
		return err
	}
	clickHouse := after.clickHouse.cpu - before.clickHouse.cpu
	return printJSON(importReport{
		Feeds: *feeds, Seconds: rounded(after.at.Sub(before.at).Seconds()),
		CPUSeconds: (after.main.cpu - before.main.cpu + clickHouse).Seconds(), ClickHouseSeconds: clickHouse.Seconds(),
	})
}
