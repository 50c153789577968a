package report

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

const (
	// Excel takes a file with a longer link for a damaged one, and its HYPERLINK function takes far less.
	longestLink, longestInFormula = 2000, 255
	// mostPlainLinks is low because each takes longer to add than the last. They work in previews too, which formulas do not.
	mostPlainLinks = 3000

	linkColumn, addressColumn = 4, 12
)

// writeWithList adds the sheet with a row for each article, and writes the workbook. The library makes all but those rows, for which it
// takes several times as long, so they are put into its file as that is copied. Memory does not grow with them.
func (b *workbook) writeWithList(w io.Writer, most int, articles articleSource) error {
	s := b.listSheet(most)
	var first []Article
	var list *listWriter
	begin := func() (err error) {
		list, err = s.beginList(w, first)
		for i := 0; i < len(first) && err == nil; i++ {
			err = list.add(first[i])
		}
		return err
	}
	err := articles(func(a Article) error {
		if list != nil {
			return list.add(a)
		} else if first = append(first, a); len(first) == mostPlainLinks {
			return begin()
		}
		return nil
	})
	if err == nil && list == nil {
		err = begin()
	}
	if list != nil {
		err = errors.Join(err, list.end())
	}
	return err
}

func (b *workbook) listSheet(most int) *sheet {
	s := b.sheet(b.Say("Article list"), 17, 24, 80, 9, 16, 24, 10, 17, 14, 12, 17, 60, 12, 12, 16)
	names := []words.Text{
		"Date", "Outlet", "Headline", "Link", "Section", "Watches", "Tone", "Kind", "Province", "Reach", "First seen", "Address", "Medium", "Page or duration",
	}
	if s.hasValues() {
		names = append(names, "Advertising value")
	}
	s.row = 1
	for i, name := range names {
		s.set(i+1, b.header(column{Name: b.Say(name), IsNumber: name == "Reach" || name == "Advertising value"}))
	}
	whole := "A1:" + at(len(names), 1+int(min(b.Articles, uint64(most))))
	b.check(b.file.SetSheetView(s.name, 0, &excelize.ViewOptions{ShowGridLines: new(true)}))
	b.check(b.file.AutoFilter(s.name, whole, nil))
	b.check(b.file.SetSheetDimension(s.name, ""))                                            // which readers would trust, while news may have come since the count
	b.check(b.file.SetSheetProps(s.name, &excelize.SheetPropsOptions{FitToPage: new(true)})) // which adding a filter forgets
	b.check(b.file.SetPanes(s.name, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	return s
}

func (b *workbook) hasValues() bool { return len(b.tables(Value)) > 0 }

// listWriter writes the XML of the list's rows.
type listWriter struct {
	*sheet
	archive *zip.Writer
	// out leads through pipe to packing, which compresses on another core.
	out     *bufio.Writer
	pipe    *io.PipeWriter
	packing errgroup.Group
	// rest is what follows the rows in the sheet's XML.
	rest       []byte
	hasValues  bool
	column     byte
	rowNumber  string
	translated map[words.Text]string
}

// beginList copies the workbook up to the end of the list's header.
func (s *sheet) beginList(w io.Writer, linked []Article) (*listWriter, error) {
	for i, a := range linked {
		if link := address.WebLink(a.Link); link != "" && len(link) <= longestLink {
			s.check(s.file.SetCellHyperLink(s.name, at(linkColumn, 2+i), link, "External"))
		}
	}
	made, err := s.file.WriteToBuffer()
	if err := cmp.Or(s.err, err); err != nil {
		return nil, err
	}
	parts, err := zip.NewReader(bytes.NewReader(made.Bytes()), int64(made.Len()))
	if err != nil {
		return nil, err
	}
	archive, name := zip.NewWriter(w), fmt.Sprintf("xl/worksheets/sheet%d.xml", s.file.SheetCount)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	for _, part := range parts.File {
		if part.Name != name {
			err = cmp.Or(err, archive.Copy(part))
		}
	}
	content, readErr := fs.ReadFile(parts, name)
	out, createErr := archive.Create(name)
	end := bytes.Index(content, []byte("</sheetData>"))
	if err := cmp.Or(err, readErr, createErr); err != nil || end < 0 {
		return nil, cmp.Or(err, errors.New("the workbook's list has no header"))
	}
	const chunk = 1 << 18
	unpacked, pipe := io.Pipe()
	list := &listWriter{
		sheet: s, archive: archive, out: bufio.NewWriterSize(pipe, chunk), pipe: pipe, rest: content[end:], hasValues: s.hasValues(),
		translated: map[words.Text]string{"": ""},
	}
	list.packing.Go(func() error {
		_, err := io.CopyBuffer(out, unpacked, make([]byte, chunk))
		return errors.Join(err, unpacked.CloseWithError(err))
	})
	list.raw(string(content[:end]))
	return list, nil
}

func (l *listWriter) end() error {
	l.raw(string(l.rest))
	return cmp.Or(l.out.Flush(), l.pipe.Close(), l.packing.Wait(), l.archive.Close())
}

// raw leaves any error to the buffer, which keeps it.
func (l *listWriter) raw(pieces ...string) {
	for _, piece := range pieces {
		_, _ = l.out.WriteString(piece)
	}
}

// cell begins the next one.
func (l *listWriter) cell(style int, kind string) {
	l.raw(`<c r="`, string(rune(l.column)), l.rowNumber)
	if style != 0 {
		l.raw(`" s="`, strconv.Itoa(style))
	}
	l.raw(kind, `">`)
	l.column++
}

// text is stored as a string, which is never evaluated.
func (l *listWriter) text(style int, text string) {
	if text == "" {
		l.column++
		return
	}
	l.cell(style, `" t="inlineStr`)
	l.raw("<is><t>")
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '<' || r == '>' || r == '&' || r >= 0xFFFD }) {
		_ = xml.EscapeText(l.out, []byte(text))
	} else {
		l.raw(text)
	}
	l.raw("</t></is></c>")
}

func (l *listWriter) word(text words.Text) {
	if _, isKnown := l.translated[text]; !isKnown {
		l.translated[text] = l.Say(text)
	}
	l.text(0, l.translated[text])
}

// number leaves the cell empty for 0.
func (l *listWriter) number(style int, n float64) {
	if n == 0 {
		l.column++
		return
	}
	l.cell(style, "")
	l.raw("<v>", strconv.FormatFloat(n, 'f', -1, 64), "</v></c>")
}

func (l *listWriter) moment(t time.Time) {
	const daysBefore1970 = 25569
	_, offset := t.In(l.Since.Location()).Zone()
	l.number(l.styles.time, daysBefore1970+float64(t.Unix()+int64(offset))/86400)
}

func (l *listWriter) add(a Article) error {
	l.row++
	l.column, l.rowNumber = 'A', strconv.Itoa(l.row)
	l.raw(`<row r="`, l.rowNumber, `">`)
	l.moment(a.Dated)
	l.text(0, a.OutletName)
	l.text(0, a.Title)
	l.opener(address.WebLink(a.Link))
	l.word(roleNames[a.Role])
	l.text(0, strings.Join(a.Watches, ", "))
	l.word(toneNames[a.Tone])
	if a.Kind == "" {
		l.column++
	} else {
		l.word(model.KindNames[a.Kind])
	}
	l.text(0, a.Province)
	l.number(l.styles.count, float64(a.Reach))
	l.moment(a.FirstSeen)
	l.text(0, a.Link)
	l.word(coverage.MediumNames[a.Medium])
	l.text(0, a.Place)
	if l.hasValues {
		l.number(l.styles.lira, a.Value)
	}
	_, err := l.out.WriteString("</row>")
	return err
}

// opener makes the cell that opens a row's article. A formula refers to the address's cell, so that no feed's text is ever in one.
func (l *listWriter) opener(link string) {
	const open words.Text = "Open"
	if l.translated[open] == "" {
		l.translated[open] = l.Say(open)
	}
	switch label := l.translated[open]; {
	case link != "" && len(link) <= longestLink && l.row <= 1+mostPlainLinks:
		l.text(l.styles.link, label)
	case link != "" && len(link) <= longestInFormula:
		l.cell(l.styles.link, `" t="str`)
		l.raw("<f>HYPERLINK(", string(rune('A'+addressColumn-1)), l.rowNumber, `,"`, label, `")</f><v>`, label, "</v></c>")
	default:
		l.column++
	}
}
