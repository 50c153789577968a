package story

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"medya/internal/match/turkish"
)

// term is a word without its letters: from the top, the inSummary bit, 22 bits of its stem's hash, its kinds and its rank.
// Fingerprints are stored, so a change here keeps new items from joining the stories of the last Window.
type term uint32

type terms []term

const (
	// rank is the term's place among the first names and numbers of its text, from 1, or 0.
	rank term = 1<<4 - 1

	name      term = 1 << 4
	number    term = 1 << 5
	day       term = 1 << 6
	outcome   term = 1 << 7
	negation  term = 1 << 8
	kinds          = name | number | day | outcome | negation
	stemShift      = 9
	inSummary term = 1 << 31

	// Cutting words short is a crude stemmer that suits a language of suffixes.
	stemLetters = 6
)

func newTerm(stem string, kind term) term {
	return term(xxhash.Sum64String(stem))<<stemShift&^inSummary | kind
}

func (t term) stem() uint32 { return uint32(t&^inSummary) >> stemShift }

// provinces picks the terms that name one.
func (all terms) provinces() terms {
	return slices.DeleteFunc(slices.Clone(all), func(t term) bool { return !provinceStems[t.stem()] })
}

// readTerms returns up to limit distinct terms, in the order of the text.
func readTerms(text string, limit int) terms {
	var found terms
	var ranked term
	add := func(t term) {
		if at := slices.IndexFunc(found, func(seen term) bool { return seen.stem() == t.stem() }); at >= 0 {
			found[at] |= t & kinds
		} else if len(found) < limit {
			if t&(name|number) != 0 && ranked < rank {
				ranked++
				t |= ranked
			}
			found = append(found, t)
		}
	}
	words := turkish.Split(text)
	for i := 0; i < len(words) && len(found) < limit; i++ {
		word, plain := words[i], plainBase(words[i])
		if i+1 < len(words) && labels[plain+" "+plainBase(words[i+1])] {
			i++
			continue
		}
		if unicode.IsDigit(word.Letters[0]) {
			for ; i+1 < len(words) && continuesNumber(text, words[i], words[i+1]); i++ {
				plain += "." + plainBase(words[i+1])
			}
			add(newTerm(plain, number))
			continue
		}
		if negated.MatchString(plain) {
			add(newTerm("-", negation))
		}
		if !fillers[plain] {
			add(classify(plain, word.Capital || word.Base < len(word.Letters)))
		}
	}
	return found
}

func plainBase(word turkish.Word) string { return turkish.Plain(string(word.Letters[:word.Base])) }

// continuesNumber keeps 2-1, 4,5, 14.30 and 12/b in one piece.
func continuesNumber(text string, word, next turkish.Word) bool {
	between := text[word.Start+len(word.Written) : next.Start]
	if len(next.Letters) == 1 && (between == "-" || between == "/") {
		return true
	}
	return unicode.IsDigit(next.Letters[0]) && slices.Contains([]string{".", ",", ":", "/", "-", "–", " - ", " – "}, between)
}

func classify(plain string, writtenAsName bool) term {
	if fact, known := facts[plain]; known {
		return fact
	}
	var kind term
	if writtenAsName {
		kind = name
	}
	if strings.ContainsFunc(plain, unicode.IsDigit) {
		return newTerm(plain, kind|number)
	}
	letters := []rune(plain)
	return newTerm(string(letters[:min(len(letters), stemLetters)]), kind)
}

var titleTail = regexp.MustCompile(`^(.+)\s[-–—|]+\s(.+)$`)

// withoutOutlet drops an ending such as " - Ege Postası", but not the second team of a fixture, a place or a date.
func withoutOutlet(title string) string {
	parts := titleTail.FindStringSubmatch(strings.TrimSpace(title))
	if parts == nil {
		return title
	}
	head, tail := turkish.Split(parts[1]), turkish.Split(parts[2])
	if len(head) < leastTitle || len(tail) > 4 {
		return title
	}
	isFact := func(w turkish.Word) bool { return facts[plainBase(w)] != 0 }
	if slices.ContainsFunc(tail, isFact) && fillers[plainBase(tail[len(tail)-1])] {
		return title // "Ankara Haberleri" says where it happened, unlike "Ankara Gazetesi"
	}
	if slices.ContainsFunc(tail, func(w turkish.Word) bool { return outletWords[plainBase(w)] }) {
		return withoutOutlet(parts[1])
	}
	notInAName := func(w turkish.Word) bool { return !w.Capital || isFact(w) }
	if pastTense.MatchString(plainBase(head[len(head)-1])) && !slices.ContainsFunc(tail, notInAName) {
		return parts[1]
	}
	return title
}

var dateline = regexp.MustCompile(`^[\p{Lu}\s,/]{0,40}\(\p{Lu}{2,5}\)\s*[-–—]`)

// withoutDateline drops an opening such as "ANKARA (AA) -", and a last word that was cut in two.
func withoutDateline(summary string) string {
	summary = dateline.ReplaceAllString(strings.TrimSpace(summary), "")
	if strings.HasSuffix(summary, "…") || strings.HasSuffix(summary, "...") {
		return summary[:max(strings.LastIndex(summary, " "), 0)]
	}
	return summary
}

var sentenceStart = regexp.MustCompile(`(^|[.!?]\s)\s*\p{Lu}\p{Ll}+\s\p{Ll}`)

// withoutSentenceCapitals keeps a reworded start of a sentence from passing for another name.
func withoutSentenceCapitals(summary string) string {
	return sentenceStart.ReplaceAllStringFunc(summary, strings.ToLower)
}
