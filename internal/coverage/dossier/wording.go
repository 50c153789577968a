package dossier

import (
	"fmt"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/words"
)

// The names of stored words.
var (
	KindNames   = map[string]words.Text{Release: "Press release", Crisis: "Crisis file"}
	PickupNames = map[string]words.Text{Verbatim: "In its own words", Rewritten: "Rewritten"}
	trendNames  = map[string]words.Text{Growing: "It is growing.", Steady: "It is holding steady.", DyingDown: "It is dying down."}
)

// Fact is a line of a dossier's page, on the screen and on paper.
type Fact struct{ Name, Text string }

// InWords sums the dossier up.
func (v View) InWords(l words.Language) string {
	if len(v.Articles) == 0 {
		return l.Say("No article has been found yet.")
	}
	first := v.Articles[0]
	sentences := []string{
		l.Say("It has %s in %s.", l.Say("%d articles", len(v.Articles)), l.Say("%d outlets", v.Outlets)),
		l.Say("The first was %s, on %s.", first.OutletLabel(), v.When(l, first)),
	}
	if v.Kind == Release {
		return strings.Join(append(sentences, l.Say("In the release’s own words: %d. Rewritten: %d.", v.Verbatim, len(v.Articles)-v.Verbatim)), " ")
	}
	if t := v.Trend; t.Lately+t.Before == 0 {
		sentences = append(sentences, l.Say("There has been nothing since %s.", v.When(l, v.Articles[len(v.Articles)-1])))
	} else {
		sentences = append(sentences, l.Say(trendNames[t.Going]),
			l.Say("The last %d hours have brought %d, against %d in as long before.", t.Hours, t.Lately, t.Before))
	}
	return strings.Join(sentences, " ")
}

// Totals leaves out what is not known.
func (v View) Totals(l words.Language) []Fact {
	totals := []Fact{{l.Say("Articles"), l.Number(len(v.Articles))}, {l.Say("Outlets"), l.Number(v.Outlets)}}
	if v.Reach > 0 {
		totals = append(totals, Fact{l.Say("Reach"), l.Number(v.Reach)})
	}
	if len(v.Provinces) > 0 {
		totals = append(totals, Fact{l.Say("Provinces"), l.Number(len(v.Provinces))})
	}
	return totals
}

// Facts names at most so many things in each line.
func (v View) Facts(l words.Language, most int) (facts []Fact) {
	add := func(name words.Text, things []string, between string) {
		if line := strings.Join(things[:min(len(things), most)], between); len(things) > most {
			facts = append(facts, Fact{l.Say(name), line + " " + l.Say("and %d others", len(things)-most)})
		} else if line != "" {
			facts = append(facts, Fact{l.Say(name), line})
		}
	}
	var messages, kinds, provinces, early []string
	for _, p := range v.Carried {
		messages = append(messages, fmt.Sprintf("%s: %s / %s", p.Name, l.Number(p.Articles), l.Number(len(v.Articles))))
	}
	for _, p := range v.Kinds {
		if p.Name != "" || len(v.Kinds) > 1 {
			kinds = append(kinds, l.Say(model.KindNames[p.Name])+": "+l.Number(p.Outlets))
		}
	}
	for _, p := range v.Provinces {
		provinces = append(provinces, p.Name+": "+l.Number(p.Outlets))
	}
	for _, e := range v.Articles {
		if e.BeforeEmbargo {
			early = append(early, e.OutletLabel())
		}
	}
	add("Key messages", messages, " · ")
	add("Outlets by kind", kinds, " · ")
	add("Outlets by province", provinces, " · ")
	add("Ran it before the embargo", caller.WithoutRepeats(early), ", ")
	add("Were sent it, and have not run it", v.Silent, ", ")
	add("Were sent it, and cannot be read", v.Unread, ", ")
	return facts
}

// When gives no time that is not known.
func (v View) When(l words.Language, m Member) string {
	if m.IsDateOnly {
		return l.Date(m.At.In(v.Now.Location()), "2 January")
	}
	return l.Date(m.At.In(v.Now.Location()), "2 January 15:04")
}

// Delay says how soon after the release an article came.
func (v View) Delay(l words.Language, e Member) string {
	switch after, at := e.At.Sub(v.Began).Round(time.Minute), e.At.In(v.Now.Location()); {
	case e.IsDateOnly:
		return l.Date(at, "2 Jan")
	case after < 0:
		return "−" + l.Duration(-after)
	default:
		return l.Duration(max(after, time.Minute))
	}
}

// InWords is the warning's own line.
func (w Warning) InWords(l words.Language) string {
	return l.Say("%d papers in %s have this, and no national outlet yet", w.Papers, w.Province)
}
