// Package org tells where a name in a news item is an organisation's, and where it is a person's, a place's,
// part of a longer name or an ordinary word.
//
// Neighbours settle most places: Kestane Holding is a company and Vali Kestane is not. The others are weighed.
// A name starts with points for how unlikely it is to be anything else, and gains or loses some for its spelling,
// its neighbours, the item's subject, and what the name was found to be elsewhere in the item. It is kept at zero or more.
package org

import (
	"slices"

	"medya/internal/match/turkish"
)

// Place is a run of an item's words, both ends included, at which a name stands.
type Place struct{ First, Last int }

// Judge reads one item at a time, and reuses its memory for the next.
type Judge struct {
	item
	readings []reading
}

// verdict is what the neighbours say of a place.
type verdict uint8

const (
	open verdict = iota
	isOrganisation
	isPerson
	// isOther is a place, a longer name or an ordinary word.
	isOther
)

type reading struct {
	verdict verdict
	points  int
	// guess marks a verdict that yields to firmer evidence on the name's other side.
	guess bool
}

// Begin starts on an item, whose first titleWords words are the title's. It costs nothing until Keep is called.
func (j *Judge) Begin(title, summary string, words []turkish.Word, titleWords int) {
	j.item = item{title: title, summary: summary, words: words, titleWords: titleWords, roles: j.roles[:0]}
}

// Keep is given every place of a name in the item. It returns, in the same memory, those that mean the organisation.
func (j *Judge) Keep(n Name, places []Place) []Place {
	j.readings = j.readings[:0]
	for _, p := range places {
		j.readings = append(j.readings, j.read(n, p))
	}
	elsewhere := j.pointsFromOtherPlaces(n)
	kept := places[:0]
	for i, r := range j.readings {
		if r.verdict == isOrganisation || r.verdict == open && j.outweighs(n, places[i], r.points+elsewhere) {
			kept = append(kept, places[i])
		}
	}
	return kept
}

// pointsFromOtherPlaces rests on news giving a name in full once, and after that alone.
func (j *Judge) pointsFromOtherPlaces(n Name) int {
	found := func(v verdict) bool {
		return slices.ContainsFunc(j.readings, func(r reading) bool { return r.verdict == v })
	}
	switch {
	case n.plain:
		return 0
	case found(isPerson):
		return -decisive
	case found(isOrganisation):
		return strong
	case found(isOther):
		return -fair
	}
	return 0
}

// The weights of evidence.
const (
	slight   = 1
	fair     = 2
	strong   = 3
	decisive = 5
)

// outweighs reads the item's subject only if that could change the answer, because it takes every word.
func (j *Judge) outweighs(n Name, p Place, points int) bool {
	against := j.subjectsAgainst(n, p)
	switch {
	case points >= fair, points >= 0 && against == 0:
		return true
	case points < -strong:
		return false
	}
	return points+j.subjectPoints(n, p, against) >= 0
}

// subjectsAgainst are those in which the name would more likely be a person's or a place's.
func (j *Judge) subjectsAgainst(n Name, p Place) (subjects role) {
	if n.role&personal != 0 || n.role == 0 && !n.unusual {
		subjects |= privateLife
	}
	if n.role&place != 0 || n.role == 0 && j.isLocative(p.Last) {
		subjects |= outdoors
	}
	return subjects
}

// subjectPoints is from -fair to strong. Words outside the name's sentence count half.
func (j *Judge) subjectPoints(n Name, p Place, against role) int {
	first, last := j.sentence(p)
	mayBeClub := n.role&place != 0 || n.unusual
	var favouring, opposing int
	for i := range j.words {
		if p.First <= i && i <= p.Last {
			continue
		}
		halves := 1
		if first <= i && i <= last {
			halves = 2
		}
		switch r := j.role(i); {
		case r&business != 0, r&sport != 0 && mayBeClub:
			favouring += fair * halves
		case r&trade != 0:
			favouring += slight * halves
		case r&against != 0:
			opposing += slight * halves
		}
	}
	return min(favouring/2, strong) - min(opposing/2, fair)
}
