package event

// facts is a set of the kinds of word by which the parts of a series differ.
type facts uint16

const (
	aPlace facts = 1 << iota
	aDate
	aSign
	aFigure
	aMonth
	aTitleMonth
	// aSubject is a word for what the title is about.
	aSubject
	// aParty is a subject that is written as a name: who acts, or to whom it happens.
	aParty
	// aMainSubject is one that the item's own summary has too. Others are often a nickname or an aside.
	aMainSubject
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
	for kind, is := range map[facts]bool{
		aPlace:       has(place),
		aDate:        has(date|inTitle) && !has(month),
		aSign:        has(sign | inTitle),
		aFigure:      has(figure) && !has(month),
		aMonth:       has(month),
		aTitleMonth:  has(month | inTitle),
		aSubject:     has(subject) && !has(place),
		aMainSubject: has(subject|inSummary) && !has(place),
		aParty:       has(subject|name) && !has(place),
	} {
		if is {
			found |= kind
		}
	}
	return found
}

// These were not fitted, but chosen on one labelled day and on unlabelled news.
const (
	// Each applies when both items have a fact of the kind, and they share none.
	otherPlace, otherDate, otherSign = 6.0, 6.0, 20.0
	// otherSubject applies when the titles have sameAction of their action in common, each about a subject that the other item lacks.
	// It takes likeAction if they share no subject or their figures differ, and wholeAction if a summary does not bear its title's subject out.
	otherSubject, likeAction, sameAction, wholeAction = 6.0, 0.5, 0.7, 0.9
	// Items that share sameCast names of their titles have the same subject, and one only says more of it.
	sameCast = 3

	// sameParticulars applies to an emotive title and another, if the summaries share so many rare words, and names or figures among them.
	sameParticulars, leastRareWords, leastRareNames = 3.0, 3, 2
	// A rare word is in at most one event for every itemsPerRareWord items.
	itemsPerRareWord = 400
	// Titles that have less than otherAction in common say different things, or one of them says nothing.
	otherAction = 0.3
)

// contrast gathers the facts of two items: those that only one has, and those that they share.
type contrast struct {
	onlyHere, onlyThere, inBoth facts
	// cast counts the shared names that a title is about.
	cast int
	// rareWords counts those that both summaries have, and rareNames the names and figures among them.
	rareWords, rareNames int
}

// share takes in a word that both items have.
func (c *contrast) share(here, there word, isRare bool) {
	a, b := here.facts(), there.facts()
	// A release names the month before for comparison, so a title's month is only shared with another title.
	c.onlyHere |= a &^ b & aTitleMonth
	c.onlyThere |= b &^ a & aTitleMonth
	c.inBoth |= (a|b)&^aTitleMonth | a&b
	if (here|there)&(subject|name) == subject|name {
		c.cast++
	}
	if isRare && here&there&inSummary != 0 {
		c.rareWords++
		if (here|there)&(name|figure|place) != 0 {
			c.rareNames++
		}
	}
}

// differs reports whether each item has a fact of one of the kinds, and they share none of that kind.
func (c *contrast) differs(kinds facts) bool { return c.onlyHere&c.onlyThere&^c.inBoth&kinds != 0 }

// logOdds is what the facts add to those of one occurrence. action is how much of each title, subjects and names aside, the other item has.
func (c *contrast) logOdds(action float64, emotive bool) float64 {
	penalty := 0.0
	if c.differs(aSign) {
		penalty += otherSign
	}
	if c.differs(aPlace) {
		penalty += otherPlace
	}
	if c.differs(aDate|aTitleMonth) || c.differs(aMonth) && c.differs(aFigure) {
		penalty += otherDate
	}
	if c.haveOtherSubjects(action) {
		penalty += otherSubject
	}
	if penalty == 0 && emotive && action < otherAction && c.rareWords >= leastRareWords && c.rareNames >= leastRareNames && !c.differs(aFigure) {
		return sameParticulars
	}
	return -penalty
}

// haveOtherSubjects finds one action at two companies or people, and one statistic of two things.
// Sharing a name does not rule that out, as one court or regulator deals with many.
func (c *contrast) haveOtherSubjects(action float64) bool {
	eachHasItsOwn := c.onlyHere & c.onlyThere
	switch {
	case eachHasItsOwn&aSubject == 0:
		return false
	case c.differs(aFigure):
		return action >= likeAction
	case c.cast >= sameCast, eachHasItsOwn&aParty == 0 && c.inBoth&aFigure != 0: // one figure, with two words for what it measures
		return false
	case eachHasItsOwn&aMainSubject == 0:
		return action >= wholeAction
	case c.differs(aSubject):
		return action >= likeAction
	}
	return action >= sameAction
}
