package check

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/feed"
	"medya/internal/simulator"
)

var now = time.Date(2026, 3, 16, 12, 0, 0, 0, time.UTC)

func optionsFor(profile Profile) Options {
	return Options{Profile: profile, Reading: feed.Options{Zone: time.UTC}, Now: now, Limits: schedule.Limits{Min: 5 * time.Minute, Max: time.Hour}}
}

// edits are pairs of a text and its replacement.
type edits []string

// variant is a sound fixture with edits, and the faults that they must cause, as faults gives them.
type variant struct {
	edits edits
	want  string
}

func fixture(t *testing.T, name string, changes ...string) []byte {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	text := string(content)
	for pair := range slices.Chunk(changes, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s does not hold %q", name, pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return []byte(text)
}

func checkFile(t *testing.T, body []byte, options Options) []Finding {
	t.Helper()
	findings, err := File(body, options)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// faults lists the grouped errors and warnings of the rules that have a prefix.
func faults(findings []Finding, prefix string) string {
	var lines []string
	for _, group := range Grouped(findings) {
		if group.Severity != Info && strings.HasPrefix(group.Rule, prefix) {
			line := string(group.Severity) + " " + group.Rule
			if group.Items > 1 {
				line += fmt.Sprintf(" x%d", group.Items)
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, ", ")
}

func wantFaults(t *testing.T, findings []Finding, prefix, want string) {
	t.Helper()
	if got := faults(findings, prefix); got != want {
		t.Errorf("got %q, want %q, in %v", got, want, Grouped(findings))
	}
}

func wantSaid(t *testing.T, findings []Finding, rule, phrase string) {
	t.Helper()
	if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Rule == rule && strings.Contains(Group{f, 1}.String(), phrase) }) {
		t.Errorf("no %s finding says %q in %v", rule, phrase, Grouped(findings))
	}
}

func runVariants(t *testing.T, name string, options Options, prefix string, variants map[string]variant) {
	for title, tt := range variants {
		t.Run(title, func(t *testing.T) {
			wantFaults(t, checkFile(t, fixture(t, name, tt.edits...), options), prefix, tt.want)
		})
	}
}

func TestGeneralRules(t *testing.T) {
	runVariants(t, "msn.xml", optionsFor(""), "", map[string]variant{
		"a sound feed":        {},
		"a web page":          {edits{"rss", "html"}, "error format"},
		"a cut-off file":      {edits{"</item>\n</channel>\n</rss>", ""}, "error damage"},
		"over the size limit": {edits{"yaza", strings.Repeat("a", fetch.MaxBody)}, "error size"},
		"no items":            {edits{"item>", "story>"}, "warning empty"},
		"a bare ampersand":    {edits{"yeni", "&"}, "warning xml"},
		"an unclosed element": {edits{"08:30:00 +0300</pubDate>", "08:30:00 +0300</pubDate><category>"}, "warning xml"},
		"a wrong encoding":    {edits{"utf-8", "iso-8859-9"}, "warning encoding"},
		"no link":             {edits{"https://korfez.example/vapur", ""}, "warning item-field"},
		"no date":             {edits{"Mon, 16 Mar 2026 08:30:00 +0300", ""}, "warning date"},
		"an unreadable date":  {edits{"2026-03-16T10:00:00+03:00", "dün"}, "warning date"},
		"dates in the future": {edits{"Mon, 16 Mar", "Tue, 17 Mar"}, "warning date x2"},
		"one ID on two items": {edits{"k-2", "k-1"}, "warning identity"},
		"a hub without self":  {edits{"<channel>", `<channel><atom:link rel="hub" href="https://hub.example/"/>`}, "warning hub"},
	})
}

func TestTellsWhatWouldHappen(t *testing.T) {
	links := `<channel><atom:link rel="hub" href="https://hub.example/"/><atom:link rel="self" href="https://korfez.example/rss"/>`
	findings := checkFile(t, fixture(t, "msn.xml", "<channel>", links), optionsFor(""))
	wantFaults(t, findings, "", "")
	wantSaid(t, findings, "read", "Items read: 2; with a title 2, a summary 0, a link 2, a date 2, an image 1")
	wantSaid(t, findings, "read", "Limana yeni iskele (2026-03-16T")
	wantSaid(t, findings, "hub", "https://hub.example/")
	wantSaid(t, findings, "interval", "every 1 h")
	wantSaid(t, checkFile(t, manyItems(100), optionsFor("")), "interval", "every 5 min: about 1440 items a day")
}

func manyItems(n int) []byte {
	items := make([]simulator.Item, n)
	for i := range items {
		items[i] = simulator.Item{Title: "Haber", Link: fmt.Sprintf("https://korfez.example/%d", i), Published: now.Add(-time.Duration(i) * time.Minute)}
	}
	return new(simulator.Feed).Document(items...)
}

func TestOneFaultInManyItemsIsOneLine(t *testing.T) {
	findings := checkFile(t, manyItems(500), optionsFor(MSN))
	wantFaults(t, findings, "", "error msn-id x500")
	wantSaid(t, findings, "msn-id", "[https://korfez.example/499]")
	if got := Grouped(findings)[0].String(); !strings.HasSuffix(got, "[500 items, first https://korfez.example/0]") {
		t.Errorf("the line does not name the items: %s", got)
	}
}

func TestASkippedItemShiftsNoNames(t *testing.T) {
	body := fixture(t, "yandex.xml", "</image>", "</image><item><category>Boş</category></item>", "Ayşe Yılmaz", "ayse@korfez.example")
	findings := checkFile(t, body, optionsFor(Yandex))
	wantSaid(t, findings, "yandex-title", "[item 1]")
	wantSaid(t, findings, "yandex-author", "[https://korfez.example/iskele]")
}

// FuzzFile holds that any bytes get an answer that tells what is read, or why nothing is.
func FuzzFile(f *testing.F) {
	for _, name := range []string{"testdata/yandex.xml", "testdata/msn.xml"} {
		seed, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Add([]byte(`<feed><entry><id>1</id><title>a</title></entry><entry/></feed>`))
	f.Add([]byte(`{"version":"https://jsonfeed.org/version/1","items":[{},{"id":"1","title":"a"}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, profile := range []Profile{Yandex, MSN} {
			options := optionsFor(profile)
			options.Previous = body
			if !slices.ContainsFunc(checkFile(t, body, options), func(f Finding) bool { return f.Rule == "read" || f.Rule == "format" }) {
				t.Error("nothing says whether the body can be read")
			}
		}
	})
}
