package concern

import (
	"regexp"
	"slices"
	"strings"
)

// part is what a name has to do with a sentence. Of several, the greatest counts.
type part int

const (
	absent part = iota
	// label is a name that only names something else: a league, a stadium, a street.
	label
	// outsider reports, judges, sues or helps.
	outsider
	involved
	// target is what the sentence's action is aimed at.
	target
)

var (
	dative   = regexp.MustCompile(`'[yn]?[ae]$`)
	ablative = regexp.MustCompile(`'n?[dt][ae]n$`)
	genitive = regexp.MustCompile(`'n?[ıiuü]n$`)
)

func (s *sentence) partOf(matched []string) (greatest part) {
	for _, name := range s.places(matched) {
		greatest = max(greatest, s.partAt(name))
	}
	return greatest
}

func (s *sentence) partAt(name span) part {
	last := s.words[name.end-1]
	isBare := !strings.Contains(last, "'")
	isFollowedBy := func(list phraseList) bool { return beginsAt(list, s.words, name.end) }
	comesBefore := func(list phraseList) bool {
		return slices.ContainsFunc(spansOf(list, s.words), func(found span) bool { return found.start >= name.end })
	}
	// A comma marks the subject of a sentence, unless the name is one of a list.
	opens := name.start == 0 || strings.Contains(s.after(name.end-1), ",") && !strings.Contains(s.after(name.start-1), ",")
	switch {
	case isBare && isFollowedBy(labelled):
		return label
	case isFollowedBy(aimedAt), dative.MatchString(last) && comesBefore(imposed):
		return target
	case s.has(answers):
		return involved
	case isFollowedBy(cited), isBare && s.isTitle && s.isQuoted(name), !dative.MatchString(last) && s.has(help) && s.isOfDisaster():
		return outsider
	case s.isAuthority(name):
		return outsider
	case (ablative.MatchString(last) || isBare && s.hasSpokesman(name)) && (comesBefore(imposed) || comesBefore(opinions)):
		return outsider
	case isBare && (opens && (comesBefore(imposing) || comesBefore(opinions)) || isFollowedBy(byMeansOf) && comesBefore(imposed)):
		return outsider
	case genitive.MatchString(last) && isFollowedBy(brought) && !s.has(lost):
		return outsider
	}
	return involved
}

// isAuthority goes by the name's own last word, or by that of the name in full before its initials in brackets.
func (s *sentence) isAuthority(name span) bool {
	isInBrackets := name.start > 0 && strings.Contains(s.after(name.start-1), "(")
	return slices.ContainsFunc(spansOf(authorities, s.words), func(found span) bool { return found.end == name.end || isInBrackets && found.end == name.start })
}

// hasSpokesman holds for "Lodos Başkanı Ece Kaya'dan".
func (s *sentence) hasSpokesman(name span) bool {
	return slices.ContainsFunc(s.words[name.end:min(name.end+longestGap, len(s.words))], ablative.MatchString) && beginsAt(offices, s.words, name.end)
}

// isQuoted holds for a headline such as "Lodos Genel Müdürü Kaya: …", whose words after the colon are seldom of the speaker's own trouble.
func (s *sentence) isQuoted(name span) bool {
	for at := name.end - 1; at < min(name.end+longestGap, len(s.words)); at++ {
		if strings.Contains(s.after(at), ":") {
			return !slices.ContainsFunc(s.troubles, func(t trouble) bool { return t.start <= at })
		}
	}
	return false
}

func (s *sentence) isOfDisaster() bool {
	return !slices.ContainsFunc(s.troubles, func(t trouble) bool { return t.kind != Accident })
}
