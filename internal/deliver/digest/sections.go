package digest

import (
	"cmp"
	"slices"
	"sort"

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

// linksOf picks what is shown of an event: its first article, the headlines of its other wordings and of outlets' second articles, and further outlets.
func linksOf(e coverage.Event) (first coverage.Article, headlines, others []coverage.Article) {
	first, rest := e.First(), slices.Clone(e.Earliest[1:])
	slices.SortStableFunc(rest, func(a, b coverage.Article) int { return a.Appeared.Compare(b.Appeared) })
	hasOutlet, hasWording, wordings := map[string]bool{first.OutletLabel(): true}, map[uint64]bool{first.Report: true}, 0
	for _, a := range rest {
		switch {
		case hasOutlet[a.OutletLabel()]:
			headlines = append(headlines, a)
		case !hasWording[a.Report] && a.Title != "" && wordings < maxOtherHeadlines:
			headlines, wordings, hasWording[a.Report] = append(headlines, a), wordings+1, true
		case len(others) < MaxOtherOutlets:
			others = append(others, a)
		}
		hasOutlet[a.OutletLabel()] = true
	}
	return first, headlines, others
}

// Shown lists the articles that a reader is given a headline of or a link to. Those that are only counted are not among them.
func (d Edition) Shown() []coverage.SentArticle {
	shown := slices.Clone(d.Report.Articles)
	for _, section := range append([]Section{d.Lead}, d.Sections...) {
		for _, e := range section.Widest {
			first, headlines, others := linksOf(e)
			for _, m := range slices.Concat([]coverage.Article{first}, headlines, others) {
				shown = append(shown, m.Sent())
			}
		}
	}
	return shown
}

// mostBytes leaves room for what differs between copies, and for the encoding of a mail, below the 102 KB at which Gmail cuts one off.
const mostBytes = 88_000

// fit drops the least events until the HTML is short enough. Each section links to what it has lost.
func (d Edition) fit() (Edition, error) {
	all := len(d.Lead.Widest)
	for _, section := range d.Sections {
		all += len(section.Widest)
	}
	var err error
	isTooLong := func(events int) bool {
		letter, renderErr := d.keeping(events).Render(Copy{})
		err = cmp.Or(err, renderErr)
		return len(letter.HTML) > mostBytes
	}
	if !isTooLong(all) {
		return d, err
	}
	return d.keeping(sort.Search(all, isTooLong) - 1), err
}

// keeping has at most some events: those of the lead, and then the sections' in turn, with three of the customer's own to one of each other's.
func (d Edition) keeping(events int) Edition {
	take := func(has, kept, most int) int {
		n := max(min(has-kept, most, events), 0)
		events -= n
		return kept + n
	}
	d.Lead.Widest, d.Sections = d.Lead.Widest[:take(len(d.Lead.Widest), 0, MaxEvents)], slices.Clone(d.Sections)
	kept := make([]int, len(d.Sections))
	for range MaxEvents {
		for i, section := range d.Sections {
			turn := 1
			if section.Voice.Role == customer.Own {
				turn = 3
			}
			kept[i] = take(len(section.Widest), kept[i], turn)
		}
	}
	for i := range d.Sections {
		d.Sections[i].Widest = d.Sections[i].Widest[:kept[i]]
	}
	return d
}
