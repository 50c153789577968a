package customer

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"medya/internal/sheet"
)

func TestReadWatchList(t *testing.T) {
	const want = `[{banka faiz "Merkez Bankası" faiz} {genel getir =Getir}]`
	for name, file := range map[string]string{
		"clean":         "name,query,customer\nfaiz,\"\"\"Merkez Bankası\"\" faiz\",banka\ngetir,=Getir,\n",
		"from Excel":    "\ufeffTakip listesi;;\r\n;;\r\nMÜŞTERİ;Ad;Sorgu\r\nbanka;faiz;\"\"\"Merkez Bankası\"\" faiz\"\r\n;getir;'=Getir\r\n;;\r\n",
		"typed by hand": "Name\tQuery\tCustomer\nfaiz\t\"Merkez Bankası\" faiz\tbanka\n\ngetir \t=Getir\ngetir\t=Getir\n",
	} {
		watches, problems, err := readWatchFile(file)
		var got []string
		for _, w := range watches {
			got = append(got, fmt.Sprintf("{%s %s %s}", w.Customer, w.Name, w.Query))
		}
		if err != nil || problems != nil || fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, %v, %v", name, got, problems, err)
		}
	}
}

func TestReadWatchListNamesBadLines(t *testing.T) {
	watches, problems, err := readWatchFile("name,query\na,(faiz\nb,dolar,avro\nc,altın\nc,gümüş\n")
	all := fmt.Sprint(errors.Join(problems...))
	for _, want := range []string{"line 2: this bracket", "line 3: the row has more cells", "line 5: line 4 gives"} {
		if err != nil || len(watches) != 1 || !strings.Contains(all, want) {
			t.Errorf("want one watch and %q; got %v, %s, %v", want, watches, all, err)
		}
	}
	if _, _, err := readWatchFile("faiz,dolar\n"); err == nil {
		t.Error("a file without a header was accepted")
	}
}

func readWatchFile(content string) ([]listedWatch, []error, error) {
	table, err := sheet.Read([]byte(content), watchColumns...)
	watches, problems := readWatchList(table.Rows, "genel", strings.ToLower)
	return watches, problems, err
}
