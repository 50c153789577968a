// Package watch matches items against customers' queries.
package watch

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// Query is a word or a phrase, in Turkish lower case.
type Query struct{ words []string }

// Text is what is matched of an item.
type Text struct{ Title, Summary, Link, Source string }

// Hit is a query that matched, with the words of the text that made it.
type Hit struct {
	ID    uint64
	Words []string
}

// Index holds queries by ID.
type Index struct{ queries map[uint64]*Query }

func split(text string) []string {
	return strings.FieldsFunc(strings.ToLowerSpecial(unicode.TurkishCase, text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Parse reads a word or a quoted phrase.
func Parse(query string) (*Query, error) {
	words := split(query)
	if len(words) == 0 {
		return nil, errors.New("the query has no word to match")
	}
	return &Query{words}, nil
}

// NewIndex makes an empty index.
func NewIndex() *Index { return &Index{queries: map[uint64]*Query{}} }

// Set adds or replaces a query.
func (ix *Index) Set(id uint64, q *Query) { ix.queries[id] = q }

// Remove drops a query.
func (ix *Index) Remove(id uint64) { delete(ix.queries, id) }

// Match returns the queries that the text matches.
func (ix *Index) Match(text Text) []Hit {
	var hits []Hit
	words := slices.Concat(split(text.Title), []string{""}, split(text.Summary))
	for id, q := range ix.queries {
		for i := 0; i+len(q.words) <= len(words); i++ {
			if slices.Equal(words[i:i+len(q.words)], q.words) {
				hits = append(hits, Hit{id, q.words})
				break
			}
		}
	}
	return hits
}
