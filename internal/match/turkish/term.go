package turkish

import (
	"slices"
	"strings"
	"unicode"
)

// Mode says how a term matches.
type Mode uint8

// Modes combine. With none, a term matches the same word in any case.
const (
	// Inflected also matches the word with suffixes.
	Inflected Mode = 1 << iota
	// Name takes the suffixes that names do.
	Name
	// NeedsCapital matches only words that have a capital.
	NeedsCapital
	// Compound is the last word of a phrase, whose plural goes before its suffix: merkez bankası, merkez bankaları.
	Compound
	// Exact keeps the case, and allows suffixes only after an apostrophe.
	Exact
	// Loose takes Turkish letters and their ASCII look-alikes for the same.
	Loose
	// Prefix matches every word that starts with the term.
	Prefix
)

// Term is a word to look for.
type Term struct {
	mode    Mode
	written string
	// stems[0] is the term itself. The others are the forms that it takes before a suffix.
	stems []stem
	// Most terms fit here, so that matching one reads a single piece of memory.
	ownStems   [2]stem
	ownLetters [20]rune
}

type stem struct {
	letters []rune
	ending  ending
	// beforeVowel and beforeConsonant say how a suffix may start, and alone whether there may be none.
	alone, beforeVowel, beforeConsonant bool
}

var (
	circumflexes = strings.NewReplacer("â", "a", "î", "i", "û", "u", "Â", "A", "Î", "İ", "Û", "U", "’", "'")
	softened     = map[rune]rune{'p': 'b', 'ç': 'c', 't': 'd', 'k': 'ğ', 'g': 'ğ'}
)

// NewTerm prepares a word for matching.
func NewTerm(word Word, mode Mode) *Term {
	t := &Term{mode: mode}
	t.stems = append(t.ownStems[:0], stemsOf(word.Letters, mode)...)
	letters := t.ownLetters[:0]
	for i := range t.stems {
		letters = append(letters, t.stems[i].letters...)
		t.stems[i].letters = letters[len(letters)-len(t.stems[i].letters):]
	}
	if mode&Exact != 0 {
		t.written = circumflexes.Replace(word.Written)
	}
	return t
}

func stemsOf(letters []rune, mode Mode) []stem {
	key, n := keyOf(letters), len(letters)
	own := stem{letters: letters, ending: endingOf(letters, mode), alone: true, beforeVowel: !doubles[key], beforeConsonant: true}
	if mode&Inflected == 0 || mode&(Exact|Prefix) != 0 || own.ending.last == 0 {
		return []stem{own}
	}
	stems := []stem{own}
	beforeVowel := func(parts ...[]rune) {
		changed := slices.Concat(parts...)
		stems = append(stems, stem{letters: changed, ending: ending{bare, own.ending.harmony, changed[len(changed)-1]}, beforeVowel: true})
	}
	last, soft := letters[n-1:], []rune{softened[letters[n-1]]}
	if n > 1 && letters[n-2] == 'n' && last[0] == 'k' {
		soft[0] = 'g'
	}
	canSoften := soft[0] != 0 && (syllables(letters) > 1 || softens[key])
	// A name keeps its spelling: Emre is no form of Emir, nor Kurdu of Kurt. Bakanlık still softens.
	keepsSpelling := mode&(Name|Compound) == Name && (syllables(letters) == 1 || dropsVowel[key])
	switch {
	case keepsSpelling:
	case doubles[key] && canSoften:
		beforeVowel(letters[:n-1], soft, soft)
	case doubles[key]:
		beforeVowel(letters, last)
	case dropsVowel[key]:
		// The dropped vowel no longer decides alone: vakit, vakti, but hapis, hapse and oğul, oğlu.
		own.ending.harmony |= endingOf(letters[:n-2], mode).harmony
		beforeVowel(letters[:n-2], last)
		if canSoften {
			beforeVowel(letters[:n-2], soft)
		}
	case canSoften:
		beforeVowel(letters[:n-1], soft)
	case n >= 2 && string(letters[n-2:]) == "su": // su, suyu; akarsu, akarsuyun
		beforeVowel(letters, []rune{'y'})
	}
	if mode&Compound != 0 && n > 3 && isHighVowel(last[0]) {
		stems = append(stems, pluralsOf(letters[:n-1], mode)...)
	}
	return stems
}

// pluralsOf undoes a possessive whose vowel is already cut off, and gives the plural with the possessive.
func pluralsOf(letters []rune, mode Mode) (stems []stem) {
	n := len(letters)
	singulars := [][]rune{letters}
	if letters[n-1] == 's' {
		singulars = append(singulars, letters[:n-1])
	}
	if at := slices.Index([]rune("bcdğ"), letters[n-1]); at >= 0 {
		singulars = append(singulars, append(slices.Clone(letters[:n-1]), []rune("pçtk")[at]))
	}
	for _, singular := range singulars {
		for class, suffix := range map[harmony]string{back: "ları", front: "leri"} {
			if many := slices.Concat(singular, []rune(suffix)); endingOf(singular, mode).harmony&class != 0 {
				last := many[len(many)-1]
				stems = append(stems, stem{many, ending{its, classOf(last), last}, true, true, true})
			}
		}
	}
	return stems
}

func syllables(letters []rune) (n int) {
	for _, r := range letters {
		if classOf(r) != 0 {
			n++
		}
	}
	return n
}

func endingOf(letters []rune, mode Mode) ending {
	n := len(letters)
	e := ending{slots: bare, last: letters[n-1]}
	for _, r := range letters {
		if class := classOf(r); class != 0 {
			e.harmony = class
		}
	}
	if e.harmony == 0 || !unicode.IsLetter(e.last) {
		return ending{slots: bare, harmony: anyHarmony}
	}
	if isHighVowel(e.last) { // the term may be a possessive already: bakanlığı, bakanlığından
		e.slots |= its
	}
	tail := string(letters[max(n-3, 0):])
	loan := syllables(letters) > 1 && (e.last == 'l' && !strings.HasSuffix(tail, "ıl") || tail == "aat" || tail == "hat" || tail == "kat")
	if loan || takesFront[keyOf(letters)] {
		e.harmony |= e.harmony & back << 1
	}
	if mode&Loose != 0 && slices.ContainsFunc(letters, isDotted) { // i may be ı, and u may be ü
		e.harmony |= e.harmony&back<<1 | e.harmony&front>>1
	}
	return e
}

func isDotted(r rune) bool { return isHighVowel(r) || plain(r) == 'o' }

// Keys returns the keys of the starts of all words that the term may match.
func (t *Term) Keys() []Key {
	var keys []Key
	for _, s := range t.stems {
		if key := keyOf(s.letters); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// MayMatch is a quick first look at a word. It also brings the term's letters into the processor's cache.
func (t *Term) MayMatch(w *Word) bool {
	return (t.mode&NeedsCapital == 0 || w.Capital || w.Hashtag) && sameLetter(w.Letters[0], t.stems[0].letters[0], t.mode&Loose != 0)
}

// Matches reports whether a word of a text is the term or, as its mode allows, a form of it.
func (t *Term) Matches(w *Word) bool {
	loose, own := t.mode&Loose != 0, t.stems[0].letters
	switch {
	case t.mode&NeedsCapital != 0 && !w.Capital && !w.Hashtag:
		return false
	case t.mode&Exact != 0 && !w.Hashtag && !t.hasCaseOf(w):
		return false
	case hasPrefix(w.Letters, own, loose) && (t.mode&Prefix != 0 || len(own) == len(w.Letters) || t.mode&Inflected != 0 && len(own) == w.Base):
		return true
	case t.mode&Inflected == 0 || t.mode&(Exact|Prefix) != 0:
		return false
	}
	for i := range t.stems {
		if s := &t.stems[i]; hasPrefix(w.Letters, s.letters, loose) && t.inflects(s, w) {
			return !belongsElsewhere(w, len(s.letters), loose) && (t.mode&(Name|Compound) != Name || !isAnotherName(w, len(s.letters)))
		}
	}
	return false
}

// hasCaseOf also accepts a name in capitals, as headlines write it.
func (t *Term) hasCaseOf(w *Word) bool {
	if strings.HasPrefix(circumflexes.Replace(w.Written), t.written) {
		return true
	}
	return strings.ContainsFunc(t.written, unicode.IsUpper) && w.Shouted
}

func (t *Term) inflects(s *stem, w *Word) bool {
	c, rest := chain{registers: ofNouns, loose: t.mode&Loose != 0}, w.Letters[len(s.letters):]
	if t.mode&Name != 0 {
		c.registers = ofNames
	}
	if w.Base < len(w.Letters) && w.Base >= len(s.letters) { // what follows the apostrophe is known to be suffixes
		c.registers, rest = c.registers&(outside|belonging), w.Letters[len(s.letters):w.Base]
	}
	if len(rest) == 0 {
		return s.alone
	}
	return (s.beforeVowel && classOf(rest[0]) != 0 || s.beforeConsonant && classOf(rest[0]) == 0) && c.accepts(rest, s.ending)
}

// belongsElsewhere reports whether a word is better read as a common word that is longer than the stem.
func belongsElsewhere(w *Word, stemLength int, loose bool) bool {
	c := chain{registers: ofNouns, loose: loose}
	key := keyOf(w.Letters[:stemLength])
	for n := stemLength + 1; n <= len(w.Letters); n++ {
		key = key.Extend(w.Letters[n-1])
		rest := w.Letters[n:]
		if word := frozen[key]; word != nil && hasPrefix(w.Letters, word, loose) && (len(rest) == 0 || rest[0] == 'k') {
			return true
		}
		if word := lookAlikes[key]; word != nil && hasPrefix(w.Letters, word, loose) && c.accepts(rest, endingOf(word, 0)) {
			return true
		}
	}
	return false
}

// isAnotherName reports whether what looks like a name with a suffix is a name or a word of its own.
func isAnotherName(w *Word, stemLength int) bool {
	key := keyOf(w.Letters[:stemLength])
	// Spelling puts no apostrophe after a plural, so Esenler'de is a place. Of peoples, newspapers do write Almanlar'ın.
	if suffix := Plain(string(w.Letters[stemLength:max(w.Base, stemLength)])); w.Base < len(w.Letters) && (suffix == "lar" || suffix == "ler") {
		return !peoples[key] && !endsInBelonging(w.Letters[:stemLength])
	}
	for _, letter := range w.Letters[stemLength:] {
		key = key.Extend(letter)
		if ownWords[key] {
			return true
		}
	}
	return false
}

func endsInBelonging(letters []rune) bool {
	n := len(letters)
	return n > 2 && letters[n-2] == 'l' && isHighVowel(letters[n-1])
}
