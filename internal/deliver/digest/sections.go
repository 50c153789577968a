package digest

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/words"
)

// Sections picks and orders those of a customer's watches that a digest shows. Unless the analyst has chosen,
// they are its own, its competitors and then the topics, each by name.
func Sections(d Digest, watches []customer.Watch) []customer.Watch {
	shown := slices.DeleteFunc(slices.Clone(watches), func(w customer.Watch) bool {
		return slices.Contains(d.LeftOutIDs, w.ID) || len(d.SectionIDs) > 0 && !slices.Contains(d.SectionIDs, w.ID)
	})
	alphabet := collate.New(words.Language(d.Language).Tag())
	slices.SortFunc(shown, func(a, b customer.Watch) int {
		return cmp.Or(slices.Index(d.SectionIDs, a.ID)-slices.Index(d.SectionIDs, b.ID),
			slices.Index(customer.WatchRoles, cmp.Or(a.Role, customer.Topic))-slices.Index(customer.WatchRoles, cmp.Or(b.Role, customer.Topic)),
			alphabet.CompareString(a.Name, b.Name))
	})
	return shown
}

// linksOf picks what is shown of an event: its first mention, its other wordings, and further outlets.
func linksOf(e coverage.Event) (first coverage.Mention, headlines, others []coverage.Mention) {
	others = slices.Clone(e.Earliest[1:])
	for _, copies := range e.Stories()[1:] {
		m := copies[0]
		if m.Story != "" && m.Title != "" && len(headlines) < maxOtherHeadlines {
			headlines = append(headlines, m)
			others = slices.DeleteFunc(others, func(other coverage.Mention) bool { return other.ID == m.ID })
		}
	}
	return e.First(), headlines, others[:min(len(others), MaxOtherOutlets)]
}

// Shown lists the articles that a reader is given a headline of or a link to. Those that are only counted are not among them.
func (d Edition) Shown() []coverage.SentArticle {
	shown := slices.Clone(d.Report.Articles)
	for _, section := range d.Sections {
		for _, e := range section.Widest {
			first, headlines, others := linksOf(e)
			for _, m := range slices.Concat([]coverage.Mention{first}, headlines, others) {
				shown = append(shown, m.Sent(section.Watch.ID))
			}
		}
	}
	return shown
}
