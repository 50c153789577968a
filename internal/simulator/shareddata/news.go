package shareddata

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// NewsItem is a row of a file under ../shared/news. Event and Saga are its labels, if it has any.
type NewsItem struct {
	Time                                time.Time
	Outlet, Title, Summary, Event, Saga string
}

// News reads such a file in order of time, and skips the test if it is absent.
func News(t testing.TB, name string) []NewsItem {
	t.Helper()
	var items []NewsItem
	for _, line := range strings.Split(strings.TrimRight(string(Read(t, "news/"+name)), "\n"), "\n")[1:] {
		cells := append(strings.Split(line, "\t"), "", "")
		at, err := time.Parse("2006-01-02T15:04:05", strings.TrimSuffix(cells[1], "Z"))
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, NewsItem{at, cells[2], cells[3], cells[4], strings.Trim(cells[5], "-"), strings.Trim(cells[6], "-")})
	}
	slices.SortStableFunc(items, func(a, b NewsItem) int { return a.Time.Compare(b.Time) })
	return items
}
