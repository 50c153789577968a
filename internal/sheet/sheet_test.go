package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var columns = []Column{{Names: []string{"query", "sorgu"}, IsKey: true}, {Names: []string{"name", "izleme adi"}}}

func TestText(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeffş\r\nb\rc":       "ş\nb\nc",
		"\xff\xfe\x5f\x01a\x00": "şa",
		"s\u0327":               "ş",
	} {
		if got, err := Text([]byte(content)); got != want {
			t.Errorf("%q: got %q, %v, want %q", content, got, err, want)
		}
	}
}

func TestTextRefuses(t *testing.T) {
	for content, want := range map[string]string{
		"a\nI\xf0d\xfdr":   "line 2 is not UTF-8",
		"\ufeffI\xf0d":     "line 1 is not UTF-8",
		"a\x00b\x00":       "line 1 is not UTF-8",
		"PK\x03\x04":       "workbook",
		"\xd0\xcf\x11\xe0": "workbook",
	} {
		if _, err := Text([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestRead(t *testing.T) {
	tests := map[string]struct {
		text string
		want []string
	}{
		"columns in any order":           {"name,note,query\nBanka,x,faiz", []string{"2 faiz|Banka"}},
		"semicolons, Turkish headers":    {"SORGU;İZLEME_ADI\nfaiz, kur;Banka", []string{"2 faiz, kur|Banka"}},
		"tabs and an empty cell":         {"name\tquery\n\t\"faiz\"", []string{"2 faiz|"}},
		"a title and empty rows":         {"sep=;\nListe;\n;\nquery;name\n\n faiz ; Banka\n;", []string{"6 faiz|Banka"}},
		"a repeated header":              {"query\nfaiz\nQuery\nkur", []string{"2 faiz|", "4 kur|"}},
		"a cell that is a header's name": {"query,note\nfaiz,sorgu", []string{"2 faiz|"}},
		"a cell of two lines":            {"query,name\n\"faiz\nkur\",\"\"\"A\"\"\"\nborsa", []string{"2 faiz\nkur|\"A\"", "4 borsa|"}},
		"typed quotes":                   {"query,name\n\"a, b\" AND c,Banka", []string{`2 "a, b" AND c|Banka`}},
		"an open quote costs a line":     {"query,name\n\"faiz,A\nkur,B", []string{"2 a quote is not closed", "3 kur|B"}},
		"cells beyond the header":        {"query,name\nfaiz,A,,B", []string{"2 faiz|A|B"}},
	}
	for name, tt := range tests {
		table, err := Read([]byte(tt.text), columns...)
		rows := table.Rows
		var got []string
		for _, row := range rows {
			content := strings.Join(slices.Concat(row.Cells, row.Extra), "|")
			if row.Err != nil {
				content = row.Err.Error()
			}
			got = append(got, fmt.Sprint(row.Line, " ", content))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, tt.want)
		}
	}
}

func TestReadNeedsTheRequiredColumn(t *testing.T) {
	if _, err := Read([]byte("name\nBanka"), columns...); !errors.Is(err, ErrNoHeader) {
		t.Errorf("got %v", err)
	}
}

func TestCSVIsSafeToOpenAndReadsBack(t *testing.T) {
	cells := []string{"=1+1", "-faiz", "@a", "Iğdır; \"x\"", "'tek'"}
	var written strings.Builder
	file, err := NewCSV(&written, ';')
	if err := errors.Join(err, file.Write(cells...), file.Close()); err != nil {
		t.Fatal(err)
	}
	if want := "\ufeff'=1+1;'-faiz;'@a;\"Iğdır; \"\"x\"\"\";'tek'\r\n"; written.String() != want {
		t.Errorf("got %q, want %q", written.String(), want)
	}
	text, err := Text([]byte(written.String()))
	if rows := Split(text, ';'); len(rows) != 1 || !slices.Equal(rows[0].Cells, cells) {
		t.Errorf("read back %v, %v", rows, err)
	}
}

func TestAFileOfSeparatorsIsRefusedBeforeItIsSplit(t *testing.T) {
	for cause, content := range map[string]string{
		"a line is longer": "name\n" + strings.Repeat(",", longestLine+1), "cells": strings.Repeat(strings.Repeat(";", 999)+"\n", mostCells/1000+1),
	} {
		if _, err := Text([]byte(content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestMarkdownsMarksAreNotPartOfACell(t *testing.T) {
	for written, want := range map[string]string{
		"**Ege** OR **İzmir**":                   "Ege OR İzmir",
		`banka\*`:                                "banka*",
		"**banka***":                             "banka*",
		`https://ege.example/rss\_1.xml`:         "https://ege.example/rss_1.xml",
		"[RSS](https://ege.example/rss_(1).xml)": "https://ege.example/rss_(1).xml",
		"[![RSS](https://img.example/rss.png)](https://d.example/rss)": "https://d.example/rss",
		"https://a.example<br>https://b.example":                       "https://a.example https://b.example",
	} {
		table, err := Read([]byte("| url |\n| --- |\n| "+written+" |\n"), Column{Names: []string{"url"}, IsKey: true, IsAddress: true})
		if err != nil || len(table.Rows) != 1 || table.Rows[0].Cells[0] != want {
			t.Errorf("%s: got %v, %v", written, table.Rows, err)
		}
	}
}
