package concern

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"
)

// sentence is one of a title or a summary.
type sentence struct {
	text    string
	isTitle bool
	written []turkish.Word
	// words are those in lower case, with plain apostrophes and without circumflexes.
	words    []string
	troubles []trouble
}

type trouble struct {
	span
	kind Kind
}

var plainSpelling = strings.NewReplacer("’", "'", "‘", "'", "´", "'", "`", "'", "â", "a", "î", "i", "û", "u")

func sentencesOf(text string, isTitle bool) (sentences []sentence) {
	s := sentence{text: text, isTitle: isTitle}
	all := turkish.Split(text)
	for i, word := range all {
		s.written = append(s.written, word)
		s.words = append(s.words, plainSpelling.Replace(strings.ToLowerSpecial(unicode.TurkishCase, word.Written)))
		if i == len(all)-1 || endsSentence(word.Written, text[word.End():all[i+1].Start], all[i+1].Written) {
			s.findTroubles()
			sentences, s = append(sentences, s), sentence{text: text, isTitle: isTitle}
		}
	}
	return sentences
}

// endsSentence takes a full stop after a short word or a number for that of an abbreviation or an ordinal.
func endsSentence(word, between, next string) bool {
	first, _ := utf8.DecodeRuneInString(next)
	last, _ := utf8.DecodeLastRuneInString(word)
	return strings.ContainsAny(between, "!?|") ||
		strings.Contains(between, ".") && unicode.IsUpper(first) && unicode.IsLetter(last) && utf8.RuneCountInString(word) > 3
}

func (s *sentence) findTroubles() {
	var harmless []span
	for _, sort := range troubleWords {
		for _, found := range spansOf(sort.phrases, s.words) {
			if harmless == nil {
				harmless = append(spansOf(falseFriends, s.words), span{})
			}
			if !slices.ContainsFunc(harmless, func(h span) bool { return h.start < found.end && found.start < h.end }) {
				s.troubles = append(s.troubles, trouble{found, sort.kind})
			}
		}
	}
	if len(s.troubles) > 0 && s.has(relief) {
		s.troubles = nil
	}
}

func (s *sentence) has(list phraseList) bool { return len(spansOf(list, s.words)) > 0 }

func (s *sentence) concern() Concern {
	first := s.troubles[0]
	return Concern{first.kind, s.text[s.written[first.start].Start:s.written[first.end-1].End()]}
}

// places finds a name's words in the sentence.
func (s *sentence) places(matched []string) (spans []span) {
	for _, name := range matched {
		words := turkish.Split(name)
		for at := 0; len(words) > 0 && at+len(words) <= len(s.written); at++ {
			if slices.EqualFunc(s.written[at:at+len(words)], words, func(a, b turkish.Word) bool { return a.Written == b.Written }) {
				spans = append(spans, span{at, at + len(words)})
			}
		}
	}
	return spans
}

// after gives the punctuation that follows a word.
func (s *sentence) after(at int) string {
	if at+1 >= len(s.written) {
		return ""
	}
	return s.text[s.written[at].End():s.written[at+1].Start]
}
