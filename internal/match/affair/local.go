package affair

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"medya/internal/match/event"
	"medya/internal/match/story"
	"medya/internal/model"
	"medya/internal/model/address"
)

// Report is one of a customer's own articles, with what is known of its outlet.
type Report struct {
	Article
	Kind, Province string
}

func (r Report) isWide() bool { return r.Kind == model.National || r.Kind == model.Agency }

// Trouble is a story that looks bad, and that the papers of one province have while no national outlet does.
type Trouble struct {
	Province string
	// Reports has the oldest first.
	Reports []Report
}

const (
	// FewestPapers make a Trouble. fewestWordings of them must have words of their own.
	FewestPapers, fewestWordings = 3, 2
	// A Trouble's reports are within troubleReach of one that has a concern, and share its event or kinTerms of its terms.
	troubleReach, kinTerms = 24 * time.Hour, 3
	// mostWeighed bounds the work for one province.
	mostWeighed = 200
)

// reading is a report as it is compared.
type reading struct {
	Report
	// terms says of each whether it is a name. The customer's and the province's are left out, since all have those.
	terms map[uint32]bool
	// wording is shared by the reprints of one text, whatever headline a desk has put over it.
	wording uint64
}

func read(r Report) reading {
	const telling = 10
	one := reading{Report: r, terms: map[uint32]bool{}, wording: r.Story}
	for _, term := range event.Terms(r.Title, r.Summary) {
		one.terms[term.Stem] = term.IsName
	}
	for _, term := range event.Terms(strings.Join(r.Words, ", "), r.Province) {
		delete(one.terms, term.Stem)
	}
	if _, summary := story.Undecorated(r.Title, r.Summary); len(strings.Fields(summary)) >= telling {
		one.wording = address.Hash(strings.Fields(summary)[:telling]...)
	}
	return one
}

// isKin does not rely on events alone, because papers that write for themselves often end up in several.
func (r reading) isKin(other reading) bool {
	shared := 0
	for stem, isName := range r.terms {
		if _, isShared := other.terms[stem]; isShared && isName {
			shared += 2
		} else if isShared {
			shared++
		}
	}
	return r.At.Sub(other.At).Abs() < troubleReach && (r.Event == other.Event || shared >= kinTerms)
}

// LocalTroubles takes a customer's latest reports, the oldest first.
// An agency's report is no local story, whether we read the agency or only see its reprints: those have one wording, or come from all over.
func LocalTroubles(reports []Report) (troubles []Trouble) {
	all, ofProvince := make([]reading, len(reports)), map[string][]reading{}
	provinceOf, isWire, latestNational := map[uint64]string{}, map[uint64]bool{}, map[uint64]time.Time{}
	for i, r := range reports {
		all[i] = read(r)
		for _, text := range []uint64{all[i].wording, r.Story} {
			provinceOf[text] = cmp.Or(provinceOf[text], r.Province)
			isWire[text] = isWire[text] || r.isWide() || r.Province != "" && r.Province != provinceOf[text]
		}
		if r.isWide() {
			latestNational[r.Event] = r.At
		}
	}
	for _, r := range all {
		if r.Province != "" && r.Kind != model.Trade && !r.isWide() {
			ofProvince[r.Province] = append(ofProvince[r.Province], r)
		}
	}
	isOut := func(r reading) bool { return isWire[r.wording] || isWire[r.Story] }
	for _, province := range slices.Sorted(maps.Keys(ofProvince)) {
		local := ofProvince[province]
		for _, kin := range kinOfConcerns(local[max(len(local)-mostWeighed, 0):]) {
			own := slices.DeleteFunc(slices.Clone(kin), isOut)
			if isTrouble(own) && !hasGoneNational(kin, latestNational) {
				trouble := Trouble{Province: province}
				for _, r := range own {
					trouble.Reports = append(trouble.Reports, r.Report)
				}
				troubles = append(troubles, trouble)
			}
		}
	}
	return troubles
}

// kinOfConcerns gives each report that has a concern with its kin and theirs, unless it is among an earlier one's.
func kinOfConcerns(local []reading) (families [][]reading) {
	isTaken := make([]bool, len(local))
	for first := range local {
		if isTaken[first] || !local[first].HasConcern {
			continue
		}
		places := []int{first}
		isTaken[first] = true
		for range 2 {
			for _, known := range places {
				for i, other := range local {
					if !isTaken[i] && local[known].isKin(other) {
						places, isTaken[i] = append(places, i), true
					}
				}
			}
		}
		var family []reading
		for _, i := range slices.Sorted(slices.Values(places)) {
			family = append(family, local[i])
		}
		families = append(families, family)
	}
	return families
}

func isTrouble(own []reading) bool {
	papers, wordings, stories, hasConcern := map[string]bool{}, map[uint64]bool{}, map[uint64]bool{}, false
	for _, r := range own {
		papers[r.Outlet], wordings[r.wording], stories[r.Story], hasConcern = true, true, true, hasConcern || r.HasConcern
	}
	return hasConcern && len(papers) >= FewestPapers && min(len(wordings), len(stories)) >= fewestWordings
}

// hasGoneNational holds once a national outlet has joined one of the events, or if it was there before in most of them.
func hasGoneNational(kin []reading, latestNational map[uint64]time.Time) bool {
	withNational := 0
	for _, r := range kin {
		if at, has := latestNational[r.Event]; has && !at.Before(kin[0].At) {
			return true
		} else if has {
			withNational++
		}
	}
	return 2*withNational > len(kin)
}

// IsRoutine reports whether an event in which nothing looks bad is wide only because it is reprinted.
func IsRoutine(outlets, stories int, hasConcern bool) bool {
	return !hasConcern && 2*stories <= outlets
}
