package watch

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"medya/internal/match/turkish"
)

func match(t *testing.T, query string, text Text) []Hit {
	t.Helper()
	parsed, err := Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	index := NewIndex()
	index.Set(1, parsed)
	return index.Match(text)
}

// Each line is a query, a title (and a summary after "|"), and yes or no. The answers are model-labelled.
func TestLabelledCases(t *testing.T) {
	for _, file := range []string{"testdata/traps.tsv", "testdata/language.tsv", "testdata/organisations.tsv"} {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			text := Text{Link: "https://spor.gazete.com.tr/G%C3%BCndem/1", Source: "akis.example"}
			text.Title, text.Summary, _ = strings.Cut(fields[1], "|")
			if got := len(match(t, fields[0], text)) > 0; got != (fields[2] == "yes") {
				t.Errorf("%s in %q: want %s", fields[0], fields[1], fields[2])
			}
		}
	}
}

func TestMatchedWords(t *testing.T) {
	text := Text{Title: "Merkez Bankası'ndan faiz kararı: faizler sabit", Summary: "Dolar ve avro sakin."}
	for query, want := range map[string]string{
		`"Merkez Bankası" faiz`:        "[Merkez Bankası'ndan faiz faizler]",
		`(dolar altın) OR avro`:        "[avro]",
		`karar NOT (dolar altın)`:      "[kararı]",
		`dolar NEAR/2 (sakin OR faiz)`: "[Dolar sakin]",
	} {
		if got := fmt.Sprint(match(t, query, text)[0].Words); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	if got := fmt.Sprint(Highlight("faizsiz faiz, Merkez Bankası",
		[]string{"faiz", "Merkez Bankası"})); got != "[{faizsiz  false} {faiz true} {,  false} {Merkez Bankası true} { false}]" {
		t.Error(got)
	}
}

func TestMistakesArePointedAt(t *testing.T) {
	for query, want := range map[string]string{
		`faiz AND`:               "missing at the end, at character 9",
		`şehir "yeni yol`:        "quote is not closed, at character 7",
		`a (b OR c`:              "bracket is not closed, at character 3",
		`a b)`:                   "closes nothing, at character 4",
		`a OR OR b`:              "missing before OR, at character 6",
		`NOT faiz`:               "nothing positive",
		`dolar OR NOT faiz`:      "nothing positive",
		`a NEAR b`:               "as in NEAR/3, at character 3",
		`a NEAR/2 (b c)`:         "joins words",
		`faiz -kredi`:            "write NOT",
		`dolar, avro`:            "write OR",
		`THY,AJet`:               "write OR",
		`org:Turn*`:              "whole name",
		`a within:"a b"`:         "right after one NOT",
		`a NOT NOT within:"a b"`: "right after one NOT",
		`a NOT within:(b c)`:     "takes a phrase",
		`a OR NOT within:"a b"`:  "the word that it narrows",
		`başlık:faiz`:            "the fields are",
		`*bank`:                  "may only end a word",
		`ba*nk`:                  "may only end a word",
		`=~a`:                    "both exact",
		`site:gazete`:            "domain name",
		strings.Repeat("(", 101): "deeper than the limit",
	} {
		if _, err := Parse(query); !errors.As(err, new(*SyntaxError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", query, err, want)
		}
	}
	if _, err := Parse(" "); !errors.As(err, new(*SyntaxError)) || err.Error() != "the query is empty" {
		t.Errorf("an empty query: got %v", err)
	}
	if _, err := Parse(strings.Repeat("a ", MaxLength)); !errors.As(err, new(*SyntaxError)) {
		t.Error("a query over the limit was accepted")
	}
	long := strings.Repeat(`("Şirket Adı" NEAR/3 ihale) OR `, 800) + "sonuncu"
	if len(match(t, long, Text{Title: "sonuncusu"})) != 1 {
		t.Error("a query of 20,000 characters did not match")
	}
}

func TestWordsThatLookLikeOperatorsAreDoubted(t *testing.T) {
	for query, want := range map[string]Doubt{
		`faiz or zam`:           {"or", "OR"},
		`(faiz zam) VEYA kur`:   {"VEYA", "OR"},
		`faiz Not "kredi"`:      {"Not", "NOT"},
		`faiz ya da zam`:        {"ya da", "OR"},
		`faiz near zam`:         {"near", "NEAR/n"},
		`yüzde 1,5 ya dayanır`:  {},
		`faiz OR zam`:           {},
		`"gıda ve tarım"`:       {},
		`kredi "not" artışı`:    {},
		`not artışı OR iyi not`: {},
	} {
		if parsed, err := Parse(query); err != nil || parsed.Doubt != want {
			t.Errorf("%s: got %+v, %v; want %+v", query, parsed, err, want)
		}
	}
}

func TestASavedCommaStaysAPhrase(t *testing.T) {
	parsed, err := ParseStored("Ankara,Çankaya")
	if err != nil || parsed.Count([]Text{{Title: "Ankara, Çankaya"}, {Title: "Ankara"}}) != 1 {
		t.Errorf("got %+v, %v", parsed, err)
	}
}

func TestWhatIsInvisibleInAQueryIsDropped(t *testing.T) {
	for _, sign := range []string{"\u00ad", "\u200b", "\ufeff", "\u0096"} {
		if len(match(t, "Kestane"+sign+"bank", Text{Title: "Kestanebank açıldı"})) != 1 {
			t.Errorf("%+q broke the word", sign)
		}
	}
}

// evaluateAll tries every term on every word, and evaluates every query.
func evaluateAll(queries map[uint64]*Query, text Text) (hits []Hit) {
	for id, query := range queries {
		ix, e := NewIndex(), new(evaluation)
		root := ix.intern(query.root)
		e.begin(text, ix.terms.items, 1)
		for place, t := range ix.terms.items {
			if t.leaf.isAt(comparableLink(text.Link), hostsOf(text)) {
				e.note(int32(place), 0)
			}
			for position := range e.Words {
				if t.word != nil && (t.word.Matches(&e.Words[position]) || e.Words[position].Hashtag && turkish.ReadHashtag(&e.Words[position]).Holds(t.word)) {
					e.note(int32(place), position)
				}
			}
		}
		e.evaluate(0, &indexed{root, id})
		hits = append(hits, e.finish()...)
	}
	return hits
}

func TestIndexAgreesWithEvaluatingEveryQuery(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from string) string { words := strings.Fields(from); return words[random.IntN(len(words))] }
	var query func(depth int) string
	query = func(depth int) string {
		const terms = "şehir bakanlık Koç koç THY zam Iğdır bankası kır su kayıp"
		switch choice := random.IntN(9); {
		case depth > 0 && choice < 5:
			return "(" + query(depth-1) + " " + pick("AND OR OR NOT NEAR/1 ONEAR/3") + " " + query(depth-1) + ")"
		case depth > 0 && choice == 8:
			return "(" + query(depth-1) + ` NOT within:"` + pick(terms) + " " + pick(terms) + `")`
		case choice == 5:
			return pick("site:a.example site:b.a.example url:/spor/ url:haber")
		case choice == 6:
			return `"` + pick(terms) + " " + pick(terms) + `"`
		case choice == 7:
			return pick("= ~ title: org:") + pick(terms) + pick("* . .")
		}
		return pick(terms)
	}
	sentence := func() (text string) {
		for range random.IntN(9) {
			text += pick("şehri sehir ŞEHİR bakanlığı Bakanlık Koç'un koçu kocası THY'nin zammı IĞDIR bankaları "+
				"Bankası kir KIR suyu kaybı ve #koçbankası #ŞehirSuyu #thy") + " "
		}
		return text
	}
	index, queries, matched := NewIndex(), map[uint64]*Query{}, 0
	for range 300 {
		for range 3 {
			id := random.Uint64N(60)
			if parsed, err := Parse(query(3)); err == nil {
				index.Set(id, parsed)
				queries[id] = parsed
			} else {
				index.Remove(id)
				delete(queries, id)
			}
		}
		text := Text{Title: sentence(), Summary: sentence(), Source: pick("a.example c.example"), Link: pick("http://b.a.example/spor/1 http://d.example/haber")}
		got, want := index.Match(text), evaluateAll(queries, text)
		for _, hits := range [][]Hit{got, want} {
			slices.SortFunc(hits, func(a, b Hit) int { return int(a.ID) - int(b.ID) })
		}
		matched += len(want)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%+v:\ngot  %v\nwant %v", text, got, want)
		}
		for _, hit := range want {
			checkPattern(t, queries[hit.ID], text)
		}
	}
	for id := range queries {
		index.Remove(id)
	}
	if matched < 1000 || len(index.byKey)+len(index.byLeaf)+index.placeTerms > 0 {
		t.Errorf("%d matches; %d keys are left in an emptied index", matched, len(index.byKey))
	}
}

func checkPattern(t *testing.T, q *Query, matched Text) {
	t.Helper()
	if !regexp.MustCompile(q.Pattern()).MatchString(matched.Title + "\n" + matched.Summary) {
		t.Fatalf("the pattern %s would leave out %+v", q.Pattern(), matched)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`title:("Merkez Bankası" OR =TCMB) NEAR/3 ~faiz* NOT site:a.example url:/x/`, "Merkez Bankası'nın faizi")
	f.Add(`org:(Turna OR A101) NOT within:"Vali Turna"`, "Dr. A. Turna (34), KUF ve #TurnaHolding: A 101'de")
	f.Fuzz(func(t *testing.T, query, title string) {
		parsed, err := Parse(query)
		if err != nil {
			if err.Error() == "" {
				t.Fatal("an empty message")
			}
			return
		}
		index, text := NewIndex(), Text{Title: title, Link: title}
		index.Set(1, parsed)
		if got, want := index.Match(text), evaluateAll(map[uint64]*Query{1: parsed}, text); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %v, want %v, for %v", got, want, turkish.Split(title))
		} else if len(got) > 0 {
			checkPattern(t, parsed, text)
			parsed.Contexts([]Text{text}, 1, 1)
		}
	})
}
