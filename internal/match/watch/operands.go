package watch

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"
	"medya/internal/model"
	"medya/internal/model/address"
)

// words reads a word or a phrase as its scope says.
func (p *parser) words(s scope) (node, error) {
	t := p.token
	switch s.op {
	case opSite:
		source, err := address.ParseSource(t.text)
		if err != nil {
			return node{}, p.fail(t.offset, "site: needs a domain name, as in site:gazete.com.tr")
		}
		return node{leaf: leaf{op: opSite, text: source}}, nil
	case opURL:
		if len(comparableLink(t.text)) < minURLPart {
			return node{}, p.fail(t.offset, "url: needs at least %d characters of the link", minURLPart)
		}
		return node{leaf: leaf{op: opURL, text: comparableLink(t.text)}}, nil
	case opLabel:
		return p.label(s.field)
	}
	words := turkish.Split(t.text)
	if err := p.checkHabits(t, words); err != nil {
		return node{}, err
	}
	nodes := make([]node, len(words))
	stars, isName := 0, false
	for i, word := range words {
		mode := s.mode
		// A phrase needs only its first capital, because headlines write "Merkez bankası" too.
		if startsWithCapital(word.Written) && !isName && !strings.ContainsFunc(word.Written, unicode.IsDigit) {
			mode |= turkish.NeedsCapital
		}
		isName = isName || startsWithCapital(word.Written)
		if i == len(words)-1 {
			mode |= turkish.Inflected | when(isName, turkish.Name) | when(i > 0, turkish.Compound)
		}
		if strings.HasPrefix(t.text[word.End():], "*") && len(word.Letters) >= minPrefix && (i == len(words)-1 || words[i+1].Start > word.End()+1) {
			mode |= turkish.Prefix
			stars++
		}
		nodes[i] = node{leaf: leaf{op: opWord, mode: mode, text: word.Written}}
	}
	switch {
	case stars != strings.Count(t.text, "*"):
		return node{}, p.fail(t.offset, "* may only end a word, after at least %d letters", minPrefix)
	case stars > 0 && s.org:
		return node{}, p.fail(t.offset, "org: needs a whole name, without *")
	case s.org:
		p.names = append(p.names, hasOrg)
	case isName && stars == 0:
		p.names = append(p.names, p.operandStart)
	}
	written := inARow(nodes, s)
	if spaced := spaceCodes(nodes); spaced != nil {
		return node{leaf: leaf{op: opOr}, children: []node{written, inARow(spaced, s)}}, nil
	}
	return written, nil
}

func startsWithCapital(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

func inARow(words []node, s scope) node {
	n := words[0]
	if len(words) > 1 {
		n = node{leaf: leaf{op: opPhrase}, children: words}
	}
	n.org, n.titleOnly = s.org, s.titleOnly
	return n
}

var code = regexp.MustCompile(`^(\pL+)(\d+)$`)

// spaceCodes spells A101 as A 101, or returns nil if the words hold no such code.
func spaceCodes(words []node) (spaced []node) {
	if !slices.ContainsFunc(words, func(word node) bool { return strings.ContainsAny(word.text, "0123456789") }) {
		return nil
	}
	for _, word := range words {
		parts := code.FindStringSubmatch(word.text)
		if parts == nil {
			spaced = append(spaced, word)
			continue
		}
		letters, digits := word, word
		// Without its capital, O2 would be found in "o 2 gol attı".
		letters.text, letters.mode = parts[1], word.mode&(turkish.Exact|turkish.Loose)|when(startsWithCapital(parts[1]), turkish.NeedsCapital)
		digits.text, digits.tight = parts[2], true
		spaced = append(spaced, letters, digits)
	}
	if len(spaced) == len(words) {
		return nil
	}
	return spaced
}

func (p *parser) label(field string) (n node, err error) {
	value := p.token.text
	switch field {
	case "kind:":
		value, err = model.ParseKind(value)
	case "province:":
		value = model.SpellProvince(value)
	}
	if err != nil {
		return n, p.fail(p.token.offset, "kind: is one of national, local, trade and agency")
	} else if model.BareName(value) == "" || strings.ContainsAny(value, ",|") {
		return n, p.fail(p.token.offset, "%s needs one name; write OR between alternatives", field)
	}
	return node{leaf: leaf{op: opLabel, text: label(field, value)}}, nil
}

func when(condition bool, mode turkish.Mode) turkish.Mode {
	if condition {
		return mode
	}
	return 0
}
