package export

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/model"

	"github.com/xuri/excelize/v2"
)

var (
	istanbul = time.FixedZone("+03", 3*60*60)
	seen     = time.Date(2026, 3, 1, 22, 30, 5, 900e6, time.UTC)
	mentions = []model.Mention{
		{
			ID: "a1", Customer: "Örnek A.Ş.", Watch: "İhale", Source: "kiyi.example", Title: "=1+1; ığüşöç", Link: "https://kiyi.example/1",
			Published: new(seen.Add(-time.Hour)), FirstSeen: seen, Words: []string{"ihale", "İhalesi"}, Story: "b2", Outlet: "kiyi.example", OutletName: "Kıyı",
		},
		{ID: "0012e45", Title: "Tarihsiz", FirstSeen: seen},
	}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func exported(t *testing.T, format string) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	w := must(New(&file, format, istanbul, ';'))
	if err := errors.Join(w.Write(mentions[0]), w.Write(mentions[1]), w.Close()); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestCSV(t *testing.T) {
	want := "\ufeffid;customer;watch;source;title;link;published;first_seen;words;story;outlet;outlet_name\r\n" +
		"a1;Örnek A.Ş.;İhale;kiyi.example;\"'=1+1; ığüşöç\";https://kiyi.example/1;2026-03-02 00:30:05;2026-03-02 01:30:05;ihale, İhalesi;b2;kiyi.example;Kıyı\r\n" +
		"0012e45;;;;Tarihsiz;;;2026-03-02 01:30:05;;;;\r\n"
	if got := exported(t, CSV).String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestXLSX(t *testing.T) {
	book := must(excelize.OpenReader(exported(t, XLSX)))
	want := [][]string{
		strings.Fields("id customer watch source title link published first_seen words story outlet outlet_name"),
		{"a1", "Örnek A.Ş.", "İhale", "kiyi.example", "=1+1; ığüşöç", "https://kiyi.example/1", "2026-03-02 00:30:05", "2026-03-02 01:30:05", "ihale, İhalesi", "b2", "kiyi.example", "Kıyı"},
		{"0012e45", "", "", "", "Tarihsiz", "", "", "2026-03-02 01:30:05"},
	}
	if got := must(book.GetRows(sheetName)); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
	if formula := must(book.GetCellFormula(sheetName, "E2")); formula != "" || must(book.GetCellType(sheetName, "E2")) != excelize.CellTypeInlineString {
		t.Errorf("the headline is not text: formula %q", formula)
	}
	if serial := must(book.GetCellValue(sheetName, "H2", excelize.Options{RawCellValue: true})); !strings.HasPrefix(serial, "46083.06") {
		t.Errorf("first_seen is stored as %q, want a serial date", serial)
	}
	if panes := must(book.GetPanes(sheetName)); !panes.Freeze || panes.YSplit != 1 {
		t.Errorf("the header is not frozen: %+v", panes)
	}
	if width := must(book.GetColWidth(sheetName, "E")); width != 80 {
		t.Errorf("the title column is %v wide", width)
	}
}

func TestXLSXStopsAtExcelsLastRow(t *testing.T) {
	w := must(New(io.Discard, XLSX, istanbul, ','))
	w.(*workbook).rows = excelize.TotalRows - 1
	if last, beyond := w.Write(mentions[0]), w.Write(mentions[0]); last != nil || !errors.Is(beyond, ErrTooManyRows) {
		t.Errorf("got %v for the last row and %v for the next", last, beyond)
	}
	if err := w.Close(); err != nil {
		t.Error(err)
	}
}

func TestUnknownFormat(t *testing.T) {
	if _, err := New(io.Discard, "ods", istanbul, ','); err == nil || !strings.Contains(err.Error(), "csv or xlsx") {
		t.Errorf("got %v", err)
	}
}
