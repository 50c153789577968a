package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"text/tabwriter"
	"time"
)

const comparedFeedLength, changedItems = 50, 5

// On a real day one poll in mixedOneIn finds news.
const mixedOneIn = 5

// reader is one side of the comparison.
type reader interface {
	// pollAll makes every feed due at once, and gives the time until the last poll is stored.
	pollAll(context.Context, *publishers) (time.Duration, error)
	storedItems(context.Context) (int, error)
	itemBytes(context.Context) (int, error)
	stop()
}

type rates struct {
	FirstLoad    float64 `json:"first_load_items_per_second"`
	Changed      float64 `json:"changed_polls_per_second"`
	Unchanged    float64 `json:"unchanged_polls_per_second"`
	Mixed        float64 `json:"mixed_polls_per_second"`
	BytesPerItem float64 `json:"bytes_per_item"`
}

// comparison has ratios, ours divided by theirs, if both sides ran.
type comparison struct {
	FirstLoad float64 `json:"first_load,omitempty"`
	Changed   float64 `json:"changed,omitempty"`
	Unchanged float64 `json:"unchanged,omitempty"`
	Mixed     float64 `json:"mixed,omitempty"`
	Size      float64 `json:"size,omitempty"`
	Feeds     int     `json:"feeds"`
	Medya     rates   `json:"medya,omitzero"`
	Miniflux  rates   `json:"miniflux,omitzero"`
}

func compare(ctx context.Context, args []string) (err error) {
	flags := flag.NewFlagSet("compare", flag.ExitOnError)
	binary, profiles := binaryFlag(flags), profileFlag(flags)
	feeds := flags.Int("feeds", 1000, "the number of feeds")
	only := flags.String("only", "", "run one `side`: medya or miniflux")
	asJSON := flags.Bool("json", false, "print the result as one line of JSON")
	if err := parse(flags, args); err != nil {
		return err
	} else if *only != "" && *only != "medya" && *only != "miniflux" {
		return errors.New("--only takes medya or miniflux")
	}
	l, c := newLanguage(), comparison{Feeds: *feeds}
	if *only != "miniflux" {
		c.Medya, err = measure(ctx, "medya", l, *feeds, func(*publishers) (reader, error) {
			return startMedya(ctx, *binary, l.watchList(), 0, "--profile-listen="+*profiles)
		})
		if err != nil {
			return err
		}
	}
	if *only != "medya" {
		c.Miniflux, err = measure(ctx, "miniflux", l, *feeds, func(p *publishers) (reader, error) { return startMiniflux(ctx, p.urls()) })
		if err != nil {
			return err
		}
	}
	if *only == "" {
		c.FirstLoad = rounded(c.Medya.FirstLoad / c.Miniflux.FirstLoad)
		c.Changed = rounded(c.Medya.Changed / c.Miniflux.Changed)
		c.Unchanged = rounded(c.Medya.Unchanged / c.Miniflux.Unchanged)
		c.Mixed = rounded(c.Medya.Mixed / c.Miniflux.Mixed)
		c.Size = rounded(c.Medya.BytesPerItem / c.Miniflux.BytesPerItem)
	}
	if *asJSON {
		return printJSON(c)
	}
	return c.printTable()
}

func measure(ctx context.Context, name string, l *language, feeds int, start func(*publishers) (reader, error)) (result rates, err error) {
	p, err := startPublishers(ctx, l, feeds, comparedFeedLength, 0)
	if err != nil {
		return result, err
	}
	defer p.stop()
	r, err := start(p)
	if err != nil {
		return result, err
	}
	defer r.stop()
	firstItems, laterItems, mixedFeeds := feeds*comparedFeedLength, feeds*(comparedFeedLength+changedItems), (feeds+mixedOneIn-1)/mixedOneIn
	allItems := laterItems + mixedFeeds*changedItems
	for _, round := range []round{
		{name: "first_load", work: firstItems, rate: &result.FirstLoad, wantItems: firstItems},
		{name: "changed", newItems: changedItems, work: feeds, rate: &result.Changed, wantItems: laterItems},
		{name: "unchanged", work: feeds, rate: &result.Unchanged, wantItems: laterItems, wantNotModified: feeds},
		{name: "mixed", newItems: changedItems, oneIn: mixedOneIn, work: feeds, rate: &result.Mixed, wantItems: allItems, wantNotModified: feeds - mixedFeeds},
	} {
		took, err := round.run(ctx, r, p)
		if err != nil {
			return result, fmt.Errorf("%s, %s: %w", name, round.name, err)
		}
		*round.rate = rounded(float64(round.work) / took.Seconds())
		progress("%s: %s took %.2f s, %.1f a second", name, round.name, took.Seconds(), *round.rate)
	}
	bytes, err := r.itemBytes(ctx)
	result.BytesPerItem = rounded(float64(bytes) / float64(allItems))
	return result, err
}

type round struct {
	name string
	// newItems go into every feed, or into one in oneIn.
	newItems, oneIn int
	// work is the number of items or polls that the rate counts.
	work                       int
	rate                       *float64
	wantItems, wantNotModified int
}

// run refuses a time for work that was not all done.
func (round round) run(ctx context.Context, r reader, p *publishers) (time.Duration, error) {
	p.prepareRound(round.newItems, max(round.oneIn, 1))
	took, err := r.pollAll(ctx, p)
	if err != nil {
		return 0, err
	}
	seen := p.seen()
	items, err := r.storedItems(ctx)
	switch {
	case err != nil:
		return 0, err
	case items != round.wantItems:
		return 0, fmt.Errorf("%d items are stored, not %d", items, round.wantItems)
	case seen.notModified < round.wantNotModified:
		return 0, fmt.Errorf("%d answers were 304, not %d", seen.notModified, round.wantNotModified)
	case seen.requests != len(p.outlets):
		progress("%s made %d requests for %d feeds", round.name, seen.requests, len(p.outlets))
	}
	return took, nil
}

func (c comparison) printTable() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(name string, figures ...float64) {
		fmt.Fprint(table, name)
		for _, figure := range figures {
			if figure == 0 {
				fmt.Fprint(table, "\t-")
			} else {
				fmt.Fprintf(table, "\t%.2f", figure)
			}
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintf(table, "%d feeds\tMedya\tMiniflux\tratio\n", c.Feeds)
	row("first load, items/s", c.Medya.FirstLoad, c.Miniflux.FirstLoad, c.FirstLoad)
	row("changed, polls/s", c.Medya.Changed, c.Miniflux.Changed, c.Changed)
	row("unchanged, polls/s", c.Medya.Unchanged, c.Miniflux.Unchanged, c.Unchanged)
	row("one in five changed, polls/s", c.Medya.Mixed, c.Miniflux.Mixed, c.Mixed)
	row("bytes an item", c.Medya.BytesPerItem, c.Miniflux.BytesPerItem, c.Size)
	return table.Flush()
}
