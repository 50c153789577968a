package feedlist

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const (
	gazete = "https://gazete.example/rss"
	ajans  = "https://ajans.example/"
)

func opmlOf(outlines string) string {
	return "<opml version=\"2.0\"><body>\n" + outlines + "</body></opml>"
}

// Each wanted line is an entry as "address|name|tags", and then the start of each problem.
var samples = map[string]struct {
	content string
	want    []string
}{
	"nested OPML": {opmlOf(`<outline text="yerel"><outline title="İzmir"><outline text="Gazete" xmlUrl="` + gazete + `" htmlUrl="/"/></outline>
<outline text="Ajans" htmlUrl="ajans.example" category="/ekonomi,spor"/></outline>`),
		[]string{gazete + "|Gazete|yerel,İzmir", ajans + "|Ajans|yerel,ekonomi,spor"}},
	"a feed in two folders": {opmlOf(`<outline text="a"><outline xmlUrl="` + gazete + `"/></outline>
<outline text="b"><outline text="Gazete" xmlurl="http://gazete.example/rss"/></outline>`), []string{gazete + "|Gazete|a,b"}},
	"OPML with loose entities": {
		opmlOf(`<outline text="Ar&Ge G&uuml;ndem" xmlUrl="` + gazete + `?a=1&copy=2"/>`), []string{gazete + "?a=1&copy=2|Ar&Ge Gündem|"},
	},
	"OPML in windows-1254": {
		`<?xml version="1.0" encoding="windows-1254"?>` + opmlOf("<outline text=\"I\xf0d\xfdr\" xmlUrl=\""+gazete+`"/>`), []string{gazete + "|Iğdır|"},
	},
	"OPML that only says UTF-16": {
		`<?xml version="1.0" encoding="utf-16"?>` + opmlOf(`<outline text="Iğdır" xmlUrl="`+gazete+`"/>`), []string{gazete + "|Iğdır|"},
	},
	"an outline without a feed": {
		opmlOf("<outline type=\"rss\" text=\"a\"/>\n<outline xmlUrl=\"" + gazete + `"/>`), []string{gazete + "||", "line 2: there is no address"},
	},
	"cut-off OPML": {"<opml><outline xmlUrl=\"" + gazete + "\"/>\n<outline xml", []string{gazete + "||", "line 2: the file is damaged"}},
	"CSV":          {"url,name,tags\n" + gazete + `,"Gazete, Yeni","a, b"`, []string{gazete + "|Gazete, Yeni|a,b"}},
	"CSV from a Turkish Excel": {
		"\ufeffYerel basın;;\r\n;;\r\nYAYIN;RSS Adresi;İl\r\nGazete;gazete.example/rss;İzmir\r\n;;\r\n", []string{gazete + "|Gazete|İzmir"},
	},
	"a feed column beats a site's": {"url,feed_url\ngazete.example," + gazete, []string{gazete + "||"}},
	"a cell that says rss":         {"url,type\ngazete.example/rss,rss", []string{gazete + "||"}},
	"control characters":           {"url,name\n" + gazete + ",\"Yeni\x1b\nGazete\"", []string{gazete + "|Yeni Gazete|"}},
	"bad rows": {"name,url\nA,\nB,yok\nC," + gazete + "\nD,\"" + gazete + ", " + ajans + `"`,
		[]string{gazete + "|C|", "line 2: there is no address", `line 3: "yok" is not`, "line 5: there is more than one"}},
	"CSV without a header":    {gazete + ",Gazete,rss\n\"Ajans, Yeni\";ajans.example;yerel", []string{gazete + "|Gazete|rss", ajans + "|Ajans, Yeni|yerel"}},
	"a name that is a domain": {"Gazete.example, Yeni\t" + gazete, []string{gazete + "|Gazete.example, Yeni|"}},
	"a plain list": {
		"# liste\n\n GAZETE.example/rss # not\rajans.example,\nhttp://gazete.example/rss\nyok", []string{gazete + "||", ajans + "||", `line 6: "yok" is not`},
	},
	"a comma in a query": {gazete + "?k=1,2", []string{gazete + "?k=1,2||"}},
	"bullets and names": {
		"1. Yeni Gazete: " + gazete + "\n- " + ajans + " - Ajans\n• a.example", []string{gazete + "|Yeni Gazete|", ajans + "|Ajans|", "https://a.example/||"},
	},
	"two addresses on a line": {
		gazete + " " + ajans + "\n" + gazete + "," + ajans + "\n" + ajans, []string{ajans + "||", "line 1: there is more than one", "line 2: there is more than one"},
	},
}

func TestRead(t *testing.T) {
	for name, tt := range samples {
		entries, problems, err := readParts([]byte(tt.content))
		var got []string
		for _, entry := range entries {
			got = append(got, fmt.Sprintf("%s|%s|%s", entry.URL, entry.Name, strings.Join(entry.Tags, ",")))
		}
		for _, problem := range problems {
			got = append(got, problem.Error())
		}
		if !slices.EqualFunc(got, tt.want, strings.HasPrefix) || !slices.Equal(got[:len(entries)], tt.want[:len(entries)]) {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, tt.want)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for content, want := range map[string]string{
		"":                                      "holds no address",
		"url,name\n":                            "holds no address",
		gazete + ",I\xf0d\xfdr":                 "line 1 is not UTF-8",
		"<rss>\n" + gazete + "\n</rss>":         "not a list of addresses",
		opmlOf(strings.Repeat("<outline>", 51)): "deeper than the limit of 50",
		strings.Repeat("\n", 2*MaxEntries+1):    "limit of 500000",
	} {
		if _, _, err := readParts([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", content, err, want)
		}
	}
}

func readBack(t *testing.T, format string, list []Listed) (read []Listed) {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, format, list); err != nil {
		t.Fatal(err)
	}
	entries, problems, err := readParts(file.Bytes())
	if err != nil || problems != nil {
		t.Fatalf("%s: %v %v in %s", format, err, problems, &file)
	}
	for _, entry := range entries {
		entry.Listed.URL = entry.URL.String()
		read = append(read, entry.Listed)
	}
	return read
}

func TestWrittenListsReadBack(t *testing.T) {
	feed := Listed{URL: gazete + ",1;2.xml?a=1&b=2", Name: `=Iğdır "Ar&Ge", <Yeni>`, Tags: []string{"yerel", "ığdır"}, IsFeed: true}
	page := Listed{URL: ajans}
	for format, want := range map[string]Listed{OPML: feed, CSV: {URL: feed.URL, Name: feed.Name, Tags: feed.Tags}, Plain: {URL: feed.URL}} {
		if got := readBack(t, format, []Listed{feed, page}); !reflect.DeepEqual(got, []Listed{want, page}) {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func readParts(content []byte) ([]Entry, []error, error) {
	list, err := Read(content)
	return list.Entries, list.Problems, err
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample.content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		entries, _, err := readParts(content)
		if (err == nil) != (len(entries) > 0) {
			t.Fatalf("got %d entries and %v", len(entries), err)
		}
		for _, entry := range entries {
			link := entry.URL.String()
			if got := readBack(t, OPML, []Listed{{URL: link}})[0].URL; got != link || entry.Line < 1 {
				t.Errorf("line %d: %q was read back as %q", entry.Line, link, got)
			}
		}
	})
}
