package e2e

import (
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

const turkishProfile = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>tr-TR</value></prop></item>
</oor:items>`

// asCSV answers the import dialog: semicolons, double quotes and UTF-8, with numbers and dates by the profile's locale.
const asCSV = "--infilter=CSV:59,34,76,1,,0,false,true"

// cell is as LibreOffice has understood it.
type cell struct {
	Type    string `xml:"urn:oasis:names:tc:opendocument:xmlns:office:1.0 value-type,attr"`
	Number  string `xml:"value,attr"`
	Date    string `xml:"date-value,attr"`
	Formula string `xml:"formula,attr"`
	Repeats int    `xml:"number-columns-repeated,attr"`
	Text    string `xml:"p"`
}

// convertInCalc gives a file as LibreOffice has understood it, in its flat XML.
func convertInCalc(s *stack, profile, name, content string, options ...string) string {
	t, path := s.t, s.file(name, content)
	t.Helper()
	args := slices.Concat([]string{"-env:UserInstallation=file://" + profile, "--headless"}, options,
		[]string{"--convert-to", "fods", "--outdir", filepath.Dir(path), path})
	output, runErr := exec.CommandContext(t.Context(), "soffice", args...).CombinedOutput()
	converted, err := os.ReadFile(strings.TrimSuffix(path, filepath.Ext(path)) + ".fods")
	if err != nil {
		t.Fatalf("LibreOffice did not open %s: %v\n%s", name, runErr, output)
	}
	return string(converted)
}

// openInCalc gives the rows of a file below its header, each by the names of its columns.
func openInCalc(s *stack, profile, name, content string, options ...string) (rows []map[string]cell) {
	var sheet struct {
		Rows []struct {
			Cells []cell `xml:"table-cell"`
		} `xml:"body>spreadsheet>table>table-row"`
	}
	must(s.t, xml.Unmarshal([]byte(convertInCalc(s, profile, name, content, options...)), &sheet))
	header := sheet.Rows[0].Cells
	for _, row := range sheet.Rows[1:] {
		var cells []cell
		for _, c := range row.Cells {
			cells = append(cells, slices.Repeat([]cell{c}, max(c.Repeats, 1))...)
		}
		named := map[string]cell{}
		for i, column := range header {
			named[column.Text] = cells[i]
		}
		if cells[0].Type != "" {
			rows = append(rows, named)
		}
	}
	return rows
}

func testLibreOffice(t *testing.T, s *stack, proxy *httptest.Server) {
	profile := t.TempDir()
	must(t, os.Mkdir(filepath.Join(profile, "user"), 0o700))
	must(t, os.WriteFile(filepath.Join(profile, "user", "registrymodifications.xcu"), []byte(turkishProfile), 0o600))
	control := openInCalc(s, profile, "control.csv", "number;formula\n1.250,5;=1+1\n", asCSV)[0]
	equal(t, "a number as Turkish writes it", control["number"].Number, "1250.5")
	equal(t, "a formula that nothing guards", control["formula"].Number, "2")

	const formula, plain = "=1+1 zeytin hesabı", `Iğdır'da "ZEYTİN" şöleni; çağrı, öğüt`
	p := newSite(t)
	feed, feedURL := p.serve("/rss")
	first, second := p.story(formula), p.story(plain)
	first.Published = time.Date(2025, time.March, 4, 22, 30, 5, 0, time.UTC) // a day that could pass for a month
	second.Published = time.Time{}
	feed.Publish(first, second)
	s.run("watch", "add", "zeytin", "zeytin", "--customer=Çağ Gıda")
	s.feed("add", feedURL)
	s.await(2, "mentions WHERE watch = 'zeytin'")

	v := s.analystVia(proxy, "tablo@ajans.example")
	for format, opened := range map[string]struct {
		options []string
		formula string
	}{
		"csv":  {[]string{asCSV}, "'" + formula}, // only an apostrophe can say that it is text
		"xlsx": {nil, formula},
	} {
		file := v.Get("/export?lang=tr&from=2025-03-05&format=" + format + "&customer=" + url.QueryEscape("Çağ Gıda")).Is(http.StatusOK).Body
		rows := openInCalc(s, profile, "mentions."+format, file, opened.options...)
		equal(t, format+": rows", len(rows), 2)
		if rows[0]["Bağlantı"].Text != first.Link {
			slices.Reverse(rows)
		}
		equal(t, format+": a headline like a formula", rows[0]["Başlık"], cell{Type: "string", Text: opened.formula})
		equal(t, format+": a headline with separators", rows[1]["Başlık"], cell{Type: "string", Text: plain})
		equal(t, format+": the customer", rows[1]["Müşteri"].Text, "Çağ Gıda")
		equal(t, format+": the link", rows[1]["Bağlantı"].Text, second.Link)
		equal(t, format+": a date, in Istanbul", rows[0]["Yayımlanma"].Date, "2025-03-05T01:30:05")
		equal(t, format+": no date", rows[1]["Yayımlanma"].Type, "")
		equal(t, format+": first seen", rows[1]["İlk görülme"].Type, "date")
	}
}
