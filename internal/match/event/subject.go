package event

import (
	"slices"
	"strings"
)

// subjectMarks returns a function that marks the words for what a title is about. In company news, a name of one word is taken for a company's.
func subjectMarks(title, summary *field) func(i int) word {
	speaker, measured := title.speakerWords(), title.measuredWords()
	statistic := summary.statisticStems()
	ofCompanies := title.speaksOfCompanies() || summary.speaksOfCompanies()
	return func(i int) word {
		switch plain := title.plain[i]; {
		case i < speaker, len(plain) == 1, isNumber(plain), monthForms[plain] != "", genericStems[stemOf(plain)], title.namesTrade(i):
			return 0
		case isParty(title, summary, i):
			if ofCompanies && title.isOneWordName(i) && title.classify(i).kind() != sign {
				return subject | firm
			}
			return subject
		case i < measured, slices.Contains(statistic, stemOf(plain)):
			return subject
		}
		return 0
	}
}

// speakerWords counts the names before a colon. One report of a statement names who made it, and another what it is about.
func (f *field) speakerWords() int {
	colon := strings.Index(f.text, ": ")
	for i, w := range f.split {
		if w.Start > colon {
			return i
		}
		if !w.Capital || w.Base < len(w.Letters) || !f.capitalsTell {
			break
		}
	}
	return 0
}

// measuredWords counts the words before the first figure or month, which is where a statistic says what it measures.
func (f *field) measuredWords() int {
	for i := range f.split {
		if f.isFigure(i) || f.isMonth(i) {
			return i
		}
	}
	return 0
}

// isParty reports whether a word of the title is a name. Where it would have its capital anyway, the summary tells.
func isParty(title, summary *field, i int) bool {
	w := &title.split[i]
	if !w.Capital {
		return false
	}
	if w.Base < len(w.Letters) || title.capitalsTell && !title.opensSentence(i) {
		return true
	}
	if title.isFirm(i) {
		return true
	}
	if !summary.capitalsTell || summary.text == title.text {
		return false
	}
	named := false
	for k := range summary.split {
		if summary.plain[k] == title.plain[i] {
			if !summary.split[k].Capital {
				return false
			}
			named = named || !summary.opensSentence(k) || title.capitalsTell && i == 0 && i >= title.measuredWords()
		}
	}
	return named
}

// statisticStems lists the words before a summary's month or percentage, if it has both. They say what is measured where the title has no figure.
func (f *field) statisticStems() (stems []string) {
	var hasMonth, hasPercentage bool
	for i := range f.split {
		hasMonth, hasPercentage = hasMonth || f.isMonth(i), hasPercentage || f.isPercentage(i)
	}
	if hasMonth && hasPercentage {
		for _, plain := range f.plain[:f.measuredWords()] {
			stems = append(stems, stemOf(plain))
		}
	}
	return stems
}
