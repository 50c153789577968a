package export

import (
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"medya/internal/coverage"
)

const sheetName = "Mentions"

// ErrTooManyRows means that the mentions do not fit on an Excel sheet.
var ErrTooManyRows = errors.New("an Excel sheet holds at most 1,048,575 mentions: export a shorter period, or use CSV")

type workbook struct {
	out       io.Writer
	layout    Layout
	zone      *time.Location
	file      *excelize.File
	stream    *excelize.StreamWriter
	dateStyle int
	rows      int
}

func newWorkbook(out io.Writer, layout Layout, zone *time.Location) (Writer, error) {
	w := &workbook{out: out, layout: layout, zone: zone, file: excelize.NewFile()}
	if err := w.start(); err != nil {
		return nil, errors.Join(err, w.file.Close())
	}
	return w, nil
}

func (w *workbook) start() error {
	if err := w.file.SetSheetName(w.file.GetSheetName(0), w.layout.Language.Say(sheetName)); err != nil {
		return err
	}
	bold, err := w.file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	w.dateStyle, err = w.file.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")})
	if err != nil {
		return err
	}
	w.stream, err = w.file.NewStreamWriter(w.layout.Language.Say(sheetName))
	if err != nil {
		return err
	}
	columns := w.layout.columns()
	header := make([]any, len(columns))
	for i, c := range columns {
		header[i] = excelize.Cell{StyleID: bold, Value: w.layout.Language.Say(c.name)}
		if err := w.stream.SetColWidth(i+1, i+1, c.width); err != nil {
			return err
		}
	}
	if err := w.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	return w.add(header)
}

func (w *workbook) Write(m coverage.Article) error {
	columns := w.layout.columns()
	cells := make([]any, len(columns))
	for i, c := range columns {
		if c.text != nil {
			cells[i] = w.layout.text(c, m) // stored as a string, which Excel never evaluates
		} else if at := c.instant(m); at != nil {
			cells[i] = excelize.Cell{StyleID: w.dateStyle, Value: at.In(w.zone).Truncate(time.Second)}
		}
	}
	return w.add(cells)
}

func (w *workbook) add(cells []any) error {
	if w.rows == excelize.TotalRows {
		return ErrTooManyRows
	}
	w.rows++
	return w.stream.SetRow("A"+strconv.Itoa(w.rows), cells)
}

// Close also removes the temporary file that a large sheet was streamed to.
func (w *workbook) Close() error {
	err := w.stream.Flush()
	if err == nil {
		err = w.file.Write(w.out)
	}
	return errors.Join(err, w.file.Close())
}
