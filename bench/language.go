package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	vocabularySize           = 50_000
	titleWords, summaryWords = 9, 32
	watchCount               = 1000
	watchedShare             = 0.25
)

// language is invented, with Turkish sounds and Zipf's law, so that its text compresses no better than news does.
type language struct {
	// words has the commonest first.
	words   []string
	watches []watch
}

// watch is a query, and words that it matches.
type watch struct{ query, mention string }

func newLanguage() *language {
	random := rand.New(rand.NewPCG(1, 1))
	taken := map[string]bool{}
	fresh := func(syllables int) string {
		for {
			if word := inventWord(random, syllables); !taken[word] {
				taken[word] = true
				return word
			}
		}
	}
	l := new(language)
	for rank := range vocabularySize {
		syllables := 2 + random.IntN(3)
		if rank < 100 { // the commonest words are short
			syllables = 1 + random.IntN(2)
		}
		l.words = append(l.words, fresh(syllables))
	}
	for i := range watchCount {
		name, other := fresh(4), fresh(4)
		kinds := []watch{
			{name, name},
			{fmt.Sprintf(`"%s %s"`, name, other), name + " " + other},
			{name + " OR " + other, other},
			{name + " AND " + other, other + " " + name},
		}
		l.watches = append(l.watches, kinds[i%len(kinds)])
	}
	return l
}

func inventWord(random *rand.Rand, syllables int) string {
	pick := func(letters string) rune {
		runes := []rune(letters)
		return runes[random.IntN(len(runes))]
	}
	vowels := []string{"aaaııou", "eeeiiiöü"}[random.IntN(2)] // vowel harmony
	var word []rune
	for range syllables {
		word = append(word, pick("bbcçdddfgghkkkllmmnprsssşttvyyz"), pick(vowels))
		if random.IntN(5) < 2 {
			word = append(word, pick("kllmnnnrrrsştzğ"))
		}
	}
	return string(word)
}

// story gives the same words for the same feed and number.
func (l *language) story(feed, number int) (title, summary string) {
	random := rand.New(rand.NewPCG(uint64(feed), uint64(number)))
	rank := rand.NewZipf(random, 1.01, 2.7, vocabularySize-1)
	words := make([]string, titleWords+summaryWords)
	for i := range words {
		words[i] = l.words[rank.Uint64()]
	}
	if random.Float64() < watchedShare {
		words[random.IntN(len(words))] = l.watches[random.IntN(len(l.watches))].mention
	}
	return strings.Join(words[:titleWords], " "), strings.Join(words[titleWords:], " ") + "."
}

func (l *language) watchList() string {
	var list strings.Builder
	list.WriteString("name,query\n")
	for i, w := range l.watches {
		fmt.Fprintf(&list, "takip-%d,\"%s\"\n", i, strings.ReplaceAll(w.query, `"`, `""`))
	}
	return list.String()
}
