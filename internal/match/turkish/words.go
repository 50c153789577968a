package turkish

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a word of a text, with any suffix that follows an apostrophe.
type Word struct {
	// Written is the word as the text has it, from byte Start.
	Written string
	Start   int
	// Letters are folded and leave the apostrophe out. The first Base of them precede it.
	Letters []rune
	Base    int
	Capital bool
	// Hashtag is set after a #, where neither letter case nor the lack of spaces means anything.
	Hashtag bool
	// Shouted is set where capitals are a headline's rather than an acronym's: among others, or before an apostrophe.
	Shouted bool
}

// Stem is the word as written, up to its apostrophe.
func (w *Word) Stem() string {
	if at := strings.IndexFunc(w.Written, isApostrophe); at >= 0 {
		return w.Written[:at]
	}
	return w.Written
}

// InCapitals reports whether the word has no lower-case letter before its apostrophe.
func (w *Word) InCapitals() bool {
	if !w.Capital {
		return false
	}
	for _, r := range w.Written {
		if unicode.IsLower(r) {
			return false
		} else if isApostrophe(r) {
			break
		}
	}
	return true
}

// End is the byte after the word.
func (w *Word) End() int { return w.Start + len(w.Written) }

// Splitter splits texts into words. It reuses its memory after Reset.
type Splitter struct {
	Words   []Word
	letters []rune
}

type letterInfo struct {
	folded  rune // 0 for what is not part of a word
	capital bool
}

// latin spares the commonest letters the Unicode tables.
var latin = func() (table [0x180]letterInfo) {
	for r := range table {
		table[r] = lookUp(rune(r))
	}
	return table
}()

func lookUp(r rune) letterInfo {
	if isApostrophe(r) || !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || unicode.Is(unicode.Variation_Selector, r) {
		return letterInfo{}
	}
	return letterInfo{fold(r), unicode.IsUpper(r)}
}

const (
	apostrophes = "'’‘`´ʼ′"
	// strayDot is what careless lower-casing of İ leaves behind.
	strayDot = '\u0307'
)

func isApostrophe(r rune) bool {
	return r == '\'' || r >= '`' && strings.ContainsRune(apostrophes, r)
}

// standsAlone is true of scripts written without spaces. Each sign is a word, so a query is a phrase of them.
func standsAlone(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// Reset forgets the words.
func (s *Splitter) Reset() { s.Words, s.letters = s.Words[:0], s.letters[:0] }

// Append adds the words of a text.
func (s *Splitter) Append(text string) {
	hashtagEnd, earlier := -1, len(s.Words)
	for at := 0; at < len(text); {
		first := len(s.letters)
		end, capital := s.readLetters(text, at)
		if len(s.letters) == first {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
			continue
		}
		base := len(s.letters) - first
		if mark, size := utf8.DecodeRuneInString(text[end:]); isApostrophe(mark) {
			// What is no suffix is a word of its own, as in O'Neil and l'Europe.
			if suffixEnd, _ := s.readLetters(text, end+size); isSuffix(s.letters[first+base:]) {
				end = suffixEnd
			} else {
				s.letters = s.letters[:first+base]
			}
		}
		hashtag := at > 0 && text[at-1] != ' ' && inHashtag(text, at, hashtagEnd)
		if hashtag {
			hashtagEnd = end
		}
		s.Words = append(s.Words, Word{Written: text[at:end], Start: at, Letters: s.letters[first:], Base: base, Capital: capital, Hashtag: hashtag})
		at = end
		if end < len(text) && text[end] != ' ' {
			at = s.skipDetachedSuffix(text, end)
		}
	}
	markShouted(s.Words[earlier:])
}

func markShouted(words []Word) {
	hasLower := func(w Word) bool { return strings.ContainsFunc(w.Stem(), unicode.IsLower) }
	for i := range words {
		w := &words[i]
		if !w.InCapitals() {
			continue
		}
		besideCapitals := i > 0 && words[i-1].InCapitals() || i+1 < len(words) && words[i+1].InCapitals()
		w.Shouted = besideCapitals || w.Base < len(w.Letters) || !slices.ContainsFunc(words[max(i-1, 0):min(i+2, len(words))], hasLower)
	}
}

// closers may stand between a word and its suffix.
const closers = `)]"”»` + apostrophes

// skipDetachedSuffix steps over a suffix that punctuation parts from the word before it: (KUF)'un, "Yeşil Yol"un, A.Ş.'nin.
func (s *Splitter) skipDetachedSuffix(text string, wordEnd int) (next int) {
	start := len(text) - len(strings.TrimLeft(text[wordEnd:], closers+".!?"))
	mark, _ := utf8.DecodeLastRuneInString(text[wordEnd:start])
	if !strings.ContainsRune(closers, mark) {
		return wordEnd
	}
	kept := len(s.letters)
	end, capital := s.readLetters(text, start)
	suffix := s.letters[kept:]
	s.letters = s.letters[:kept]
	// Outside a headline in capitals, a capital starts a quotation whose space is missing: dedi."Ya sonra?"
	if !isSuffix(suffix) || capital && strings.ContainsFunc(s.Words[len(s.Words)-1].Written+text[start:end], unicode.IsLower) {
		return wordEnd
	}
	return end
}

func (s *Splitter) readLetters(text string, start int) (end int, capital bool) {
	for i, r := range text[start:] {
		var letter letterInfo
		switch {
		case int(r) < len(latin):
			letter = latin[r]
		case r == strayDot:
			continue
		case standsAlone(r) && i == 0:
			s.letters = append(s.letters, r)
			return start + utf8.RuneLen(r), false
		case !standsAlone(r):
			letter = lookUp(r)
		}
		if letter.folded == 0 {
			return start + i, capital
		}
		s.letters, capital = append(s.letters, letter.folded), capital || letter.capital
	}
	return len(text), capital
}

// Split returns the words of a text.
func Split(text string) []Word {
	s := Splitter{letters: make([]rune, 0, len(text))}
	s.Append(text)
	return s.Words
}
