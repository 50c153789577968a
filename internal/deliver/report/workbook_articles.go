package report

import (
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"medya/internal/model/address"
)

const (
	// Excel takes a file with a longer link for a damaged one, and its HYPERLINK function takes far less.
	longestLink, longestInFormula = 2000, 255
	// mostPlainLinks is low because each takes longer to add than the last. They work in previews too, which formulas do not.
	mostPlainLinks = 3000

	linkColumn, addressColumn = 4, 12
)

// listArticles streams a row for each article, so that memory does not grow with them.
func (b *workbook) listArticles(articles articleSource) {
	s := b.sheet(b.Say("Article list"), 17, 24, 80, 9, 16, 24, 10, 17, 14, 12, 17, 60)
	b.check(b.file.SetSheetView(s.name, 0, &excelize.ViewOptions{ShowGridLines: new(true)}))
	b.check(b.file.AutoFilter(s.name, "A1:"+at(addressColumn, 1+int(min(b.Articles, MostListed))), nil))
	b.check(b.file.SetSheetProps(s.name, &excelize.SheetPropsOptions{FitToPage: new(true)})) // which adding a filter forgets
	stream, err := b.file.NewStreamWriter(s.name)
	if b.check(err); b.err != nil {
		return
	}
	b.check(stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	var header []any
	for _, name := range []string{
		b.Say("Date"), b.Say("Outlet"), b.Say("Headline"), b.Say("Link"), b.Say("Section"), b.Say("Watches"),
		b.Say("Tone"), b.Say("Kind"), b.Say("Province"), b.Say("Reach"), b.Say("First seen"), b.Say("Address"),
	} {
		header = append(header, b.header(column{Name: name, IsNumber: name == b.Say("Reach")}))
	}
	s.row = 1
	b.check(stream.SetRow("A1", header))
	b.check(articles(func(a Article) error {
		s.row++
		return stream.SetRow(at(1, s.row), s.articleRow(a))
	}))
	b.check(stream.Flush())
}

// articleRow has nil for an empty cell.
func (s *sheet) articleRow(a Article) []any {
	var tone, kind, province, reach any
	if a.Tone != "" {
		tone = s.Say(toneNames[a.Tone])
	}
	if a.Kind != "" {
		kind = s.Say(kindNames[a.Kind])
	}
	if a.Province != "" {
		province = a.Province
	}
	if a.Reach > 0 {
		reach = s.styled(cell{Value: a.Reach})
	}
	zone := s.Since.Location()
	return []any{
		s.styled(cell{Value: a.Dated.In(zone)}), a.OutletName, a.Title, s.linkTo(address.WebLink(a.Link)),
		s.Say(roleNames[a.Role]), strings.Join(a.Watches, ", "),
		tone, kind, province, reach, s.styled(cell{Value: a.FirstSeen.In(zone)}), a.Link,
	}
}

// linkTo makes the cell that opens a row's article. A formula refers to the address's cell, so that no feed's text is ever in one.
func (s *sheet) linkTo(link string) any {
	open := excelize.Cell{StyleID: s.styles.link, Value: s.Say("Open")}
	switch {
	case link == "" || len(link) > longestLink:
		return nil
	case s.row <= 1+mostPlainLinks:
		s.check(s.file.SetCellHyperLink(s.name, at(linkColumn, s.row), link, "External"))
	case len(link) <= longestInFormula:
		open.Formula = fmt.Sprintf(`HYPERLINK(%s,"%s")`, at(addressColumn, s.row), open.Value)
	default:
		return nil
	}
	return open
}
