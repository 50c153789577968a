package event

// Terms of the log odds. They were not fitted, but chosen with both labelled days and testdata/lookalikes.tsv in view.
const (
	// Each applies when both items have a fact of the kind, and they share none.
	otherPlace, otherDate, otherSign, otherSubject = 6.0, 6.0, 20.0, 6.0
	// otherFigures is small, as two reports may pick different figures from one release.
	otherFigures = 1.0
	// sameDetail applies to a rare, long number in both, or to a name in two spellings. The cosine undervalues the one and misses the other.
	sameDetail = 1.0
	// sameParticulars applies to an emotive title and another, if the summaries agree on who, where and how many.
	sameParticulars = 3.0
)

const (
	// Titles tell of one action from sameAction in common, or from wholeAction if no summary bears a subject out.
	// Below otherAction they say different things, or one says nothing.
	sameAction, wholeAction, otherAction = 0.7, 0.9, 0.3
	// Items that share sameCast names of their titles have the same subject, and one only says more of it.
	sameCast = 3
	// A rare word is in at most one event for every itemsPerRareWord items.
	itemsPerRareWord = 400
	// The particulars agree from this cosine of the names, and with so many rare names beside a number, or beside none.
	sameNames, namesWithNumber, namesWithoutNumber = 0.7, 2, 4
)

// contrast gathers the facts of two items: those that only one has, and those that they share.
type contrast struct {
	onlyHere, onlyThere, inBoth facts
	// cast counts the shared names that a title is about, and respelt the subjects that are shared only through an alias.
	cast, respelt int
	// These count shared words. Places are among the rareNames, however common.
	numbers, rareNumbers, rareNames int
}

// share takes in a word that both items have.
func (c *contrast) share(here, there word, isRare bool) {
	if here.isAlias() || there.isAlias() {
		if here&there&name != 0 || (here|there)&subject != 0 {
			c.respelt++
		}
		return
	}
	if here&there&subject != 0 {
		c.respelt-- // one spelling has one alias too
	}
	// A release names the month before for comparison, and one item's figure may be the other's decimals.
	const sharedOnlyAsSuch = aTitleMonth | aFigure
	a, b := here.facts(), there.facts()
	c.onlyHere |= a &^ b & sharedOnlyAsSuch
	c.onlyThere |= b &^ a & sharedOnlyAsSuch
	c.inBoth |= (a|b)&^sharedOnlyAsSuch | a&b
	if (here|there)&(subject|name) == subject|name {
		c.cast++
	}
	switch {
	case a&aNumber != 0:
		c.numbers++
		if isRare && here.kind() == longNumber {
			c.rareNumbers++
		}
	case (a|b)&aPlace != 0, (here|there)&name != 0 && isRare:
		c.rareNames++
	}
}

// eachHasItsOwn reports whether each item has a fact of one of the kinds that the other lacks.
func (c *contrast) eachHasItsOwn(kinds facts) bool { return c.onlyHere&c.onlyThere&kinds != 0 }

// differs reports whether each item has a fact of one of the kinds, and they share none of that kind.
func (c *contrast) differs(kinds facts) bool { return c.eachHasItsOwn(kinds &^ c.inBoth) }

// logOdds is what the facts add to those of one occurrence. action is how much of each title, subjects and names aside, the other item has.
// emotive says that one title tells nothing, and that the two items name much the same.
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
	if !c.haveSameFigures() && (c.haveOtherFirms() || c.haveOtherSubjects(action)) {
		penalty += otherSubject
	}
	if c.differs(aFigure) {
		penalty += otherFigures
	}
	switch {
	case penalty > 0:
		return -penalty
	case emotive && action < otherAction && c.haveSameParticulars():
		return sameParticulars
	case c.rareNumbers > 0 || c.respelt > 0:
		return sameDetail
	}
	return 0
}

// haveSameFigures finds one investment or deal that is told of a company and of its parent.
func (c *contrast) haveSameFigures() bool {
	return c.inBoth&aFigure != 0 && c.numbers > 1 && !c.eachHasItsOwn(aNumber)
}

// haveOtherFirms finds news of two companies, however it is worded, and whichever court or regulator both items name.
func (c *contrast) haveOtherFirms() bool {
	if c.inBoth&aFirm != 0 { // in a title it may be one buyer of two companies; in the summaries alone it is their parent
		return c.eachHasItsOwn(aTitleFirm & c.inBoth)
	}
	opposes := func(one, other facts) bool { return one&aFirm != 0 && other&(aFirm|aMainParty) != 0 }
	return c.respelt <= 0 && (opposes(c.onlyHere, c.onlyThere) || opposes(c.onlyThere, c.onlyHere))
}

// haveOtherSubjects finds one statistic of two things, and one action in the same words at two people or countries.
func (c *contrast) haveOtherSubjects(action float64) bool {
	switch {
	case !c.eachHasItsOwn(aSubject), c.respelt > 0:
		return false
	case c.differs(aFigure) && c.eachHasItsOwn(aMainSubject):
		return true
	case c.inBoth&aFigure != 0 && !c.eachHasItsOwn(aParty): // one figure, with two words for what it measures
		return false
	case c.cast >= sameCast:
		return false
	case !c.eachHasItsOwn(aMainSubject):
		return action >= wholeAction
	}
	return action >= sameAction
}

// haveSameParticulars asks for a number or a place, as a person's name and office are in all the news of that person.
func (c *contrast) haveSameParticulars() bool {
	return c.numbers > 0 && c.rareNames >= namesWithNumber || c.inBoth&aPlace != 0 && c.rareNames >= namesWithoutNumber
}
