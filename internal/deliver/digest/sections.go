package digest

import (
	"slices"

	"medya/internal/coverage"
	"medya/internal/customer"
)

// Sections picks those of a customer's watches that a digest shows, which an internal one never is. They keep their order unless the analyst has chosen one.
func Sections(d Digest, watches []customer.Watch) []customer.Watch {
	shown := slices.DeleteFunc(slices.Clone(watches), func(w customer.Watch) bool {
		return w.Internal || slices.Contains(d.LeftOutIDs, w.ID) || len(d.SectionIDs) > 0 && !slices.Contains(d.SectionIDs, w.ID)
	})
	slices.SortStableFunc(shown, func(a, b customer.Watch) int {
		return slices.Index(d.SectionIDs, a.ID) - slices.Index(d.SectionIDs, b.ID)
	})
	return shown
}

// linksOf picks what is shown of an event: its first article, its other wordings, and further outlets.
func linksOf(e coverage.Event) (first coverage.Article, headlines, others []coverage.Article) {
	others = slices.Clone(e.Earliest[1:])
	for _, copies := range e.Stories()[1:] {
		m := copies[0]
		if m.Title != "" && len(headlines) < maxOtherHeadlines {
			headlines = append(headlines, m)
			others = slices.DeleteFunc(others, func(other coverage.Article) bool { return other.ID == m.ID })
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
			for _, m := range slices.Concat([]coverage.Article{first}, headlines, others) {
				shown = append(shown, m.Sent())
			}
		}
	}
	return shown
}
