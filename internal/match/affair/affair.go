// Package affair finds what belongs together beyond one event: a release's pick-ups, a crisis's later events, and a story that
// only one province has. docs/dossiers.md gives the methods.
package affair

import (
	"maps"
	"math"
	"slices"
	"time"

	"medya/internal/match/event"
)

// Article is one of a customer's. Lists of them have the oldest first.
type Article struct {
	ID, Event              uint64
	Outlet, Title, Summary string
	At                     time.Time
	// Story is shared by the copies of one report, and Words are those that the watches found.
	Story      uint64
	Words      []string
	HasConcern bool
}

// Verdict is how sure it is that an article belongs.
type Verdict uint8

// The verdicts, which are stored.
const (
	Apart Verdict = iota
	Doubtful
	Belongs
)

// byEvent gives the places of each event's articles, the first event first.
func byEvent(articles []Article) (events [][]int) {
	places := map[uint64]int{}
	for i, a := range articles {
		if _, isMet := places[a.Event]; !isMet {
			places[a.Event], events = len(events), append(events, nil)
		}
		events[places[a.Event]] = append(events[places[a.Event]], i)
	}
	return events
}

const (
	// An event joins from leastFit, and is proposed from doubtfulFit.
	leastFit, doubtfulFit = 0.42, 0.25
	// A term is the affair's if this share of its articles have it.
	usualShare = 0.3
	// plainWeight keeps the customer's name, or a watch's word, in the profile, though all of its articles have that.
	plainWeight = 1.0
)

// profile has the terms that an affair's articles keep having, weighted by how much rarer they are in other news.
type profile struct {
	names, words map[uint32]float64
}

func newProfile(terms [][]event.Term, isMember []bool) profile {
	type count struct{ inside, outside, asName float64 }
	counts, members := map[uint32]*count{}, 0.0
	for i, its := range terms {
		if !isMember[i] {
			continue
		}
		members++
		for _, term := range its {
			if counts[term.Stem] == nil {
				counts[term.Stem] = &count{}
			}
			if counts[term.Stem].inside++; term.IsName {
				counts[term.Stem].asName++
			}
		}
	}
	for i, its := range terms {
		for _, term := range its {
			if c := counts[term.Stem]; c != nil && !isMember[i] {
				c.outside++
			}
		}
	}
	const priorArticles = 50
	p := profile{map[uint32]float64{}, map[uint32]float64{}}
	for stem, c := range counts {
		share, elsewhere := c.inside/members, (c.outside+1)/(float64(len(terms))-members+priorArticles)
		if weight := share * share * (plainWeight + max(math.Log(share/elsewhere), 0)); share >= usualShare && 2*c.asName > c.inside {
			p.names[stem] = weight
		} else if share >= usualShare {
			p.words[stem] = weight
		}
	}
	return p
}

// fit is from 0 to 1. It needs both who or where and what, since another earthquake shares only the one, and the town's other news only the other.
func (p profile) fit(terms []event.Term) float64 {
	if len(p.names) == 0 {
		return cover(p.words, terms)
	}
	return math.Sqrt(cover(p.names, terms) * cover(p.words, terms))
}

// cover counts the few heaviest terms as the whole, because no article has all of a long profile.
func cover(weights map[uint32]float64, terms []event.Term) float64 {
	var has float64
	for _, term := range terms {
		has += weights[term.Stem]
	}
	if has == 0 {
		return 0
	}
	const telling = 4
	heaviest, whole := slices.Sorted(maps.Values(weights)), 0.0
	for _, weight := range heaviest[max(len(heaviest)-telling, 0):] {
		whole += weight
	}
	return min(has/whole, 1)
}

// Follow says of each article whether it is of the affair that some are known to be of. An event comes whole, and none that ended before a time.
// Those that a person has refused count against nothing, and never belong.
func Follow(articles []Article, known, refused map[uint64]bool, since time.Time) []Verdict {
	const mostRounds = 8
	terms, isMember, verdicts := make([][]event.Term, len(articles)), make([]bool, len(articles)), make([]Verdict, len(articles))
	for i, a := range articles {
		terms[i], isMember[i] = event.Terms(a.Title, a.Summary), known[a.ID]
	}
	events := byEvent(articles)
	for round, hasGrown := 0, true; hasGrown && round < mostRounds && slices.Contains(isMember, true); round++ {
		p := newProfile(terms, isMember)
		hasGrown = false
		for _, places := range events {
			var fit, inside, outside float64
			for _, i := range places {
				if fit += p.fit(terms[i]) / float64(len(places)); isMember[i] {
					inside++
				} else if refused[articles[i].ID] {
					outside++
				}
			}
			verdict := Apart
			switch {
			case inside > outside || fit >= leastFit && outside == 0 && !articles[places[len(places)-1]].At.Before(since):
				verdict = Belongs
			case fit >= doubtfulFit && outside == 0:
				verdict = Doubtful
			}
			for _, i := range places {
				if verdicts[i] = verdict; refused[articles[i].ID] {
					verdicts[i] = Apart
				} else if verdict == Belongs && !isMember[i] {
					isMember[i], hasGrown = true, true
				}
			}
		}
	}
	return verdicts
}

// Turns picks those of an affair's events that say something new: several outlets' headlines agree on words that no earlier event had.
// The same news after 48 hours is another event, and no turn.
func Turns(members []Article) map[uint64]bool {
	const fewestOutlets, fewestNewWords = 2, 2
	turns, said := map[uint64]bool{}, map[uint32]bool{}
	for nth, places := range byEvent(members) {
		outlets, inTitles := map[string]bool{}, map[uint32]int{}
		var all []event.Term
		for _, i := range places {
			outlets[members[i].Outlet] = true
			for _, term := range event.Terms(members[i].Title, members[i].Summary) {
				if all = append(all, term); term.InTitle && !said[term.Stem] {
					inTitles[term.Stem]++
				}
			}
		}
		maps.DeleteFunc(inTitles, func(_ uint32, n int) bool { return n < fewestOutlets || 2*n < len(places) })
		if nth > 0 && len(outlets) >= fewestOutlets && len(inTitles) >= fewestNewWords {
			turns[members[places[0]].Event] = true
		}
		for _, term := range all {
			said[term.Stem] = said[term.Stem] || nth == 0 || len(outlets) >= fewestOutlets
		}
	}
	return turns
}
