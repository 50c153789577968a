package feed

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/model/address"
)

// entryOf reads "ID | path | title | summary | hours from the evening", of which any part may be empty.
func entryOf(line string) Item {
	parts := append(strings.Split(line, "|"), "", "", "", "")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	item := Item{ID: parts[0], Link: parts[1], Title: parts[2], Summary: parts[3]}
	if strings.HasPrefix(item.Link, "/") {
		item.Link = "https://gazete.example" + item.Link
	}
	if item.ID == "=" {
		item.ID = item.Link
	}
	if hours, err := time.ParseDuration(parts[4] + "h"); err == nil {
		item.Published = evening.Add(hours)
	}
	return item
}

// articlesAfter polls a feed once for each copy, whose items are parted by semicolons, and gives each article's last headline and summary.
func articlesAfter(t *testing.T, m *memory, copies ...string) string {
	t.Helper()
	texts, order := map[uint64]string{}, []uint64{}
	for _, listed := range copies {
		var items []Item
		for line := range strings.SplitSeq(listed, ";") {
			items = append(items, entryOf(line))
		}
		for _, c := range m.poll(Listing{Items: items}) {
			if c.Event == Created && texts[c.After.Article] == "" {
				order = append(order, c.After.Article)
			}
			if c.Event == Created || c.Event == Updated {
				texts[c.After.Article] = strings.TrimSuffix(c.Item.Title+"/"+c.Item.Summary, "/")
			}
		}
		if again := m.poll(Listing{Items: items}); slices.ContainsFunc(again, func(c Change) bool { return c.Event != Skipped }) {
			t.Errorf("%s, listed again: %s", listed, events(again))
		}
	}
	var all []string
	for _, article := range order {
		all = append(all, texts[article])
	}
	return strings.Join(all, " ")
}

func TestTwoArticlesStayTwo(t *testing.T) {
	for name, tt := range map[string][]string{
		"an ID used again":                 {"a/s b/t", "412|/bir|a|s|-30", "412|/iki|b|t|-1"},
		"an ID used again, no summaries":   {"a b", "412|/bir|a||-30", "412|/iki|b||-1"},
		"an ID used again, no dates":       {"a/s b/t", "412|/bir|a|s", "412|/iki|b|t"},
		"an ID used again, no links":       {"a/s b/t", "412||a|s|-30", "412||b|t|-1"},
		"an ID's first article comes back": {"a/s b/t", "412|/bir|a|s|-30", "412|/iki|b|t|-1", "9|/bir|a|s|-30"},
		"an ID used again, stock headline": {"v/s v/t", "412|/vefat-1|v|s|-30", "412|/vefat-2|v|t|-1"},
		"an ID used again, stock summary":  {"a/s x/s b/s", "412|/bir|a|s|-30; 7|/x|x|s|-31", "412|/iki|b|s|-1; 7|/x|x|s|-31"},
		"places, stock summary":            {"a/s b/s c/s d/s", "1|/a|a|s|-3; 2|/b|b|s|-4", "1|/c|c|s|-1; 2|/d|d|s|-2"},
		"a column's standing summary":      {"a/s b/s", "|/yazar/604233/bir-iki-uc|a|s|-24", "|/yazar/604233/dort-bes-alti|b|s|-1"},
		"IDs that are places":              {"a b c", "1|/a|a||-1; 2|/b|b||-1", "1|/c|c||-1; 2|/a|a||-1; 3|/b|b||-1"},
		"places, and all is new":           {"a/s b/t c/u d/v", "0|/a|a|s|-1; 1|/b|b|t|-1", "0|/c|c|u|-1; 1|/d|d|v|-1"},
		"places without links":             {"a/s b/t c/u", "1||a|s|-3; 2||b|t|-4", "1||c|u|-1; 2||a|s|-3; 3||b|t|-4"},
		"places, and a shifted edit":       {"A b c", "1|/a|a||-1; 2|/b|b||-1", "1|/c|c||-1; 2|/a|A||-1; 3|/b|b||-1"},
		"places under a stock headline":    {"v/s v/t v/u", "1|/a|v|s|-3; 2|/b|v|t|-4", "1|/c|v|u|-1; 2|/a|v|s|-3"},
		"notices listed together":          {"a/s b/t", "71|/duyurular|a|s|-30", "72|/duyurular|b|t|-1; 71|/duyurular|a|s|-30"},
		"notices, first listed together":   {"b a", "|/duyurular|b||-1; |/duyurular|a||-1"},
		"notices one after the other":      {"a/s b/t", "71|/duyuru.php?k=3|a|s|-30", "72|/duyuru.php?k=3|b|t|-1"},
		"notices without IDs":              {"a/s b/t", "|/duyurular|a|s|-30", "|/duyurular|b|t|-1"},
		"notices whose ID is the link":     {"a b c", "=|/d/1|a||-3", "=|/d/1|b||-2; =|/d/1|a||-3", "=|/d/1|c||-1"},
		"notices under one headline":       {"d/s d/t", "1|/duyurular|d|s|-3", "2|/duyurular|d|t|-1; 1|/duyurular|d|s|-3"},
		"links to the home page":           {"a b", "=|/|a||-1", "=|/|b||-1"},
		"a stock headline, together":       {"k/s k/t", "||k|s|-1", "||k|t|-1; ||k|s|-1"},
		"a stock headline, in turn":        {"k/s k/t", "||k|s|-3", "||k|t|-1"},
		"a stock headline, undated":        {"k/s k/t k/u", "||k|s", "||k|t; ||k|s", "||k|u"},
		"a stock headline at two times":    {"k k", "||k||-3", "||k||-1; ||k||-3"},
		"a columnist's number":             {"a/s b/t", "|/yazarlar/selin-604233/bir-iki-uc|a|s|-24", "|/yazarlar/selin-604233/dort-bes-alti|b|t|-1"},
		"a columnist's, in a sitemap":      {"a b", "|/yazar/604233/bir-iki-uc|a||-5", "|/yazar/604233/dort-bes-alti|b||-1"},
		"a column's standing title":        {"g/s g/t", "|/yazar/604233/bir-iki-uc|g|s|-24", "|/yazar/604233/dort-bes-alti|g|t|-1"},
		"a number used again":              {"a/s b/t", "|/bir-iki-uc-4471902|a|s|-24", "|/dort-bes-alti-4471902|b|t|-1"},
		"a court's notices":                {"m/s m/s", "|/ilan/mahkemeden-42453481|m|s|-1", "|/ilan/mahkemeden-42453485|m|s|-1"},
		"a daily list":                     {"n/s n/s", "|/2026/09/21/nobetci|n|s|-24", "|/2026/09/22/nobetci|n|s|-1"},
	} {
		if got := articlesAfter(t, newMemory(1, "gazete.example"), tt[1:]...); got != tt[0] {
			t.Errorf("%s: got %q, want %q", name, got, tt[0])
		}
	}
}

func TestOneArticleStaysOne(t *testing.T) {
	for name, tt := range map[string][]string{
		"another section":               {"a/s", "=|/gundem/bir-iki-uc/5170342|a|s|-1", "=|/ekonomi/bir-iki-uc/5170342|a|s|-1"},
		"another section, redated":      {"a", "|/gundem/bir-iki-5170342|a||-3", "|/ekonomi/bir-iki-5170342|a||-1"},
		"another section, no number":    {"a", "|/gundem/bir-iki-uc|a||-1", "|/yerel/izmir/bir-iki-uc|a||-1"},
		"a word after the number":       {"b/s", "|/bir-iki-uc-5170343-spor|a|s|-1", "|/dort-bes-5170343-spor|b|s|-1"},
		"two words after it":            {"b", "|/bir-iki-5170343-son-dakika.html|a||-1", "|/dort-bes-5170343-son-dakika.html|b||-1"},
		"a new domain":                  {"a/s b/t", "=|/h/bir|a|s|-1; =|/h/iki|b|t|-2", "=|https://yeni.example/h/bir|a|s|-1; =|https://yeni.example/h/iki|b|t|-2"},
		"a new system":                  {"a/s", "7|/haber.php?id=4471|a|s|-1", "x|/yerel/bir-iki-uc-h918273.html|a|s|-1"},
		"a new system's sitemap":        {"a b c d", "|/haber.php?id=4471|a b c d||-1", "|/yerel/bir-iki-uc|a b c d||-1"},
		"a new domain, undated":         {"a/s", "|/h/bir|a|s", "|https://yeni.example/h/bir|a|s"},
		"an edit of all but the date":   {"b/t", "412|/bir|a|s|-1", "412|/iki|b|t|-1"},
		"an edit of all but the link":   {"b/t", "|/bir-iki-uc|a|s|-5", "|/bir-iki-uc|b|t|-1"},
		"a redated edit in a sitemap":   {"b", "|/bir-iki-uc-4471902|a||-3", "|/dort-bes-alti-4471902|b||-1"},
		"an edit under a short slug":    {"b", "|/gundem/izmirde-deprem|a||-3", "|/gundem/izmirde-deprem|b||-1"},
		"a summary edited, no link":     {"k/t", "||k|s|-1", "||k|t|-1"},
		"no link, dated at each fetch":  {"k/s k/t", "||k|s|-3; ||k|t|-3", "||k|s|-2; ||k|t|-2"},
		"a notice's headline is edited": {"a/s B/t", "71|/duyurular|a|s|-3; 72|/duyurular|b|t|-1", "71|/duyurular|a|s|-3; 72|/duyurular|B|t|-1"},
	} {
		if got := articlesAfter(t, newMemory(1, "gazete.example"), tt[1:]...); got != tt[0] {
			t.Errorf("%s: got %q, want %q", name, got, tt[0])
		}
	}
}

func TestWhatTheSecondReleaseSawIsNoNews(t *testing.T) {
	// asStored gives a record as that release wrote it, with four aliases and no wording.
	asStored := func(line string, change func(*Record)) Record {
		item := entryOf(line)
		record := newMemory(1, "gazete.example").poll(Listing{Items: []Item{item}})[0].After
		record.Wording, record.Aliases[byEnding] = Wording{}, 0
		change(&record)
		return record
	}
	asItIs := func(*Record) {}
	for name, tt := range map[string]struct {
		stored []Record
		listed string
	}{
		"a word after the number": {
			[]Record{asStored("|/bir-iki-5170343-spor|a|s|-1", func(r *Record) { r.Aliases[byNumber], r.Article = 0, 7 })}, "|/bir-iki-5170343-spor|a|s|-1",
		},
		"notices": {
			[]Record{asStored("71|/duyurular|a|s|-3", asItIs), asStored("72|/duyurular|b|t|-1", func(r *Record) { r.LinkKey, r.Aliases = 0, Aliases{} })},
			"72|/duyurular|b|t|-1; 71|/duyurular|a|s|-3",
		},
		"notices without IDs": {
			[]Record{asStored("|/duyurular|a|s|-3", asItIs), asStored("|/duyurular|b|t|-1", func(r *Record) {
				r.Key, r.LinkKey, r.Aliases = dayKey(entryOf("|/duyurular|b|t|-1")), 0, Aliases{}
			})}, "|/duyurular|b|t|-1; |/duyurular|a|s|-3",
		},
		"a headline that overwrote another": {[]Record{asStored("||k|t|-1", asItIs)}, "||k|t|-1; ||k|s|-2"},
		"a notice that overwrote another":   {[]Record{asStored("|/duyurular|d|s|-3", asItIs)}, "|/duyurular|d|s|-3; |/duyurular|d|t|-4"},
		"two under one ID":                  {[]Record{asStored("x||k|s|-3", asItIs)}, "x||k|s|-3; x||k|t|-4"},
		"a site that moves just then":       {[]Record{asStored("=|/h/1|a|s|-1", asItIs)}, "=|https://yeni.example/bir|a|s|-1"},
	} {
		m, articles := newMemory(1, "gazete.example"), map[uint64]bool{}
		for _, record := range tt.stored {
			m.records[record.Key], articles[record.Article] = record, true
		}
		if got := articlesAfter(t, m, tt.listed); got != "" {
			t.Errorf("%s: %q came as news", name, got)
		}
		for _, record := range m.records {
			if !articles[record.Article] {
				t.Errorf("%s: an item has left its article, and with that its erasure", name)
			}
		}
	}
}

func TestAnErasedColumnKeepsOutNoLaterOne(t *testing.T) {
	m, listing := newMemory(1, "gazete.example"), Listing{Source: "gazete.example"}
	first := entryOf("|/yazarlar/selin-604233/bir-iki-uc|a|s|-24")
	number := address.ArticleOf(first.Link).Numbered().Key
	isErased := func(line string) bool {
		keys := ErasureKeys(listing, m.poll(Listing{Items: []Item{entryOf(line)}})[0])
		return slices.Contains(keys, number)
	}
	if slices.Contains(address.LinkKeys(first.Link), number) {
		t.Error("erasing the link would take the columnist's other columns")
	}
	m.poll(Listing{Items: []Item{first}})
	got := fmt.Sprint(isErased("|/yazarlar/selin-604233/bir-iki-yedi|A|s|-24"), isErased("|/yazarlar/selin-604233/dort-bes-alti|b|t|-1"))
	if got != "true false" {
		t.Errorf("the column under a new slug, and the next one: got %s", got)
	}
}

func TestAFutureExpiryDoesNotMakeAnIDSure(t *testing.T) {
	m := newMemory(1, "gazete.example")
	for _, line := range []string{"412|/bir|a|s|-30", "412|/iki|b|t|-1"} {
		item := entryOf(line)
		item.Updated, item.Expires = item.Published, evening.Add(500*time.Hour)
		if got := m.poll(Listing{Items: []Item{item}})[0].Event; got != Created {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
