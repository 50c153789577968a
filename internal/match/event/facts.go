package event

// facts is a set of the kinds of word by which the parts of a series differ.
type facts uint16

const (
	aPlace facts = 1 << iota
	aDate
	aSign
	aNumber
	aFigure
	aMonth
	aTitleMonth
	aFirm
	aTitleFirm
	// aSubject is a word for what the title is about.
	aSubject
	// aParty is a subject that is written as a name: who acts, or to whom it happens.
	aParty
	// The item's own summary has aMainSubject and aMainParty too. Others are often a nickname or an aside.
	aMainSubject
	aMainParty
)

// factsByMarks spares the comparison of two items the branches of factsOf.
var factsByMarks = func() (table [1 << stemShift]facts) {
	for marks := range table {
		table[marks] = factsOf(word(marks))
	}
	return table
}()

func (w word) facts() facts { return factsByMarks[w&(1<<stemShift-1)] }

func factsOf(w word) (found facts) {
	has := func(marks word) bool { return w&marks == marks }
	if has(place) {
		found, w = aPlace, w&^subject
	}
	for kind, is := range map[facts]bool{
		aDate:        w.kind() == date && has(inTitle),
		aSign:        w.kind() == sign && has(inTitle),
		aNumber:      w.kind() == number || w.kind() == longNumber || w.kind() == figure,
		aFigure:      w.kind() == figure,
		aMonth:       w.kind() == month,
		aTitleMonth:  w.kind() == month && has(inTitle),
		aFirm:        w.kind() == firm && !has(place),
		aTitleFirm:   w.kind() == firm && !has(place) && has(inTitle),
		aSubject:     has(subject),
		aParty:       has(subject | name),
		aMainSubject: has(subject | inSummary),
		aMainParty:   has(subject | name | inSummary),
	} {
		if is {
			found |= kind
		}
	}
	return found
}
