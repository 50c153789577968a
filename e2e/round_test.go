package e2e

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"medya/internal/db/dbtest"
	"medya/internal/model/address"
)

// round is an analyst at the keyboard.
type round struct {
	tab
	stack *stack
	paper site
}

// keys types without waiting for any answer, as a quick analyst does.
func (r round) keys(typed string) {
	for _, key := range typed {
		r.press(input.Key(key))
	}
}

// settle waits until all that was typed has been answered.
func (r round) settle() {
	r.t.Helper()
	eventually(r.t, "the script's requests", func() bool { return r.MustEval(`() => document.documentElement.ariaBusy != "true"`).Bool() })
}

func (r round) top() float64 {
	return r.MustEval(`() => document.querySelector(".current").getBoundingClientRect().top`).Num()
}

func (r round) does(typed string) { r.t.Helper(); r.keys(typed); r.settle() }

var (
	roundCustomers = []string{"Kestane", "Lodos", "Poyraz", "Karayel", "Zeytin"}
	// roundRows has more than a page for the first customer.
	roundRows = []int{32, 17, 17, 17, 17}
)

// headline shares no word but the name with any other, so that each is an event of its own.
func headline(name string, nth int) string {
	words := []string{name}
	for i := range 4 {
		words = append(words, strings.Map(func(digit rune) rune { return 'g' + (digit*7)%19 }, fmt.Sprintf("%x", address.Hash(name, fmt.Sprint(nth, i))))[:8])
	}
	return strings.Join(words, " ")
}

func newRound(t *testing.T) round {
	s, p := up(t), newSite(t)
	var titles []string
	for i, name := range roundCustomers {
		s.run("watch", "add", name, name, "--customer", name, "--role", "own")
		for nth := range roundRows[i] {
			titles = append(titles, headline(name, nth))
		}
	}
	titles[0] = "Kestane hakkında rüşvet soruşturması başlatıldı, genel müdür ile iki yardımcısı gözaltına alındı"
	_, url := p.serve("/rss", titles...)
	s.feed("add", url)
	s.await(100, "coverage")
	eventually(t, "the events", func() bool { return s.count("(SELECT DISTINCT event FROM coverage)") == 100 })
	r := round{s.adminsTab(), s, p}
	r.open(s.addresses.Web + "/?lang=en")
	return r
}

// arrive has another outlet carry some headlines.
func (r round) arrive(titles ...string) {
	r.t.Helper()
	before := r.stack.count("items")
	_, url := newSite(r.t).serve("/rss", titles...)
	r.stack.feed("add", url)
	r.stack.await(before+len(titles), "items")
}

func TestTheMorningRoundByKeyboard(t *testing.T) {
	r := newRound(t)
	contains(t, r.text(".desk li"), "Kestane", "1 concern", "rüşvet")
	r.MustEval(`() => { window.isSamePage = true }`)
	// want has what each headline should end up with, as a condition.
	want, edits := map[string]string{}, []struct{ key, outcome string }{
		{"1", "tone = 'positive'"}, {"2", "tone = 'neutral'"}, {"3", "tone = 'negative'"}, {"s", "marked"}, {"h", "hidden"}, {"", "tone = '' AND NOT marked"},
	}
	var unseen []string
	for i := range roundCustomers {
		r.does("n")
		name := r.text("h1")
		for nth := range roundRows[slices.Index(roundCustomers, name)] {
			title, edit := r.text(".current .headline"), edits[(i+nth)%len(edits)]
			if i == 0 && nth == 0 {
				edit.key, edit.outcome = "c", "tone = 'negative' AND concern = 'legal'"
			}
			if nth == 3 { // a reprint of this row, which is seen, and news in other words, which is not
				r.arrive(title, headline(name, 100))
				unseen = append(unseen, headline(name, 100))
			}
			if _, isRepeated := want[title]; isRepeated {
				t.Fatalf("%q came twice", title)
			}
			want[title] = edit.outcome
			r.keys(edit.key + "j")
			if nth%5 == 4 || nth >= eventsOnAPage-4 {
				before := r.top()
				r.settle()
				if moved := r.top() - before; math.Abs(moved) > 1 {
					t.Fatalf("row %d of %s has jumped by %.0f pixels", nth, name, moved)
				}
			}
			for slices.Contains(unseen, r.text(".current .headline")) && nth+1 < roundRows[slices.Index(roundCustomers, name)] {
				r.press(input.ArrowDown) // which leaves it unread
			}
		}
	}
	r.does("n")
	r.shows("The round is finished", "Unread events: 5")
	equal(t, "no page was loaded", r.MustEval(`() => window.isSamePage`).Bool(), true)
	equal(t, "rows", len(want), 100)
	titlesOf := map[string][]string{}
	for title, outcome := range want {
		titlesOf[outcome] = append(titlesOf[outcome], title)
	}
	for outcome, titles := range titlesOf {
		if outcome == "hidden" {
			r.stack.expect(0, "coverage WHERE title IN ?", titles)
		} else {
			r.stack.expect(r.stack.count("items WHERE title IN ?", titles), "coverage WHERE title IN ? AND "+outcome, titles)
		}
	}
	var unread []string
	for _, article := range lines[struct{ Title string }](r.stack, "coverage", "--unread") {
		unread = append(unread, article.Title)
	}
	dbtest.Same(t, "what is unread", unread, unseen...)

	r.correctsItself()
	r.survivesTheSession()
}

const eventsOnAPage = 25

// correctsItself tags, edits and undoes, while the row stays where it is.
func (r round) correctsItself() {
	r.does("n")
	title := r.text(".current .headline")
	before, its := r.top(), "coverage WHERE title = '"+title+"' AND "
	r.keys("3st")
	r.MustInsertText("kriz")
	r.press(input.Enter)
	r.does("1")
	r.stack.expect(1, its+"tone = 'positive' AND marked AND tags = ['kriz']")
	r.does("hz")
	r.does("zz")
	r.stack.expect(1, its+"tone = 'negative' AND marked AND tags = []")
	r.does("ehisse") // all of which is the note, though the editor is not there yet
	r.find("#editing button").MustClick()
	eventually(r.t, "the note", func() bool { return strings.Contains(r.text(".current"), "hisse") })
	equal(r.t, "the row's place", r.top(), before)
	equal(r.t, "no page was loaded", r.MustEval(`() => window.isSamePage`).Bool(), true)
}

func (r round) survivesTheSession() {
	r.settle()
	r.MustSetCookies()
	r.does("2n")
	contains(r.t, r.text("#told"), "Your session has ended")
	r.find(".current.failed")
}
