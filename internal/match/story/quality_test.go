package story

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/simulator/shareddata"
)

// group gives each fingerprint the story of the first earlier one that is the same.
func group(fingerprints []Fingerprint) []int {
	stories := make([]int, len(fingerprints))
	for i, p := range fingerprints {
		stories[i] = i
		if first := slices.IndexFunc(fingerprints[:i], func(earlier Fingerprint) bool { return shareBand(earlier, p) && Same(earlier.Words, p.Words) }); first >= 0 {
			stories[i] = stories[first]
		}
	}
	return stories
}

// tally counts pairs of items.
type tally struct{ right, grouped, labelled int }

func (c *tally) add(grouped, labelled bool) {
	if grouped {
		c.grouped++
	}
	if labelled {
		c.labelled++
	}
	if grouped && labelled {
		c.right++
	}
}

func (c tally) require(t *testing.T, leastPrecision, leastRecall float64) {
	t.Helper()
	precision, recall := float64(c.right)/float64(c.grouped), float64(c.right)/float64(c.labelled)
	t.Logf("precision %.3f (%d of %d), recall %.3f (%d of %d)", precision, c.right, c.grouped, recall, c.right, c.labelled)
	if c.grouped == 0 || precision < leastPrecision || recall < leastRecall {
		t.Errorf("want precision %.2f and recall %.2f at least", leastPrecision, leastRecall)
	}
}

func TestQualityOnInventedReports(t *testing.T) {
	var fingerprints []Fingerprint
	var events []string
	add := func(event string, r report) {
		fingerprints, events = append(fingerprints, NewFingerprint(r.title, r.summary)), append(events, event)
	}
	nearMisses, wronglyJoined := 0, 0
	for _, original := range invented {
		add(original.title, original.report)
		copies := reprints(original.report, original.rewording)
		for _, how := range slices.Sorted(maps.Keys(copies)) {
			add(original.title, copies[how])
		}
		for _, change := range original.nearMisses {
			other := original.with(change)
			add(other.title, other)
			nearMisses++
			if joined(original.report, other) {
				wronglyJoined++
				t.Logf("joined although %q became %q", change[0], change[1])
			}
		}
	}
	var pairs tally
	stories := group(fingerprints)
	for i := range fingerprints {
		for j := range i {
			pairs.add(stories[i] == stories[j], events[i] == events[j])
		}
	}
	t.Logf("%d items; %d of %d near-misses joined", len(fingerprints), wronglyJoined, nearMisses)
	pairs.require(t, 0.95, 0.95)
}

func realHeadlines(t *testing.T) (items []feed.Item, fingerprints []Fingerprint) {
	t.Helper()
	for _, outlet := range []string{"haberturk", "hurriyet", "milliyet", "mynet"} {
		document, err := feed.Parse(shareddata.Read(t, "feeds/tr-regen-"+outlet+".xml"), feed.Options{})
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, document.Items...)
	}
	for _, item := range items {
		fingerprints = append(fingerprints, NewFingerprint(item.Title, item.Summary))
	}
	return items, fingerprints
}

// The model-labelled pairs are listed by the hash of their two links. A pair that is not listed counts as wrong.
func TestQualityOnRealHeadlines(t *testing.T) {
	items, fingerprints := realHeadlines(t)
	labels, err := os.ReadFile("testdata/same-report.txt")
	if err != nil {
		t.Fatal(err)
	}
	sameReport := setOf(strings.Fields(string(labels))...)
	pairs := tally{labelled: len(sameReport)}
	stories := group(fingerprints)
	for i := range items {
		for j := range i {
			if stories[i] != stories[j] {
				continue
			}
			pairs.grouped++
			if key := fmt.Sprintf("%016x", address.Hash(items[j].Link, items[i].Link)); sameReport[key] {
				pairs.right++
			} else {
				t.Logf("not labelled the same: %s", key)
			}
		}
	}
	pairs.require(t, 0.95, 0.35)
}

func TestBandsAreRareAmongRealHeadlines(t *testing.T) {
	_, fingerprints := realHeadlines(t)
	candidates := make([]int, len(fingerprints))
	pairs, unlike := 0, 0
	for i := range fingerprints {
		for j := range i {
			if shareBand(fingerprints[i], fingerprints[j]) {
				candidates[i], candidates[j], pairs = candidates[i]+1, candidates[j]+1, pairs+1
				a, _ := unpack(fingerprints[i].Words)
				if b, _ := unpack(fingerprints[j].Words); compare(a, b).likeness() < 0.5 {
					unlike++
				}
			}
		}
	}
	slices.Sort(candidates)
	alone, _ := slices.BinarySearch(candidates, 1)
	mean := 2 * float64(pairs) / float64(len(fingerprints))
	t.Logf("%d headlines, %d without a candidate; candidates: mean %.1f, most %d", len(fingerprints), alone, mean, slices.Max(candidates))
	byChance := 500_000 * float64(unlike) / float64(len(fingerprints)*(len(fingerprints)-1)/2)
	t.Logf("%d unlike pairs share a band, which among 500,000 items is %.0f candidates each", unlike, byChance)
	if alone < len(fingerprints)/2 || byChance > 50 {
		t.Error("want most headlines to have no candidate, and at most 50 unlike ones among 500,000")
	}
}
