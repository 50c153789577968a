package outside

import (
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/sheet"
	"medya/internal/words"
)

// Field is what a column holds.
type Field string

// The fields. Keyword is the name for which the service clipped the article.
const (
	Title    Field = "title"
	Date     Field = "date"
	Time     Field = "time"
	Medium   Field = "medium"
	Outlet   Field = "outlet"
	Link     Field = "link"
	Page     Field = "page"
	Duration Field = "duration"
	Reach    Field = "reach"
	Value    Field = "value"
	Tone     Field = "tone"
	Keyword  Field = "keyword"
)

// Fields is also the order in which they choose among the headings. So "Mecra" is the outlet only where another column is the medium.
var Fields = []Field{Title, Date, Time, Medium, Outlet, Link, Page, Duration, Reach, Value, Tone, Keyword}

// FieldNames has what people read.
var FieldNames = map[Field]words.Text{
	Title: "Headline", Date: "Date", Time: "Time of day", Medium: "Medium", Outlet: "Outlet", Link: "Link", Page: "Page", Duration: "Duration",
	Reach: "Reach", Value: "Advertising value", Tone: "Tone", Keyword: "Keyword",
}

// usualHeadings has the best first.
var usualHeadings = map[Field]string{
	Title: "başlık, haber başlığı, headline, title, article title, manşet, haber adı, haber, konu",
	Date:  "tarih, yayın tarihi, haber tarihi, yayınlanma tarihi, tarih saat, date, publication date, publish date, published, date time, day, gün",
	Time:  "saat, yayın saati, başlangıç saati, time, air time",
	Medium: "mecra türü, mecra tipi, medya türü, medya tipi, medium, media type, source type, mecra, medya, kaynak türü, yayın türü, tür, " +
		"media, type",
	Outlet: "yayın, yayın adı, mecra adı, yayın organı, outlet name, outlet, publication, media outlet, kaynak, kaynak adı, source, source name, " +
		"gazete, kanal, channel, site, mecra, medya, media",
	Link:     "bağlantı, haber bağlantısı, link, haber linki, url, haber url, article url, adres, web adresi, address",
	Page:     "sayfa, sayfa no, sayfa numarası, sayfa süre, page, page number, page no, page duration",
	Duration: "süre, haber süresi, duration, length",
	Reach:    "erişim, erişim sayısı, reach, audience, potential reach, tiraj, circulation",
	Value: "reklam eşdeğeri, reklam eşdeğer, reklam eşdeğeri TL, reklam eşdeğeri TRY, reklam değeri, reklam değeri TL, eşdeğer, re, re TL, " +
		"advertising value, advertising value TL, advertising value TRY, advertising value equivalent, ad value, ave, ave TL, ave TRY, değer, value",
	Tone:    "ton, tonu, haber tonu, tonlama, algı, duygu, duygu durumu, tone, tonality, sentiment",
	Keyword: "anahtar kelime, anahtar kelimeler, marka, firma, keyword, keywords, brand, company",
}

// Layout is what a person has said of a file's columns.
type Layout struct {
	// Columns has the headings that were assigned. An empty one leaves its field out.
	Columns map[Field]string `json:"columns,omitempty"`
	Dates   sheet.DateOrder  `json:"dates,omitempty"`
	// Headings are those of the file that it was said of.
	Headings []string `json:"headings,omitempty"`
}

func (l Layout) isEmpty() bool { return len(l.Columns) == 0 && l.Dates == "" }

// ParseColumns reads assignments such as "title=Haber Metni".
func ParseColumns(typed []string) (map[Field]string, error) {
	columns := map[Field]string{}
	for _, one := range typed {
		name, heading, found := strings.Cut(one, "=")
		field := Field(strings.ToLower(strings.TrimSpace(name)))
		if !found || !slices.Contains(Fields, field) {
			return nil, caller.Invalid("a column is assigned as FIELD=HEADING, and the fields are %s", listOfFields())
		}
		columns[field] = strings.TrimSpace(heading)
	}
	return columns, nil
}

func listOfFields() string {
	names := make([]string, len(Fields))
	for i, field := range Fields {
		names[i] = string(field)
	}
	return strings.Join(names, ", ")
}

func hasHeading(headings []string, wanted string) bool {
	return slices.ContainsFunc(headings, func(heading string) bool { return model.BareName(heading) == model.BareName(wanted) })
}

// missingIn gives an assigned heading that a file lacks, if there is one.
func (l Layout) missingIn(headings []string) string {
	for _, field := range Fields {
		if assigned := l.Columns[field]; assigned != "" && !hasHeading(headings, assigned) {
			return assigned
		}
	}
	return ""
}

// suits reports whether a file is of the same make as the layout's, though it may have gained or lost a column.
func (l Layout) suits(headings []string) bool {
	shared := len(slices.DeleteFunc(slices.Clone(l.Headings), func(heading string) bool { return !hasHeading(headings, heading) }))
	return l.missingIn(headings) == "" && shared > 0 && 5*shared >= 4*len(l.Headings) && 3*shared >= 2*len(headings)
}

// columnsFor gives the columns of a sheet with some headings, or with none of any sheet, in the order of Fields.
func (l Layout) columnsFor(headings []string) (columns []sheet.Column) {
	var taken []string
	for _, heading := range l.Columns {
		taken = append(taken, heading)
	}
	for _, field := range Fields {
		names := slices.DeleteFunc(strings.Split(usualHeadings[field], ", "), func(name string) bool { return hasHeading(taken, name) })
		if assigned, isAssigned := l.Columns[field]; isAssigned && assigned == "" {
			names = nil
		} else if isAssigned && (headings == nil || hasHeading(headings, assigned)) {
			names = []string{assigned}
		}
		isKey := field == Title || field == Date
		columns = append(columns, sheet.Column{Names: names, IsKey: isKey, MayBeBlank: !isKey, IsAddress: field == Link})
	}
	return columns
}
