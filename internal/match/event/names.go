package event

import (
	"slices"
	"strings"
)

// continuesName reports whether a word has a capital, and follows another such with no suffix or punctuation between them.
func (f *field) continuesName(i int) bool {
	if i == 0 || i >= len(f.split) {
		return false
	}
	previous := &f.split[i-1]
	return f.split[i].Capital && previous.Capital && previous.Base == len(previous.Letters) && f.gapBefore(i) == " "
}

// namesTrade is true of Gıda in Kestane Gıda, but not in Kestane Gıda Fuarı.
func (f *field) namesTrade(i int) bool {
	return f.continuesName(i) && tradeWords[f.plain[i]] && (!f.continuesName(i+1) || f.namesTrade(i+1))
}

// isFirm is true of the word before a company's trade, and of the name after a word such as "üreticisi".
func (f *field) isFirm(i int) bool {
	if !f.split[i].Capital || tradeWords[f.plain[i]] {
		return false
	}
	if f.namesTrade(i + 1) {
		trade := &f.split[i+1]
		return f.capitalsTell || trade.Base < len(trade.Letters)
	}
	return i > 0 && !f.split[i-1].Capital && firmNouns[f.plain[i-1]] && f.gapBefore(i) == " "
}

// isOneWordName leaves out places, and initials, which are more often a regulator's than a company's.
func (f *field) isOneWordName(i int) bool {
	w := &f.split[i]
	written, _, _ := strings.Cut(strings.ReplaceAll(w.Written, "’", "'"), "'")
	return !f.continuesName(i) && !f.continuesName(i+1) && !provinces[f.plain[i]] && written != strings.ToUpper(written)
}

func (f *field) speaksOfCompanies() bool {
	return slices.ContainsFunc(f.plain, func(plain string) bool { return companyStems[stemOf(plain)] })
}

// isAlias is true of a word that is in neither title nor summary. It has no weight, and only keeps two forms of a name from passing for two names.
func (w word) isAlias() bool { return w&(inTitle|inSummary) == 0 }

// appendAliases adds the initials of the title's long names, and the consonants of its subjects' names, which have the mark of a name.
func appendAliases(words []word, title *field) []word {
	const leastInitials = 3
	limit := len(words) + maxAliases
	add := func(alias word) {
		if len(words) < limit && indexOfStem(words, alias) < 0 {
			words = append(words, alias)
		}
	}
	var initials string
	for i, plain := range title.plain[:len(title.split)] {
		if !title.split[i].Capital {
			continue
		}
		initials += string([]rune(plain)[:1])
		if !title.continuesName(i + 1) {
			if len(initials) >= leastInitials {
				add(newWord(initials, 0))
			}
			initials = ""
		}
		if at := indexOfStem(words, newWord(stemOf(plain), 0)); at >= 0 && words[at]&subject != 0 {
			add(newWord(consonantsOf(plain), name))
		}
	}
	return words
}

func indexOfStem(words []word, w word) int {
	return slices.IndexFunc(words, func(seen word) bool { return seen.stem() == w.stem() })
}

// consonantsOf keeps what transcriptions of a foreign name agree on: its first letter and its consonants, undoubled.
func consonantsOf(plain string) string {
	var kept []rune
	for _, letter := range plain {
		if len(kept) == 0 || !strings.ContainsRune("aeiouy", letter) && letter != kept[len(kept)-1] {
			kept = append(kept, letter)
		}
	}
	return "~" + string(kept) // no real word has this stem
}
