package report

import (
	"slices"

	"medya/internal/customer"
	"medya/internal/settings"
	"medya/internal/words"
)

// Section is a part of a report that can be left out.
type Section string

// The sections.
const (
	TheSummary  Section = "summary"
	Totals      Section = "totals"
	Starred     Section = "starred"
	Negative    Section = "negative"
	OverTime    Section = "timeline"
	Events      Section = "events"
	Media       Section = "media"
	Tiers       Section = "tiers"
	Headlines   Section = "headlines"
	Messages    Section = "messages"
	Value       Section = "value"
	Tone        Section = "tone"
	Voices      Section = "voices"
	Competitors Section = "competitors"
	Topics      Section = "topics"
	Kinds       Section = "kinds"
	Provinces   Section = "provinces"
	Outlets     Section = "outlets"
	Method      Section = "method"
)

// Sections is their order, and SectionNames has their titles.
var (
	Sections = []Section{
		TheSummary, Totals, Starred, Negative, OverTime, Events, Media, Tiers, Headlines, Messages, Value, Tone, Voices, Competitors, Topics,
		Kinds, Provinces, Outlets, Method,
	}
	SectionNames = map[Section]words.Text{
		TheSummary: "Summary", Totals: "Totals", Starred: "Selected articles", Negative: "Negative news", OverTime: "Over time", Events: "Largest events",
		Media: "By medium", Tiers: "By the outlet’s tier", Headlines: "Headline or passing mention", Messages: "Key messages", Value: "Advertising value",
		Tone: "Tone", Voices: "Share of voice", Competitors: "Competitors", Topics: "Topics", Kinds: "National and local", Provinces: "Provinces",
		Outlets: "Top outlets", Method: "How this is counted",
	}
)

// Document is a report in words, in the order in which it is shown. The HTML, the PDF and the pictures are all made from it.
// Published reports store it as JSON, so its fields and those of its parts keep their names.
type Document struct {
	Language, Heading, Customer, Period, Comparison string
	Agency                                          settings.Letterhead
	CustomerLogo                                    *settings.Logo
	Blocks                                          []block
	Imprint                                         string
	// FileName has no ending.
	FileName string
	// IsOnePage has the PDF shorten its tables until that is so.
	IsOnePage bool `json:",omitempty"`
}

// block has one of its parts.
type block struct {
	Section     Section
	Title       string
	Paragraphs  [][]cell     `json:",omitempty"`
	Tiles       []tile       `json:",omitempty"`
	Table       *table       `json:",omitempty"`
	Chart       *drawing     `json:",omitempty"`
	Definitions []definition `json:",omitempty"`
	Note        string       `json:",omitempty"`
}

type tile struct{ Name, Figure, Change, Before string }

// Picture is the name under which a chart can be saved, and empty for any other block.
func (b block) Picture() string {
	switch {
	case b.Chart != nil && b.Section != OverTime:
		return string(b.Section) + "-" + string(OverTime)
	case b.Chart != nil || b.Table != nil && b.Table.HasBars():
		return string(b.Section)
	}
	return ""
}

// What paper has room for. The workbook has all that the report does.
const provincesOnPaper, othersEventsOnPaper = 10, 5

func (l layout) shows(section Section) bool { return !slices.Contains(l.profile.LeftOut, section) }

// tablesOf gives none for a section that is left out, and none that is empty.
func (l layout) tablesOf(section Section, onPaper bool) (tables []table) {
	provinces, othersEvents := mostProvinces, eventsOfRole
	if onPaper {
		provinces, othersEvents = provincesOnPaper, othersEventsOnPaper
	}
	if !l.HasOwn() {
		othersEvents = eventsOfRole
	}
	build := map[Section]func() []table{
		Totals:      l.totals,
		Starred:     func() []table { return []table{l.picked(Starred, l.Starred, l.MarkedArticles)} },
		Negative:    func() []table { return []table{l.picked(Negative, l.Negative, l.OwnNews.Negative)} },
		Events:      func() []table { return []table{l.events(customer.Own, eventsOfRole)} },
		Media:       func() []table { return []table{ownLayout{l}.media()} },
		Tiers:       func() []table { return []table{ownLayout{l}.tiers()} },
		Headlines:   func() []table { return []table{ownLayout{l}.placements()} },
		Messages:    func() []table { return []table{ownLayout{l}.messages()} },
		Value:       func() []table { return []table{ownLayout{l}.value()} },
		Tone:        func() []table { return []table{l.tones()} },
		Voices:      func() []table { return []table{l.voices()} },
		Competitors: func() []table { return []table{l.events(customer.Competitor, othersEvents)} },
		Topics:      func() []table { return []table{l.topics(), l.events(customer.Topic, othersEvents)} },
		Kinds:       func() []table { return []table{l.kinds()} },
		Provinces:   func() []table { return []table{l.provinces(provinces)} },
		Outlets:     func() []table { return []table{l.outlets()} },
	}[section]
	if build == nil || !l.shows(section) || l.Articles == 0 && section != Totals {
		return nil
	}
	return slices.DeleteFunc(build(), func(t table) bool { return len(t.Rows) == 0 })
}

// Document lays the report out.
func (r Report) Document() Document {
	l := r.layout()
	d := Document{
		Language: r.Language, Heading: l.heading(), Customer: r.Customer, Period: l.span(r.Span), Comparison: l.comparison(),
		Agency: r.agency, CustomerLogo: r.profile.Logo, Imprint: l.imprint(), FileName: r.fileName(),
	}
	if r.isProspects {
		return l.onePage(d)
	} else if r.file != nil {
		return dossierLayout{l}.dossierPage(d)
	}
	for _, section := range Sections {
		d.Blocks = append(d.Blocks, l.blocksOf(section)...)
	}
	return d
}

// Brief has the start of the Document, for a page that has the agency's name already.
func (r Report) Brief() Document {
	d, hasTiles := r.Document(), false
	d.Heading, d.Comparison, d.Imprint = r.layout().Say("Media summary"), "", ""
	d.Agency.Name, d.Agency.Logo = "", nil
	d.Blocks = slices.DeleteFunc(d.Blocks, func(b block) bool {
		isWanted := slices.Contains([]Section{TheSummary, Starred, Negative, OverTime}, b.Section) || b.Tiles != nil && !hasTiles
		hasTiles = hasTiles || b.Tiles != nil
		return !isWanted
	})
	return d
}

func (l layout) blocksOf(section Section) (blocks []block) {
	for _, t := range l.tablesOf(section, true) {
		if section == Totals {
			blocks = append(blocks, block{Section: section, Title: t.Title, Tiles: tilesOf(t)})
		} else {
			blocks = append(blocks, block{Section: section, Title: t.Title, Table: &t, Note: t.Note})
		}
	}
	over := stack{}
	switch title := l.Say(SectionNames[section]); {
	case section == Totals && len(l.caveats()) > 0: // which hold for other figures too
		return append(blocks, block{Section: section, Note: joinSentences(l.caveats())})
	case !l.shows(section):
	case section == TheSummary && l.Summary != "":
		return []block{{Section: section, Title: title, Paragraphs: l.paragraphs(l.summary())}}
	case section == Method:
		return []block{{Section: section, Title: title, Definitions: l.definitions()}}
	case section == OverTime:
		over = l.articlesOverTime()
	case section == Voices:
		over = l.voicesOverTime()
	}
	if len(over.Series) > 0 {
		blocks = append(blocks, block{Section: section, Title: over.Title, Chart: new(l.draw(over))})
	}
	return blocks
}

func tilesOf(t table) (tiles []tile) {
	for _, r := range t.Rows {
		one := tile{Name: r.Cells[0].Text, Figure: r.Cells[1].Text}
		if len(r.Cells) > 2 {
			one.Before = t.Columns[2].Name + ": " + r.Cells[2].Text
			if r.Cells[3].IsKnown() {
				one.Change = r.Cells[3].Text
			}
		}
		if r.Cells[1].IsKnown() {
			tiles = append(tiles, one)
		}
	}
	return tiles
}

// eachHeadline visits the cells that hold an article's text.
func (d Document) eachHeadline(visit func(*cell)) {
	for _, b := range d.Blocks {
		lines := slices.Clone(b.Paragraphs)
		if b.Table != nil {
			for _, r := range b.Table.Rows {
				lines = append(lines, r.Cells)
			}
		}
		for _, cells := range lines {
			for i := range cells {
				if cells[i].Article != 0 {
					visit(&cells[i])
				}
			}
		}
	}
}
