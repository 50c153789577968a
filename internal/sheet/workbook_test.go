package sheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookIsReadAsItIsSeen(t *testing.T) {
	book := excelize.NewFile()
	_, listErr := book.NewSheet("Liste")
	_, oldErr := book.NewSheet("Eski")
	rounded, styleErr := book.NewStyle(&excelize.Style{CustomNumFmt: new(`0.0,," M"`)})
	err := errors.Join(listErr, oldErr, styleErr, book.SetCellStr("Sheet1", "A1", "Kapak"), book.SetCellStr("Eski", "A1", "Sorgu"),
		book.SetCellStr("Liste", "A1", "Takip listesi"), book.MergeCell("Liste", "A1", "D1"),
		book.SetSheetRow("Liste", "B3", &[]string{"MÜŞTERİ", "Sorgu ", "Erişim"}),
		book.SetSheetRow("Liste", "B4", &[]string{"Nar", "'=Nar; ayva"}), book.SetCellInt("Liste", "D4", 1_234_567), book.SetCellStyle("Liste", "D4", "D4", rounded),
		book.SetCellStr("Liste", "C5", "ayva"), book.MergeCell("Liste", "B4", "B5"), book.SetCellStr("Liste", "C7", "#AD?"))
	if err != nil {
		t.Fatal(err)
	}
	read := func() (Table, error) {
		content, err := book.WriteToBuffer()
		if err != nil {
			t.Fatal(err)
		}
		return Read(content.Bytes(), Column{Names: []string{"sorgu"}, IsKey: true}, Column{Names: []string{"müşteri"}}, Column{Names: []string{"erişim"}})
	}
	if _, err := read(); err == nil || !strings.Contains(err.Error(), `"Liste" and "Eski"`) {
		t.Errorf("two lists: got %v", err)
	}
	if err := book.SetSheetVisible("Eski", false); err != nil {
		t.Fatal(err)
	}
	table, err := read()
	var got []string
	for _, row := range table.Rows {
		got = append(got, fmt.Sprint(row.Line, row.Cells, row.Err != nil))
	}
	if want := "4 [=Nar; ayva Nar 1234567] false, 5 [ayva Nar ] false, 7 [#AD?  ] true"; strings.Join(got, ", ") != want {
		t.Errorf("got %q and %v, want %s", got, err, want)
	}
}

func TestWhatIsNoWorkbookAfterAll(t *testing.T) {
	for _, content := range []string{"PK\x03\x04 cut off", "\xd0\xcf\x11\xe0 of 1997"} {
		if _, err := Open([]byte(content)); err == nil || !strings.Contains(err.Error(), "save it as .xlsx") {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

func TestAHashtagIsNoError(t *testing.T) {
	for cell, isError := range map[string]bool{"#AD?": true, "#SAYI/0!": true, "#ref!": true, "Err:502": true, "#THY": false, "#grev!": false, "Hatay": false} {
		if err := CheckCell(cell); (err != nil) != isError {
			t.Errorf("%s: got %v", cell, err)
		}
	}
}
