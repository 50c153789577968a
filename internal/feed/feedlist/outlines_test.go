package feedlist

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// between reads an outline on line 3, in a folder and between two sound ones, which must be read as they are.
func between(t *testing.T, outline string) (entries []Entry, problems []error) {
	t.Helper()
	entries, problems, err := readParts([]byte(opmlOf(`<outline text="yerel"><outline text="Bir" xmlUrl="https://bir.example/rss"/>` + "\n" + outline + "\n" +
		`<outline text="Üç" xmlUrl="https://uc.example/rss"/></outline><outline text="Dört" xmlUrl="https://dort.example/rss"/>`)))
	var others []string
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		if e.Line != 3 {
			others = append(others, fmt.Sprint(e.Name, e.Tags, e.Mended))
		}
		return e.Line != 3
	})
	if want := []string{"Bir[yerel] false", "Üç[yerel] false", "Dört[] false"}; err != nil || !slices.Equal(others, want) {
		t.Errorf("%s: the others are %q, %v", outline, others, err)
	}
	return entries, problems
}

func TestRawMarkupInAValueIsRead(t *testing.T) {
	const feed = ` xmlUrl="` + gazete + `"`
	for attributes, name := range map[string]string{
		`text="İki" description="<b>Yerel</b> haber"` + feed:                              "İki",
		`text="İki" description="<a href="/a" title="Başka">a</a><br/>"` + feed:           "İki",
		`text="İki"` + feed + ` description="<img src="a.png" alt="" />"`:                 "İki",
		`text="İki" description="<p class="a">` + "\n" + `kesik <a href="/a` + `"` + feed: "İki",
		`text="İki" description="a > <!-- b"` + feed:                                      "İki",
		`text="İki" description="<![CDATA[a"` + feed:                                      "İki",
		`text="Yeni "Gazete" &amp; Ar&Ge"` + feed:                                         `Yeni "Gazete" & Ar&Ge`,
		`text=""Gazete""` + feed:                                                          `"Gazete"`,
		`text="27" ekran"` + feed:                                                         `27" ekran`,
		`text="a">b"` + feed:                                                              `a">b`,
		`text="1 <2" description="3> 2"` + feed:                                           "1 <2",
		`text='İzmir'in Sesi'` + feed:                                                     "İzmir'in Sesi",
		`text="Tırnaksız` + feed:                                                          "Tırnaksız",
		`type=rss text="İki"` + feed:                                                      "İki",
	} {
		for _, end := range []string{"/>", " ></outline>", `/><!-- <outline text="a" xmlUrl="https://eski.example/rss"/> -->`} {
			outline := "<outline " + attributes + end
			entries, problems := between(t, outline)
			if len(entries) != 1 || problems != nil || entries[0].URL.String() != gazete || entries[0].Name != name || !entries[0].Mended {
				t.Errorf("%s: got %+v, %v", outline, entries, problems)
			}
		}
	}
}

func TestAnOutlineBeyondRepairIsReportedAndCostsNoOther(t *testing.T) {
	for outline, want := range map[string]string{
		`<outline xmlUrl="` + gazete + ` text="İki"/>`:              "line 3: this outline is damaged",
		`<outline text="İki" xmlUrl="` + gazete + `"`:               "line 3: this outline is damaged",
		`<outline "İki" xmlUrl="` + gazete + `"></outline>`:         "line 3: this outline is damaged",
		"<outline text=\"I\xf0d\xfdr\" xmlUrl=\"" + gazete + "\"/>": "line 3: this outline is not UTF-8",
	} {
		if entries, problems := between(t, outline); len(entries) != 0 || len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), want) {
			t.Errorf("%s: got %+v, %v", outline, entries, problems)
		}
	}
}

func TestDamageOutsideAFeedsOutline(t *testing.T) {
	entries, problems, err := readParts(
		[]byte(`<opml><head><title>a < b</title></head><body><outline text="<i>"Yerel"</i>"><outline xmlUrl="` + gazete + `"/>` + "\n</outline>\n"))
	if err != nil || !slices.Equal(entries[0].Tags, []string{`<i>"Yerel"</i>`}) || fmt.Sprint(problems) != "[line 2: the file is damaged: it breaks off here]" {
		t.Errorf("got %+v, %v, %v", entries, problems, err)
	}
}
