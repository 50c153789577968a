package feedlist

import (
	"fmt"
	"strings"
	"testing"
)

func TestListsAsPeopleHaveThem(t *testing.T) {
	const ova, irmak = "https://ova.example/rss Ova []", "https://irmak.example/ Irmak []"
	for content, want := range map[string]string{
		"Yayın;Web sitesi;RSS adresi\nOva;ova.example;ova.example/rss\nIrmak;irmak.example;":                  ova + irmak,
		"YAYIN,URL,RSS\nOva,ova.example,ova.example/rss\nIrmak,irmak.example,yok":                             ova + irmak,
		"Ad;Site;Akış\nOva;-;ova.example/rss\nIrmak;irmak.example;#YOK":                                       ova + irmak,
		"# Liste\n\n| Yayın | Akış |\n|:--|--:|\n| **Ova** | [rss](https://ova.example/rss) |":                ova,
		"Ad | RSS\n--- | ---\nOva | <https://ova.example/rss>\n## Ege\nSite | Ad\n-|-\nirmak.example | Irmak": ova + irmak,
		"| Ad | RSS |\n|-|-|\n| Ova | ova.example/rss |\n\nBir de https://irmak.example":                      ova + "line 5",
		"| Ova | https://ova.example/rss |\n2;Irmak;irmak.example":                                            ova + irmak,
		"- [Ova](https://ova.example/rss)":                                                                    ova,
		"url: https://ova.example/rss":                                                                        "https://ova.example/rss  []",
		"ova.example/rss;Ova\n#BAŞV!;Irmak\nirmak.example;#AD?":                                               ova + "line 2line 3",
		"adres;ad\nova.example/rss;Ova\n#REF!;Irmak\nirmak.example;#NAME?":                                    ova + "line 3line 4",
		`[{"kaynak": "Ova", "url": "https://ova.example/rss"}]`:                                               "this is JSON",
		"const liste = [\n  {\n    \"url\": \"https://ova.example/rss\"\n  }\n]":                              "this is JSON",
	} {
		list, err := Read([]byte(content))
		var got strings.Builder
		for _, entry := range list.Entries {
			fmt.Fprintf(&got, "%s %s %v", entry.URL, entry.Name, entry.Tags)
		}
		for _, problem := range append(list.Problems, err) {
			if problem != nil {
				got.WriteString(strings.FieldsFunc(problem.Error(), func(r rune) bool { return r == ':' || r == ',' })[0])
			}
		}
		if got.String() != want {
			t.Errorf("%q:\n got %s\nwant %s", content, got.String(), want)
		}
	}
}
