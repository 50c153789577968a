package report

import (
	"cmp"
	"slices"
	"strconv"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/words"
)

// ownLayout has the tables that divide the customer's own news.
type ownLayout struct{ layout }

// ofOwnNews divides the customer's own news.
func (l ownLayout) ofOwnNews(section Section, names string, parts []Figures, name func(key string) string) table {
	t := newTable(l.ownTitle(section), names, l.Say("Articles"), l.Say("Share"), l.Say("Outlets"), l.Say("Reach"))
	for _, f := range parts {
		part := shareOf(f.Articles, l.OwnNews.Articles)
		t.add(barOf(segment{Width: part, Colour: l.agency.Fill()}),
			cell{Text: name(f.Key)}, l.countCell(f.Articles), l.shareCell(part), l.countCell(f.Outlets), l.reachCell(f.Coverage))
	}
	return withoutUnknown(t)
}

func (l ownLayout) ownTitle(section Section) string {
	if l.OwnNews.Articles == l.Articles {
		return l.Say(SectionNames[section])
	}
	return l.Say(SectionNames[section]) + " · " + l.Say(roleNames[customer.Own])
}

func (l ownLayout) media() table {
	if !slices.ContainsFunc(l.OwnNews.Media, func(f Figures) bool { return f.Key != coverage.Online }) {
		return table{}
	}
	return l.ofOwnNews(Media, l.Say("Medium"), l.OwnNews.Media, l.mediumName)
}

func (l ownLayout) tiers() table {
	if !slices.ContainsFunc(l.OwnNews.Tiers, hasKey) {
		return table{}
	}
	return l.ofOwnNews(Tiers, l.Say("Tier"), l.OwnNews.Tiers, func(key string) string {
		if tier, err := strconv.Atoi(key); err == nil {
			return l.Say("Tier %d", tier)
		}
		return l.Say("Other outlets")
	})
}

func (l ownLayout) placements() table {
	names := map[string]words.Text{inHeadline: "In the headline", inPassing: "In the text"}
	return l.ofOwnNews(Headlines, l.Say("The name is"), l.OwnNews.Placements, func(key string) string { return l.Say(names[key]) })
}

func (l ownLayout) messages() table {
	t := newTable(l.ownTitle(Messages), l.Say("Key message"), l.Say("Articles"), l.Say("Share"))
	if l.OwnNews.Articles == 0 {
		return table{}
	}
	for _, m := range l.OwnNews.Messages {
		t.add(barOf(segment{Width: share(m.Share), Colour: l.agency.Fill()}), cell{Text: m.Name}, l.countCell(m.Articles), l.shareCell(share(m.Share)))
	}
	return t
}

func (l ownLayout) value() table {
	t := newTable(l.ownTitle(Value), l.Say("Medium"), l.Say("Articles"), l.Say("Value"))
	add := func(name string, f Figures) {
		t.add(barOf(segment{Width: share(f.Value / l.OwnNews.Value), Colour: l.agency.Fill()}),
			cell{Text: name}, l.countCell(f.Valued), cell{Text: l.Lira(f.Value), Value: lira(f.Value)})
	}
	for _, f := range l.OwnNews.Media {
		if f.Valued > 0 {
			add(l.mediumName(f.Key), f)
		}
	}
	if len(t.Rows) > 1 {
		add(l.Say("Total"), l.OwnNews.Figures)
	}
	t.Note = l.Say("By the rates and values that %s has supplied, which cover %s of %s articles.",
		cmp.Or(l.agency.Name, l.Say("the agency")), l.Number(l.OwnNews.Valued), l.Number(l.OwnNews.Articles))
	return t
}
