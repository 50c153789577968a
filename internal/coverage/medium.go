package coverage

import (
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/words"
)

// The media. All that feeds bring is Online.
const (
	Online = "online"
	Print  = "print"
	TV     = "tv"
	Radio  = "radio"
)

// Media lists them, and MediumNames has what people read.
var (
	Media       = []string{Online, Print, TV, Radio}
	MediumNames = map[string]words.Text{Online: "Online", Print: "Print", TV: "Television", Radio: "Radio"}
)

// Clipping is what an upload says of an article beyond what feeds do.
type Clipping struct {
	Medium   string  `json:"medium" enum:"online,print,tv,radio"`
	Imported bool    `json:"imported,omitempty" doc:"Set if it came from a spreadsheet."`
	Place    string  `json:"place,omitempty" doc:"Its page, or its duration."`
	Audience uint64  `json:"audience,omitempty" doc:"Its reach, as the spreadsheet gave it."`
	Value    float64 `json:"value,omitempty" doc:"Its advertising value in lira, as the spreadsheet gave it."`
}

// Whereabouts names a medium other than online, with the page or the duration.
func (c Clipping) Whereabouts(l words.Language) string {
	switch {
	case c.Medium == Online || c.Medium == "":
		return ""
	case c.Place == "":
		return l.Say(MediumNames[c.Medium])
	case c.Medium == Print && c.Place[0] >= '0' && c.Place[0] <= '9':
		return l.Say(MediumNames[c.Medium]) + ", " + l.Say("p. %s", c.Place)
	}
	return l.Say(MediumNames[c.Medium]) + ", " + c.Place
}

// mediumWords are in the order in which they decide, so that "internet gazetesi" is online.
var mediumWords = []struct {
	medium string
	words  []string
}{
	{Online, strings.Fields("online internet web dijital digital cevrimici website site sitesi portal portali blog")},
	{Radio, strings.Fields("radio radyo")},
	{TV, strings.Fields("tv television televizyon gorsel")},
	{Print, strings.Fields("print basin basili yazili gazete dergi press newspaper magazine")},
}

// ParseMedium reads one of the Media as people write it in Turkish or English. It may be empty.
func ParseMedium(typed string) (string, error) {
	var all []string
	for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(" ()/,", r) }) {
		all = append(all, model.BareName(word))
	}
	for _, known := range mediumWords {
		if slices.ContainsFunc(all, func(word string) bool { return slices.Contains(known.words, word) }) {
			return known.medium, nil
		}
	}
	if len(all) == 0 {
		return "", nil
	}
	return "", caller.Invalid("%q is no medium: write online, print, tv or radio", typed)
}

// StoredMedium is a medium as a Match has it.
func StoredMedium(medium string) string {
	if medium == Online {
		return ""
	}
	return medium
}
