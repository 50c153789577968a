package activities

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"medya/internal/crawl/schedule"
	"medya/internal/source"
)

func TestMonthlyWorkflowsAreStartedForOverdueSitesAndTheNextInTurn(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	const overdueSites = discoveriesAhead + 50
	sites := []source.SiteDue{{Source: "just-added.example", Last: now}}
	for i := range 1000 {
		last := now.Add(-time.Hour)
		if i < overdueSites {
			last = now.AddDate(0, -3, 0)
		}
		sites = append(sites, source.SiteDue{Source: fmt.Sprint("site", i, ".example"), Last: last})
	}
	turns := nextInTurn(sites, now)
	if len(turns) != overdueSites+discoveriesAhead {
		t.Fatalf("got %d turns", len(turns))
	}
	for _, site := range sites[1:] {
		isPicked := slices.ContainsFunc(turns, func(turn monthlyTurn) bool { return turn.source == site.Source })
		if !isPicked && schedule.NextDiscovery(site.Source, site.Last).Before(turns[len(turns)-1].at) {
			t.Errorf("%s was passed over", site.Source)
		}
	}
}
