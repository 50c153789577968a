package digest

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"

	"medya/internal/model"
)

// Sections picks and orders those of a customer's watches that a digest shows. Unless the analyst has chosen,
// they are its own, its competitors and then the topics, each by name.
func Sections(d model.Digest, watches []model.Watch) []model.Watch {
	shown := slices.DeleteFunc(slices.Clone(watches), func(w model.Watch) bool {
		return slices.Contains(d.LeftOutIDs, w.ID) || len(d.SectionIDs) > 0 && !slices.Contains(d.SectionIDs, w.ID)
	})
	alphabet := collate.New(languages[d.Language].tag)
	slices.SortFunc(shown, func(a, b model.Watch) int {
		return cmp.Or(slices.Index(d.SectionIDs, a.ID)-slices.Index(d.SectionIDs, b.ID),
			slices.Index(model.WatchRoles, cmp.Or(a.Role, model.Topic))-slices.Index(model.WatchRoles, cmp.Or(b.Role, model.Topic)),
			alphabet.CompareString(a.Name, b.Name))
	})
	return shown
}

// linksOf picks what is shown of an event: its first mention, its other wordings, and further outlets.
func linksOf(e model.Event) (first model.Mention, headlines, others []model.Mention) {
	others = slices.Clone(e.Earliest[1:])
	for _, copies := range e.Stories()[1:] {
		m := copies[0]
		if m.Story != "" && m.Title != "" && len(headlines) < maxOtherHeadlines {
			headlines = append(headlines, m)
			others = slices.DeleteFunc(others, func(other model.Mention) bool { return other.ID == m.ID })
		}
	}
	return e.First(), headlines, others[:min(len(others), MaxOtherOutlets)]
}

// Shown lists the articles that a reader is given a headline of or a link to. Those that are only counted are not among them.
func (d Digest) Shown() []model.SentArticle {
	shown := slices.Clone(d.Report.Articles)
	for _, section := range d.Sections {
		for _, e := range section.Widest {
			first, headlines, others := linksOf(e)
			for _, m := range slices.Concat([]model.Mention{first}, headlines, others) {
				shown = append(shown, m.Sent(section.Watch.ID))
			}
		}
	}
	return shown
}
