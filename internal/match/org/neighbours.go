package org

import (
	"strings"
	"unicode"

	"medya/internal/match/turkish"
)

// read judges a place by its own spelling and the words around it.
func (j *Judge) read(n Name, p Place) reading {
	if j.words[p.Last].Hashtag {
		return j.readHashtag(n, p)
	}
	if n.acronym && j.words[p.Last].InCapitals() && (n.unusual || !j.inHeadlineCase(p)) {
		n.plain = true
	}
	if !j.isSpeltAsName(n, p) {
		return reading{verdict: isOther}
	}
	headline := j.inHeadlineCase(p)
	before, after := j.readBefore(n, p, headline), j.readAfter(n, p, headline)
	switch {
	case before.guess && after.verdict == isOrganisation && !after.guess: // the second word of a company's name
		return after
	case after.guess && after.verdict != isPerson && after.verdict != isOrganisation && before.points >= decisive: // perakende devi Kestane Doruk
		after = reading{}
	case before.verdict == isOther, before.verdict == isPerson && !j.isFollowedBy(p, legalForm):
		return before
	case after.verdict != open:
		return after
	}
	return reading{points: n.points() + j.spellingPoints(n, p, headline) + before.points + after.points + j.listPoints(p)}
}

func (j *Judge) readHashtag(n Name, p Place) reading {
	w := &j.words[p.Last]
	if n.plain || w.Base <= n.letters {
		return reading{points: n.points() - slight}
	}
	if roleOf(w.Letters[n.letters:w.Base])&(legalForm|sector) != 0 {
		return reading{verdict: isOrganisation}
	}
	return reading{points: n.points() - fair}
}

func (j *Judge) isFollowedBy(p Place, r role) bool {
	return j.joined(p.Last+1) && j.role(p.Last+1)&r != 0
}

// isSpeltAsName asks for a capital, and for an apostrophe before any suffix, unless the name is beyond doubt.
func (j *Judge) isSpeltAsName(n Name, p Place) bool {
	w := &j.words[p.Last]
	if !j.words[p.First].Capital && !unicode.IsDigit(w.Letters[w.Base-1]) {
		// Some brands write themselves in lower case.
		return j.hasSuffix(p.Last) || j.startsSentence(p.First) || j.isFollowedBy(p, belongings|office) || j.gap(p.Last+1) == "." && !j.startsSentence(p.Last+1)
	}
	if w.Base <= n.letters || n.phrase {
		return w.Base >= n.letters || !j.hasSuffix(p.Last) || n.plain // Post'a is not Posta
	}
	suffix := turkish.Plain(string(w.Letters[n.letters:w.Base]))
	switch suffix {
	case "i", "u", "si", "su": // a possessive ends another name: Belediye Meclisi
		return n.plain && !j.hasSuffix(p.Last) && (!j.joined(p.First) || !j.capitalised(p.First-1))
	}
	return n.plain || n.unusual || n.role&club != 0 && strings.HasPrefix(suffix, "l")
}

// spellingPoints is for what the name's own capital and suffix prove.
func (j *Judge) spellingPoints(n Name, p Place, headline bool) int {
	switch {
	case j.isLocative(p.Last):
		return n.locativePoints()
	case j.hasSuffix(p.Last), !headline && !j.needsCapital(p.First):
		return 0
	case !headline && strings.ContainsAny(j.gap(p.Last+1), ",’'"): // a comma marks the subject
		return 0
	case j.joined(p.Last+1) && j.isAcronym(p.Last+1), n.role&club != 0, !j.capitalised(p.First):
		return 0
	case n.role&common != 0, j.hasInLowerCase(p.Last):
		return j.commonWordPoints(n, p)
	case n.role == 0 && j.isAcronym(p.Last):
		return 0
	case n.unusual && !n.foreign:
		return -fair
	}
	return -slight
}

// commonWordPoints is for an everyday word at a place where it would have its capital anyway.
func (j *Judge) commonWordPoints(n Name, p Place) int {
	next := p.Last + 1
	switch {
	case j.isAcronym(p.Last):
		return -slight
	case n.role&adjective != 0, j.joined(next) && !j.capitalised(next) && j.endsCompound(next):
		// More than the item's subject can make up for: "Şeker ihracatı arttı" is business news too.
		return -strong - slight
	case n.role&personal != 0, j.isFollowedBy(p, country|conjunction):
		return -fair
	}
	return -strong
}

func (j *Judge) readBefore(n Name, p Place, headline bool) reading {
	i := p.First - 1
	if n.plain || p.First == 0 || p.First == j.titleWords {
		return reading{}
	}
	r, gap := j.role(i), j.gap(p.First)
	switch {
	case strings.TrimSpace(gap) == "." && (r&abbreviatedTitle != 0 || j.words[i].Base == 1 && j.capitalised(i) && !j.startsSentence(i+2) && j.gap(i) == " "):
		return reading{verdict: isPerson}
	case gap == "-" && n.role&common != 0 && j.role(i)&common != 0:
		return reading{verdict: isOther}
	case !j.joined(p.First):
		return reading{}
	case r&descriptor != 0:
		return reading{points: decisive}
	case r&givenName != 0 && j.capitalised(i) && (r&common == 0 || !headline):
		return reading{verdict: isPerson, guess: r&(place|common) != 0 && n.role&personal == 0 || j.isRegisteredName(p.Last+1, headline)}
	case r&(title|abbreviatedTitle) != 0:
		return j.afterTitle(n, p)
	case r&speaking != 0:
		return reading{points: -fair}
	case headline || !j.capitalised(i) || r&(particle|country) != 0 || j.isAcronym(i):
		return reading{}
	}
	return j.afterCapital(n, p)
}

// afterCapital weighs a capitalised word before the name: a given name that no list has, or the first word of a longer name.
func (j *Judge) afterCapital(n Name, p Place) reading {
	i := p.First - 1
	switch r := j.role(i); {
	case j.isFirmsName(n, i):
		return reading{points: fair}
	case j.needsCapital(i) && r&(surname|adjective) == 0 && r&n.role&noun == 0:
		return reading{points: -slight}
	case r&common != 0 && r&surname == 0 && !n.unusual:
		// Two everyday words are a name of their own: Yeni Kestane Partisi.
		return reading{verdict: isOther, guess: r&adjective == 0 && n.role&common == 0 || j.isRegisteredName(p.Last+1, false)}
	case r&region != 0 && !j.isLocative(p.Last):
		return reading{points: -slight}
	case n.role&personal != 0:
		return reading{verdict: isPerson, guess: true}
	case n.role&common != 0:
		return reading{points: -decisive}
	}
	return reading{points: -strong}
}

// afterTitle allows for a title that is the sentence's subject: Bakan Kestanelux'u ziyaret etti.
func (j *Judge) afterTitle(n Name, p Place) reading {
	if n.role&club != 0 || n.unusual && !j.capitalised(p.First-1) {
		return reading{points: -slight}
	}
	return reading{verdict: isPerson}
}

func (j *Judge) readAfter(n Name, p Place, headline bool) reading {
	i := p.Last + 1
	if j.startsSentence(i) {
		return reading{}
	}
	if !j.joined(i) {
		return j.readPunctuation(n, p)
	}
	if j.capitalised(i) {
		if longer := j.readLongerName(n, i, headline); longer.verdict != open {
			return longer
		}
	}
	switch r := j.role(i); {
	case n.plain:
		return reading{}
	case r&kin != 0:
		return reading{verdict: isPerson}
	case r&(locality|timeOfDay) != 0 && !n.foreign:
		return reading{verdict: isOther}
	case r&(belongings|legalForm|office) != 0 && (n.role&common == 0 || !j.needsCapital(p.First)):
		return reading{points: decisive}
	case r&(belongings|legalForm|office) != 0:
		return reading{points: strong}
	case !j.capitalised(i):
		return reading{}
	case r&product != 0 && n.role&place == 0 && (!headline || n.role&common == 0):
		return reading{points: decisive}
	}
	guessed := j.beforeCapital(n, i, headline)
	guessed.guess = true
	return guessed
}

// beforeCapital weighs a capitalised word that says nothing of firms: a surname, a product, or the sentence's next part.
func (j *Judge) beforeCapital(n Name, i int, headline bool) reading {
	r, stem := j.role(i), turkish.Plain(j.words[i].Stem())
	isSurname := r&personal != 0 && (r&common == 0 || !headline) || endsInAny(stem, surnameEndings)
	switch {
	case n.role&^noun == 0 && !headline && !isSurname && j.isFollowedBy(Place{i, i}, belongings) && !j.capitalised(i+1):
		return reading{points: slight} // Kestane Doruk hisseleri
	case isSurname && n.unusual:
		return reading{points: -fair}
	case isSurname:
		return reading{verdict: isPerson}
	case r&country != 0:
		return reading{points: slight}
	case j.isAcronym(i):
		return reading{points: fair}
	case !n.foreign && j.startsSentence(i-1) && strings.HasPrefix(j.gap(i+1), ":"): // a speaker's two names
		return reading{verdict: isPerson}
	case headline, r&calendar != 0:
		return reading{}
	case n.role&club != 0:
		return reading{}
	case n.foreign, r&place != 0 && n.role&(common|personal) == 0:
		return reading{points: -slight}
	case n.unusual:
		return reading{points: -fair}
	case n.role&givenName != 0:
		return reading{verdict: isPerson}
	case j.isAcronym(i - 1):
		return reading{}
	case n.role == 0 && looksForeign(stem): // a product
		return reading{points: -slight}
	}
	return reading{verdict: isOther}
}

// readPunctuation finds a person by an age in brackets, or by being quoted.
func (j *Judge) readPunctuation(n Name, p Place) reading {
	i := p.Last + 1
	gap := strings.TrimSpace(j.gap(i))
	switch {
	case n.plain || j.hasSuffix(p.Last):
	case gap == "(" && j.words[i].Base <= 2 && unicode.IsDigit(j.words[i].Letters[0]):
		return reading{verdict: isPerson}
	case gap == "." && j.role(i)&sector != 0: // .com
		return reading{verdict: isOrganisation}
	case strings.HasPrefix(gap, ":"):
		return reading{points: -slight}
	case strings.HasPrefix(gap, ","):
		for _, last := j.sentence(p); i <= last; i++ {
			if j.role(i)&said != 0 {
				return reading{points: -strong}
			}
		}
	}
	return reading{}
}

// listPoints looks at the names listed beside a place, which are mostly of its kind: KUF, Kestane ve Dut Bankası.
func (j *Judge) listPoints(p Place) int {
	points := 0
	for _, i := range []int{j.listedBefore(p), j.listedAfter(p)} {
		if i < 0 || !j.words[i].Capital {
			continue
		}
		twoWords := j.joined(i+1) && j.capitalised(i+1)
		r := j.role(i)
		if r&(legalForm|sector) != 0 || twoWords && j.role(i+1)&(legalForm|sector) != 0 || r&country == 0 && !twoWords && j.isAcronym(i) {
			return fair
		}
		if r&personal != 0 && r&(common|place) == 0 {
			points = -slight
		}
	}
	return points
}

func (j *Judge) isConjunction(i int) bool {
	return j.role(i)&conjunction != 0 && j.gap(i) == " " && j.gap(i+1) == " "
}

// listedBefore is the last word of the list's previous member, or -1.
func (j *Judge) listedBefore(p Place) int {
	switch {
	case j.gap(p.First) == ", ":
		return p.First - 1
	case p.First > 0 && j.isConjunction(p.First-1):
		return p.First - 2
	}
	return -1
}

// listedAfter is the first word of the list's next member, or -1. A comma after a sentence's first word marks the subject.
func (j *Judge) listedAfter(p Place) int {
	switch {
	case j.gap(p.Last+1) == ", " && !j.startsSentence(p.First):
		return p.Last + 1
	case j.joined(p.Last+1) && j.isConjunction(p.Last+1):
		return p.Last + 2
	}
	return -1
}
