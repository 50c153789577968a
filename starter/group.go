package starter

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/match/event"
)

// maxGroupFile holds about as many items as a worker keeps.
const maxGroupFile = 512 << 20

// groupedItem names items by their lines.
type groupedItem struct {
	Item  uint64 `json:"item"`
	Story uint64 `json:"story"`
	Event uint64 `json:"event"`
	title string
}

func groupCommand(a *app) *cobra.Command {
	return command("group FILE", "Group the items of a JSON Lines file into stories and events, as the workers would",
		"medya query --json 'SELECT first_seen, source, title, summary FROM items ORDER BY first_seen' | medya group -",
		func(ctx context.Context, args []string) error {
			content, err := a.readInput(args[0], maxGroupFile)
			if err != nil {
				return err
			}
			grouped, err := groupLines(ctx, content)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return a.buffered(func() error {
				return list(a, grouped, "The file has no items.", []string{"ITEM", "STORY", "EVENT", "TITLE"}, func(g groupedItem) []string {
					return []string{strconv.FormatUint(g.Item, 10), strconv.FormatUint(g.Story, 10), strconv.FormatUint(g.Event, 10), g.title}
				})
			})
		})
}

func groupLines(ctx context.Context, content []byte) (grouped []groupedItem, err error) {
	stream := event.NewStream()
	var number uint64
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\uFEFF"))) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		item, err := readGroupItem(line)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		item.ID = number
		story, event := stream.Add(item)
		grouped = append(grouped, groupedItem{number, story, event, item.Title})
	}
	return grouped, nil
}

func readGroupItem(line []byte) (event.Item, error) {
	var row struct {
		FirstSeen string `json:"first_seen"`
		Published string `json:"published"`
		Source    string `json:"source"`
		Outlet    string `json:"outlet"`
		Title     string `json:"title"`
		Summary   string `json:"summary"`
	}
	if err := json.Unmarshal(line, &row); err != nil {
		return event.Item{}, fmt.Errorf("want a JSON object with first_seen, source, title and summary: %w", err)
	}
	item := event.Item{
		Outlet: cmp.Or(row.Outlet, row.Source), Title: row.Title, Summary: row.Summary, FirstSeen: readTime(row.FirstSeen), Published: readTime(row.Published),
	}
	if item.FirstSeen.IsZero() {
		return item, fmt.Errorf("first_seen is %.40q, not a time such as 2026-03-01T09:30:00Z", row.FirstSeen)
	}
	return item, nil
}

// readTime takes a time without a zone for UTC, and gives the zero time for what it cannot read.
func readTime(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	return time.Time{}
}
