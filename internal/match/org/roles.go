package org

import (
	"strings"

	"medya/internal/match/turkish"
)

// role is the set of lists that a word is in.
type role uint64

const (
	lookedUp role = 1 << iota

	// What a name may be besides an organisation's.
	givenName
	surname
	town
	region
	club
	country
	noun
	adjective
	institution

	// What may stand before a name.
	title
	abbreviatedTitle
	speaking
	descriptor

	// What may stand after it.
	legalForm
	registeredForm
	sector
	activity
	abbreviatedTrade
	qualifier
	product
	office
	rank
	belongings
	otherHead
	locality
	kin
	timeOfDay
	calendar
	said

	// What an item may be about.
	business
	trade
	sport
	outdoors
	privateLife

	particle
	conjunction

	personal = givenName | surname
	place    = town | club | country
	common   = noun | adjective

	lineOfBusiness = sector | activity
)

// entry has the roles of a word, and those of all words that start with it.
type entry struct{ whole, start role }

// lexicon is keyed without case or Turkish letters. A word that ends in * in a list stands for all that start so.
var lexicon = func() map[turkish.Key]entry {
	entries := map[turkish.Key]entry{}
	for r, words := range map[role]string{
		givenName: givenNames, surname: surnames, town: towns, club: clubs, country: countries, noun: nouns, adjective: adjectives, institution: institutions,
		title: titles, abbreviatedTitle: abbreviatedTitles, speaking: speakingWords, descriptor: descriptors,
		legalForm: legalForms, sector: sectors, office: offices, rank: ranks, belongings: belongingWords, otherHead: otherHeads,
		registeredForm: registeredForms, activity: activities, abbreviatedTrade: abbreviatedTrades, qualifier: qualifiers, product: products,
		region: regions, locality: localities, kin: kinWords, timeOfDay: timesOfDay, calendar: calendarWords, said: saidWords,
		business: businessWords, trade: tradeWords, sport: sportWords, outdoors: outdoorWords, privateLife: privateWords,
		particle: particles, conjunction: conjunctions,
	} {
		for word := range strings.FieldsSeq(words) {
			stem, isStart := strings.CutSuffix(word, "*")
			e := entries[turkish.KeyOf(stem)]
			if isStart {
				e.start |= r
			} else {
				e.whole |= r
			}
			entries[turkish.KeyOf(stem)] = e
		}
	}
	return entries
}()

const filterBits = 17

// filter has a bit for each key of the lexicon, and spares most words the slower map.
var filter = func() (bits [1 << filterBits / 64]uint64) {
	for key := range lexicon {
		bit := key >> (64 - filterBits)
		bits[bit/64] |= 1 << (bit % 64)
	}
	return bits
}()

func lookUp(key turkish.Key) entry {
	if bit := key >> (64 - filterBits); filter[bit/64]&(1<<(bit%64)) == 0 {
		return entry{}
	}
	return lexicon[key]
}

func roleOfWord(key turkish.Key) role { return lookUp(key).whole }

func roleOf(letters []rune) role {
	const shortestStart = 3
	var r role
	var key turkish.Key
	for i, letter := range letters {
		key = key.Extend(letter)
		if i+1 >= shortestStart {
			r |= lookUp(key).start
		}
	}
	return r | roleOfWord(key)
}

// IsParticle reports whether a word is a conjunction, a postposition or the like, which is never part of a name.
func IsParticle(word string) bool { return roleOfWord(turkish.KeyOf(word))&particle != 0 }
