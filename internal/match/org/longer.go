package org

import (
	"strings"

	"medya/internal/match/turkish"
)

// The most words that a longer name has after the one being judged. In a headline, capitals do not show where it ends.
const longestName, longestInHeadline, longestRegistered = 7, 2, 12

// continuesName reports whether word i may be of one name with the word before it.
// A conjunction does so only between two lines of business: Sanayi ve Ticaret.
func (j *Judge) continuesName(i int) bool {
	if j.joined(i) && j.isConjunction(i) {
		return j.role(i-1)&lineOfBusiness != 0 && j.role(i+1)&lineOfBusiness != 0 && j.capitalised(i+1)
	}
	return j.joined(i) && j.capitalised(i)
}

// readLongerName reads the capitalised words from i on, whose last says what the whole names.
func (j *Judge) readLongerName(n Name, i int, headline bool) reading {
	if j.isRegisteredName(i, headline) {
		return reading{verdict: isOrganisation}
	}
	v, ofAFirm, wordsLeft := open, true, longestName
	if headline {
		wordsLeft = longestInHeadline
	}
	for k := i; wordsLeft > 0 && j.continuesName(k); k++ {
		if j.isConjunction(k) {
			wordsLeft = max(wordsLeft, 2) // what follows the pair may be the head: Ticaret ve Sanayi Odası
			continue
		}
		wordsLeft--
		// One word of the firm's own may come between: Kestane Doruk Enerji.
		afterOwnWord := k == i+1 && !headline && n.role&(common|givenName) == 0
		mayBeFirm := ofAFirm || afterOwnWord
		switch r := j.role(k); {
		case r&legalForm != 0 && mayBeFirm:
			return reading{verdict: isOrganisation}
		case r&office != 0 && ofAFirm, afterOwnWord && n.role == 0 && j.role(i)&personal == 0 && j.isChiefExecutive(k):
			return reading{verdict: isOrganisation, guess: v != isOrganisation} // any body has a manager
		case r&(otherHead|locality) != 0 && r&lineOfBusiness == 0 && (k == i || !n.plain && !n.foreign):
			return reading{verdict: isOther}
		case r&sector != 0 && mayBeFirm:
			v = isOrganisation
		case r&activity != 0 && mayBeFirm:
			if !headline && !j.continuesName(k+1) && n.role&place == 0 {
				v = isOrganisation
			}
		case r&personal != 0:
			return reading{verdict: v}
		case r&qualifier != 0 && j.isFollowedBy(Place{k, k}, lineOfBusiness|qualifier):
		case r&(rank|country) == 0:
			ofAFirm = false
		}
	}
	return reading{verdict: v}
}

func (j *Judge) isChiefExecutive(i int) bool {
	return j.spells(i, "ceo") || j.spells(i, "genel") && j.joined(i+1) && j.spells(i+1, "muduru")
}

// isRegisteredName reports whether the words from i on lead to a company's legal form: Kestane Demir Çelik San. ve Tic. A.Ş.
func (j *Judge) isRegisteredName(i int, headline bool) bool {
	ownWords, mostOwnWords := 0, 2
	if headline {
		mostOwnWords = 1
	}
	for k := i; k < min(i+longestRegistered, len(j.words)) && k != j.titleWords; k++ {
		r := j.role(k)
		afterAbbreviation := j.role(k-1)&abbreviatedTrade != 0 && strings.TrimSpace(j.gap(k)) == "."
		switch {
		case !j.joined(k) && !afterAbbreviation:
			return false
		case r&conjunction != 0:
			if k == i || j.role(k-1)&(lineOfBusiness|abbreviatedTrade) == 0 {
				return false
			}
			mostOwnWords = ownWords // a new name after it is another company's
		case !j.capitalised(k):
			return false
		case j.isRegisteredForm(k):
			return true
		case r&(lineOfBusiness|abbreviatedTrade|qualifier) != 0:
		case r&(otherHead|locality|office|title|kin) != 0, ownWords == mostOwnWords:
			return false
		default:
			ownWords++
		}
	}
	return false
}

// isRegisteredForm also finds A.Ş., T.A.Ş. and A.O., whose letters are words of their own.
func (j *Judge) isRegisteredForm(i int) bool {
	if j.spells(i, "t") && j.gap(i+1) == "." && i+1 < len(j.words) {
		i++
	}
	if j.spells(i, "a") && i+1 < len(j.words) && i+1 != j.titleWords && strings.TrimSpace(j.gap(i+1)) == "." {
		return j.words[i+1].Stem() == "Ş" || j.words[i+1].Stem() == "O"
	}
	// Without its Turkish letter AŞ would be the word as.
	return j.words[i].Stem() == "AŞ" || j.role(i)&registeredForm != 0
}

// isFirmsName reports whether word i, which stands before the name being judged, is itself a firm's: Dutsan Kestane.
func (j *Judge) isFirmsName(n Name, i int) bool {
	const shortestCoined = 6 // shorter ones are mostly given names
	spelt := turkish.Plain(j.words[i].Written)
	if j.role(i) == lookedUp && len(spelt) >= shortestCoined && (endsInAny(spelt, firmEndings) || endsInAny(spelt, coinedEndings)) {
		return true
	}
	if n.role&personal == 0 && j.joined(i) && j.role(i-1)&descriptor != 0 { // a grower is an üretici too
		return true
	}
	key := turkish.KeyOf(j.words[i].Written)
	for k := range j.words {
		if j.words[k].Capital && j.isFollowedBy(Place{k, k}, legalForm) && turkish.KeyOf(j.words[k].Written) == key {
			return true
		}
	}
	return false
}
