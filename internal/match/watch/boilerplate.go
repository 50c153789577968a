package watch

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"medya/internal/match/org"
	"medya/internal/match/turkish"
)

// Repetition is a way in which a name stands in the news without being what the news is about.
type Repetition string

// The repetitions.
const (
	// SponsorLine is "Kestane'nin katkılarıyla", and SameSentence any sentence of a summary that comes day after day.
	SponsorLine  Repetition = "sponsor"
	SameSentence Repetition = "sentence"
	// LongerName is "Kestane Süper Lig" or "Kestane Sokağı".
	LongerName Repetition = "name"
	// Abroad is another country's body of the same name.
	Abroad Repetition = "abroad"
)

// A context is taken for boilerplate once it has come fewestRepeats times, and brings one in so many of the articles.
const fewestRepeats, leastShare, leastDoubtfulShare = 3, 20, 5

// Sample is an article that a query has found. Report is shared by its reprints, which say nothing more than it does.
type Sample struct {
	Text
	Report uint64
	Day    string
}

// Boilerplate is a context that keeps bringing articles which are not about the name.
type Boilerplate struct {
	Context
	Why Repetition
}

// Each word of these stands for all that start with it, and has no Turkish letters.
var (
	sponsorCues = strings.Fields("katkilariyla katkisiyla sponsorlugunda sponsorluguyla destegiyle destekleriyle sunar sundu")
	namedThings = strings.Fields(`lig kupa sampiyona turnuva maraton stad arena park salon sahne festival
		cadde sokak sokag mahalle bulvar meydan kavsa lise ilkokul ortaokul`)
	publicBodies = strings.Fields("bakan banka kurul kurum baskan mudurlu federasyon meclis mahkeme komutanli kuvvetleri teskilat hava demiryol")
)

func startsWithAny(word string, starts []string) bool {
	plain := turkish.Plain(word)
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(plain, start) })
}

// repeat is one place at which a sample may have boilerplate. Places of one key are counted together.
type repeat struct {
	why         Repetition
	key, phrase string
	// label is what people read in place of the phrase, if that is shorter.
	label  string
	sample int
	// isDoubtful is set where only a capital suggests a longer name.
	isDoubtful bool
}

// Boilerplate proposes exceptions from a query's own articles, the one that removes most first.
func (q *Query) Boilerplate(samples []Sample) (found []Boilerplate) {
	texts := make([]Text, len(samples))
	for i, sample := range samples {
		texts[i] = sample.Text
	}
	byKey := map[string][]repeat{}
	q.eachPlace(texts, func(text int, e *evaluation, s span) {
		if r, isOne := e.repeatAt(s); isOne {
			r.sample, r.key = text, plainPhrase(cmp.Or(r.key, r.phrase))
			byKey[r.key] = append(byKey[r.key], r)
		}
	})
	matched := q.Count(texts)
	for _, repeats := range byKey {
		least := max(fewestRepeats, matched/leastShare)
		if repeats[0].isDoubtful {
			least = max(fewestRepeats, matched/leastDoubtfulShare)
		}
		c, occasions := contextOf(repeats, samples)
		if occasions < fewestRepeats || c.Articles < least {
			continue
		}
		if tried, fits := q.tryException(c, texts, matched); fits && tried.Removes >= least {
			found = append(found, Boilerplate{tried, repeats[0].why})
		}
	}
	slices.SortFunc(found, func(a, b Boilerplate) int { return cmp.Or(b.Removes-a.Removes, cmp.Compare(a.Phrase, b.Phrase)) })
	return found
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "")

func plainPhrase(phrase string) string { return withoutApostrophes.Replace(turkish.Plain(phrase)) }

func contextOf(repeats []repeat, samples []Sample) (c Context, occasions int) {
	slices.SortFunc(repeats, func(a, b repeat) int {
		return cmp.Or(cmp.Compare(plainPhrase(a.phrase), plainPhrase(b.phrase)), cmp.Compare(a.phrase, b.phrase))
	})
	articles, seen := map[int]bool{}, map[occasion]bool{}
	var phrases, labels []string
	for _, r := range repeats {
		articles[r.sample], seen[occasionOf(samples[r.sample], r.why)] = true, true
		// A phrase finds its last word with any suffix.
		if phrases == nil || !strings.HasPrefix(plainPhrase(r.phrase), plainPhrase(phrases[len(phrases)-1])) {
			phrases, labels = append(phrases, r.phrase), append(labels, cmp.Or(r.label, r.phrase))
		}
	}
	return Context{Phrase: strings.Join(slices.Compact(labels), ", "), Articles: len(articles), Exception: exceptionOf(phrases...)}, len(seen)
}

// occasion is the same for samples that count as one.
type occasion struct {
	report uint64
	day    string
}

func occasionOf(sample Sample, why Repetition) occasion {
	switch why {
	case SameSentence: // an agency's report has the same sentences in every paper, but not on every day
		return occasion{day: sample.Day}
	case SponsorLine: // a daily bulletin may pass for a reprint of the last
		return occasion{sample.Report, sample.Day}
	case LongerName, Abroad:
	}
	return occasion{report: sample.Report}
}

func (e *evaluation) repeatAt(s span) (r repeat, found bool) {
	sentence, next := e.sentenceOf(s), s.last+1
	if !e.Words[s.first].Capital {
		return r, false
	} else if next <= sentence.last && strings.TrimSpace(e.gapBefore(next)) == "" && startsWithAny(e.Words[next].Written, sponsorCues) {
		return repeat{why: SponsorLine, phrase: e.phrase(span{s.first, next})}, true
	} else if end, isNamed := e.thingNamedAfter(s); isNamed {
		return repeat{why: LongerName, phrase: e.phrase(span{s.first, end})}, true
	}
	if s.first > sentence.first && s.last > s.first && startsWithAny(e.Words[s.last].Written, publicBodies) && e.isAfterForeignCountry(s.first) {
		return repeat{why: Abroad, key: string(Abroad), label: e.Words[s.first-1].Stem(), phrase: e.phrase(span{s.first - 1, s.last})}, true
	} else if e.belongTogether(next) && e.Words[next].Capital && !e.meansOrganisation(s) {
		return repeat{why: LongerName, phrase: e.phrase(span{s.first, next}), isDoubtful: true}, true
	}
	const around = 2
	phrase := e.phrase(span{max(s.first-around, sentence.first), min(s.last+around, sentence.last)})
	return repeat{why: SameSentence, key: e.phrase(sentence), phrase: phrase}, !e.inTitle(s.first) && sentence != s
}

func (e *evaluation) meansOrganisation(s span) bool {
	return s.first != s.last || len(e.judge.Keep(org.Word(e.Words[s.first].Stem()), []org.Place{{First: int(s.first), Last: int(s.last)}})) > 0
}

// isAfterForeignCountry holds for "Irak İçişleri" and "Irak'taki İçişleri", and not for "Irak'a İçişleri".
func (e *evaluation) isAfterForeignCountry(position int32) bool {
	before := &e.Words[position-1]
	isAttached := e.belongTogether(position) || strings.HasSuffix(before.Written, "ki") && e.gapBefore(position) == " "
	return isAttached && org.IsForeignCountry(before.Stem())
}

// thingNamedAfter finds the end of a league, a hall or a street that bears the name.
func (e *evaluation) thingNamedAfter(s span) (end int32, found bool) {
	const longest = 4
	for end = s.last + 1; end <= s.last+longest && int(end) < len(e.Words); end++ {
		word, isAfterOrdinal := &e.Words[end], e.isNumber(end-1) && e.inTitle(end) == e.inTitle(s.first)
		if !isAfterOrdinal && !e.belongTogether(end) || !word.Capital && !e.isNumber(end) {
			break
		} else if startsWithAny(word.Written, namedThings) {
			return end, true
		}
	}
	return 0, false
}

func (e *evaluation) isNumber(position int32) bool {
	return unicode.IsDigit(e.Words[position].Letters[0])
}

func (e *evaluation) sentenceOf(s span) span {
	begins := func(position int32) bool {
		return position == 0 || int(position) == e.titleWords || int(position) == len(e.Words) ||
			strings.ContainsAny(e.gapBefore(position), ".!?|…") && !e.isNumber(position-1)
	}
	for !begins(s.first) {
		s.first--
	}
	for !begins(s.last + 1) {
		s.last++
	}
	return s
}
