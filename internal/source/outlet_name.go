package source

import (
	"regexp"
	"slices"
	"strings"

	"medya/internal/model"
	"medya/internal/model/address"
)

// OutletName is what a feed, or with no FeedID an aggregator or a home page, calls an outlet. A feed's may be empty.
type OutletName struct {
	FeedID  uint64 `json:"-"`
	Domain  string `json:"domain"`
	Name    string `json:"name,omitempty"`
	Guess   uint8  `json:"guess,omitempty"`
	Version int64  `json:"-"`
}

// The values of Guess for a name that was not given. They are stored.
const (
	LikeDomain = 1
	FromTitle  = 2
)

const longestName = 4 // words

var (
	titleSeparator = regexp.MustCompile(`\s[-–—/>]+\s|\s*[|»«•·:,]+\s*`)
	// fillers say what a feed or a page is, and not whose.
	fillers = strings.Fields(`rss atom xml feed beslemesi besleme akisi akis servisi yayini anasayfa ana sayfa home son dakika sondakika guncel en tum ve
		haberleri haberler haberlerin sitesi manset mansetler gundem spor ekonomi dunya yasam siyaset magazin saglik genel yerel yazarlar asayis egitim`)
)

// NameIn takes an outlet's name from a title such as "Ege Postası - Son Dakika İzmir Haberleri". It has none if all words are fillers.
func NameIn(title, outlet string) OutletName {
	label, _, _ := strings.Cut(address.HostOfOutlet(outlet), ".")
	if label = model.BareName(label); strings.Contains(outlet, "/") { // the domain is only the platform's
		label = ""
	}
	named := OutletName{Domain: outlet}
	for _, part := range titleSeparator.Split(title, -1) {
		all := strings.Fields(part)
		first, end := wordsOfLabel(all, label)
		kept := withoutFillers(all, first, end)
		name := strings.Join(kept, " ")
		bare := model.BareName(name)
		switch {
		case bare == "" || strings.Contains(strings.ToLower(name), address.HostOfOutlet(outlet)):
		case len(kept) > longestName && end > 0:
			return OutletName{Domain: outlet, Name: strings.Join(all[first:end], " "), Guess: LikeDomain}
		case end > 0:
			return OutletName{Domain: outlet, Name: name, Guess: LikeDomain}
		case len(kept) > longestName || len(name) > 80:
		case 2*len(bare) >= len(label) && strings.Contains(label, bare) && len(kept) == len(all) && named.Guess != LikeDomain:
			named.Name, named.Guess = name, LikeDomain
		case named.Name == "" && !strings.HasSuffix(model.BareName(part), "haberleri"): // "İzmir Haberleri" is a slogan
			named.Name, named.Guess = name, FromTitle
		}
	}
	return named
}

// wordsOfLabel finds the words that spell a domain's first label. end is 0 if none do.
func wordsOfLabel(all []string, label string) (first, end int) {
	for first := range all {
		for end, spelt := first, ""; end < len(all) && strings.HasPrefix(label, spelt); {
			spelt, end = spelt+model.BareName(all[end]), end+1
			if spelt == label && label != "" {
				return first, end
			}
		}
	}
	return 0, 0
}

// withoutFillers trims them from both ends, but not from the words between first and end.
func withoutFillers(all []string, first, end int) []string {
	isFiller := func(i int) bool { return (i < first || i >= end) && slices.Contains(fillers, model.BareName(all[i])) }
	from, to := 0, len(all)
	for from < to && isFiller(to-1) {
		to--
	}
	for from < to && isFiller(from) && (end > 0 || slices.Contains([]string{"rss", "atom"}, model.BareName(all[from]))) {
		from++
	}
	return all[from:to]
}
