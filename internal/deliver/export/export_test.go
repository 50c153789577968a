package export

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/words"
)

var (
	istanbul = time.FixedZone("+03", 3*60*60)
	seen     = time.Date(2026, 3, 1, 22, 30, 5, 900e6, time.UTC)
	mentions = []coverage.Mention{
		{
			ID: "a1", Customer: "Örnek A.Ş.", Watch: "İhale", Source: "kiyi.example", Title: "=1+1; ığüşöç", Link: "https://kiyi.example/1",
			Published: new(seen.Add(-time.Hour)), FirstSeen: seen, Words: []string{"ihale", "İhalesi"}, Story: "b2", Outlet: "kiyi.example", OutletName: "Kıyı",
			Triage: coverage.Triage{Tags: []string{"kriz", "tone"}, Tone: coverage.Negative, Note: "gizli"},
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

func rowOf(m coverage.Mention) coverage.Article { return coverage.Article{ID: m.ID, Mention: m} }

func exported(t *testing.T, format, language string) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	w := must(New(&file, Layout{Format: format, Language: words.Language(language), Separator: ';'}, istanbul))
	if err := errors.Join(w.Write(rowOf(mentions[0])), w.Write(rowOf(mentions[1])), w.Close()); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestCSV(t *testing.T) {
	want := "\ufeffid;customer;watch;source;title;link;published;first_seen;words;story;outlet;outlet_name;tags;tone\r\n" +
		"a1;Örnek A.Ş.;İhale;kiyi.example;\"'=1+1; " +
		"ığüşöç\";https://kiyi.example/1;2026-03-02 00:30:05;2026-03-02 01:30:05;ihale, İhalesi;b2;kiyi.example;Kıyı;kriz, tone;negative\r\n" +
		"0012e45;;;;Tarihsiz;;;2026-03-02 01:30:05;;;;;;\r\n"
	if got := exported(t, CSV, "").String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestXLSX(t *testing.T) {
	book := must(excelize.OpenReader(exported(t, XLSX, "en")))
	want := [][]string{
		strings.Fields("id customer watch source title link published first_seen words story outlet outlet_name tags tone"),
		{
			"a1", "Örnek A.Ş.", "İhale", "kiyi.example", "=1+1; ığüşöç", "https://kiyi.example/1", "2026-03-02 00:30:05", "2026-03-02 01:30:05",
			"ihale, İhalesi", "b2", "kiyi.example", "Kıyı", "kriz, tone", "negative",
		},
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
	w := must(New(io.Discard, Layout{Format: XLSX}, istanbul))
	w.(*workbook).rows = excelize.TotalRows - 1
	if last, beyond := w.Write(rowOf(mentions[0])), w.Write(rowOf(mentions[0])); last != nil || !errors.Is(beyond, ErrTooManyRows) {
		t.Errorf("got %v for the last row and %v for the next", last, beyond)
	}
	if err := w.Close(); err != nil {
		t.Error(err)
	}
}

func TestUnknownFormat(t *testing.T) {
	if _, err := New(io.Discard, Layout{Format: "ods"}, istanbul); err == nil || !strings.Contains(err.Error(), "csv or xlsx") {
		t.Errorf("got %v", err)
	}
}

func TestTurkishChangesOnlyOurOwnWords(t *testing.T) {
	lines := strings.Split(exported(t, CSV, words.Turkish).String(), "\r\n")
	rows := must(must(excelize.OpenReader(exported(t, XLSX, words.Turkish))).GetRows("Yansımalar"))
	if lines[0] != "\ufeff"+strings.Join(rows[0], ";") || !strings.HasSuffix(lines[1], ";kriz, tone;olumsuz") || rows[1][len(columns)-1] != "olumsuz" {
		t.Errorf("got %q and %q", lines, rows)
	}
	for i, c := range columns {
		if rows[0][i] == string(c.name) {
			t.Errorf("%s has no Turkish", c.name)
		}
	}
}

func TestFileNames(t *testing.T) {
	first := time.Date(2026, 3, 1, 0, 0, 0, 0, istanbul)
	march, turkish := model.Span{Since: first, Until: first.AddDate(0, 1, 0)}, Layout{Format: XLSX, Language: words.Turkish}
	for got, want := range map[string]string{
		turkish.FileName("Iğdır Şeker A.Ş.", march):                                              "igdir-seker-as-yansimalar-2026-03-01_2026-03-31.xlsx",
		turkish.FileName("../\"a\"\r\nb", model.Span{Since: first, Until: first.Add(time.Hour)}): "a-b-yansimalar-2026-03-01.xlsx",
		Layout{Format: CSV}.FileName("", model.Span{Until: march.Until}):                         "mentions-2026-03-31.csv",
		Disposition("банк.csv"):                                                                  "attachment; filename*=utf-8''%D0%B1%D0%B0%D0%BD%D0%BA.csv",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
