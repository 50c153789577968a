package watch

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"medya/internal/match/org"
	"medya/internal/match/turkish"
)

// Context is a query's word together with a neighbour that it often has.
type Context struct {
	Phrase string `json:"phrase"`
	// Articles have the phrase. The Exception Removes those of them that do not also have the word elsewhere.
	Articles  int    `json:"articles"`
	Removes   int    `json:"removes"`
	Exception string `json:"exception"`
	// Query has the Exception added.
	Query string `json:"query"`
}

// Count says how many of the texts the query matches.
func (q *Query) Count(texts []Text) (count int) {
	index := NewIndex()
	index.Set(1, q)
	for _, text := range texts {
		count += len(index.Match(text))
	}
	return count
}

// WordsIn gives the words of a text that the query matches, if it does.
func (q *Query) WordsIn(text Text) []string {
	index := NewIndex()
	index.Set(1, q)
	for _, hit := range index.Match(text) {
		return hit.Words
	}
	return nil
}

// WithOrg returns the query with org: before the names that it is about, or "" if it has none that lack it.
func (q *Query) WithOrg() string {
	names := slices.DeleteFunc(slices.Clone(q.names), func(at int) bool { return at == hasOrg })
	if len(names) == 0 {
		return ""
	}
	var text strings.Builder
	done := 0
	for _, at := range names {
		text.WriteString(q.text[done:at] + "org:")
		done = at
	}
	return text.String() + q.text[done:]
}

func (q *Query) with(exception string) string {
	if q.alternatives {
		return "(" + strings.TrimSpace(q.text) + ") " + exception
	}
	return strings.TrimSpace(q.text) + " " + exception
}

// tryException fills in a context's Query, and how many of the matched texts it Removes, unless the query has grown past a limit.
func (q *Query) tryException(c Context, texts []Text, matched int) (tried Context, fits bool) {
	c.Query = q.with(c.Exception)
	narrowed, err := ParseStored(c.Query)
	if err != nil {
		return Context{}, false
	}
	c.Removes = matched - narrowed.Count(texts)
	return c, true
}

func exceptionOf(phrases ...string) string {
	quoted := `"` + strings.Join(phrases, `" OR "`) + `"`
	if len(phrases) > 1 {
		quoted = "(" + quoted + ")"
	}
	return "NOT within:" + quoted
}

// usage is one matched place, with the keys of the one or two phrases that it is part of.
type usage struct {
	text    int
	phrases []string
}

// Contexts finds at most limit contexts that each bring at least fewest of the texts, the commonest first.
// A place counts for one context only, so that Yeşil Vatan is not listed again as FESTİVAL Yeşil.
func (q *Query) Contexts(texts []Text, fewest, limit int) (contexts []Context) {
	usages, spellings := q.usages(texts)
	matched := q.Count(texts)
	for range limit {
		key, articles := commonest(usages)
		if articles < fewest {
			break
		}
		usages = slices.DeleteFunc(usages, func(u usage) bool { return slices.Contains(u.phrases, key) })
		phrase := spellings[key].best()
		if c, fits := q.tryException(Context{Phrase: phrase, Articles: articles, Exception: exceptionOf(phrase)}, texts, matched); fits {
			contexts = append(contexts, c)
		}
	}
	return contexts
}

func commonest(usages []usage) (key string, articles int) {
	counts, lastText := map[string]int{}, map[string]int{}
	for _, u := range usages {
		for _, phrase := range u.phrases {
			if counts[phrase] == 0 || lastText[phrase] != u.text {
				counts[phrase]++
			}
			lastText[phrase] = u.text
		}
	}
	if len(counts) == 0 {
		return "", 0
	}
	// Of equals, the shorter is the likelier to be a whole name.
	key = slices.MinFunc(slices.Collect(maps.Keys(counts)), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	return key, counts[key]
}

// eachPlace visits the places at which the query matches some texts.
func (q *Query) eachPlace(texts []Text, visit func(text int, e *evaluation, place span)) {
	index, e := NewIndex(), new(evaluation)
	root := index.intern(q.root)
	for i, text := range texts {
		index.noteTerms(e, text)
		e.spans = e.spans[:0]
		e.matches(&root)
		for _, s := range e.spans {
			visit(i, e, s)
		}
		e.finish()
	}
}

// usages also counts the spellings of each phrase, by its key.
func (q *Query) usages(texts []Text) (usages []usage, spellings map[string]spellingCounts) {
	spellings = map[string]spellingCounts{}
	q.eachPlace(texts, func(text int, e *evaluation, s span) {
		u := usage{text: text}
		for _, phrase := range e.phrasesAround(s) {
			key := turkish.Plain(phrase)
			u.phrases = append(u.phrases, key)
			if spellings[key] == nil {
				spellings[key] = spellingCounts{}
			}
			spellings[key][phrase]++
		}
		usages = append(usages, u)
	})
	return usages, spellings
}

type spellingCounts map[string]int

// best is the commonest spelling. One without a first capital goes before it, because as a query that finds the others too.
func (counts spellingCounts) best() string {
	spellings := slices.Collect(maps.Keys(counts))
	if lower := slices.DeleteFunc(slices.Clone(spellings), startsWithCapital); len(lower) > 0 {
		spellings = lower
	}
	return slices.MaxFunc(spellings, func(a, b string) int { return cmp.Or(cmp.Compare(counts[a], counts[b]), cmp.Compare(a, b)) })
}

// phrasesAround gives a span with the word before it and with the word after it, where they may belong together.
func (e *evaluation) phrasesAround(s span) (phrases []string) {
	if e.belongTogether(s.first) && !org.IsParticle(e.Words[s.first-1].Written) {
		phrases = append(phrases, e.phrase(span{s.first - 1, s.last}))
	}
	if e.belongTogether(s.last+1) && !org.IsParticle(e.Words[s.last+1].Written) {
		phrases = append(phrases, e.phrase(span{s.first, s.last + 1}))
	}
	return phrases
}

// belongTogether reports whether no punctuation and no name's suffix parts a word from the one before it.
func (e *evaluation) belongTogether(position int32) bool {
	if position == 0 || int(position) == e.titleWords || int(position) == len(e.Words) {
		return false
	}
	before := &e.Words[position-1]
	return before.Base == len(before.Letters) && strings.TrimSpace(e.gapBefore(position)) == ""
}

// phrase leaves out punctuation and the last suffix, so that it can stand between a query's quotes.
func (e *evaluation) phrase(s span) string {
	var words []string
	for i := s.first; i < s.last; i++ {
		words = append(words, e.Words[i].Written)
	}
	return strings.Join(append(words, e.Words[s.last].Stem()), " ")
}
