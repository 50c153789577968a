package web

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
)

// screen is a page of lists and forms that needs no template of its own. Its texts are in the visitor's language.
type screen struct {
	*visit
	// Under is the section of the menu in which it belongs.
	Under         string
	Heading, Lead string
	Up            action
	Tabs, Actions []action
	Cards         []card
	// IsNarrow suits a page that is mostly one form.
	IsNarrow bool
	// Searches offers a search of the list that onePage has cut.
	Searches bool
}

// action is a link, or a button that posts to an address.
type action struct {
	Text, To string
	Posts    bool
	// Class is "primary", "danger" or "current".
	Class string
}

// card shows those of its parts that are set, in this order.
type card struct {
	ID, Title string
	Actions   []action
	Text      string
	Progress  *progress
	Figures   []fact
	Chart     *chart
	Legend    []rank
	Map       []tile
	// Copied is a text to be selected with one click.
	Copied    string
	Facts     []fact
	Filters   []filter
	Table     *table
	Lines     []string
	Headlines []coverage.Mention
	Form      *form
}

type progress struct{ Done, Total int }

// filter leads to a part of a card's table.
type filter struct {
	Text, To, Class string
	Count           int
	IsCurrent       bool
}

type fact struct {
	Name, Value string
	// IsCopied sets the value apart, to be selected with one click.
	IsCopied bool
}

type table struct {
	Columns []string
	Rows    [][]cell
	// Empty stands in for a table without rows.
	Empty string
	Pager pager
}

func (t *table) add(cells ...cell) { t.Rows = append(t.Rows, cells) }

type cell struct {
	Text, To, Detail string
	// Badge is the class of a colour in which Text is set, if any.
	Badge   string
	IsCode  bool
	Actions []action
}

// show gives a form that was refused its input back.
func (v *visit) show(page screen) error {
	page.visit = v
	status := formStatus(v)
	for _, c := range page.Cards {
		if c.Form != nil && v.Problem != "" && c.Form.Do == v.refused {
			c.Form.keep(v.typed)
			c.Form.Problem, v.Problem = v.Problem, ""
		}
	}
	v.Section = page.Under
	return v.render(status, "screen", page.Heading, page)
}

// formStatus is that of a page which may be showing why its form was refused.
func formStatus(v *visit) int {
	if v.Problem != "" {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

// confirm asks before something is destroyed. The answer is posted to the address that asks.
func (v *visit) confirm(under, question, yes string, what card, fields ...field) error {
	query := v.r.URL.Query()
	what.Form = &form{
		Do: query.Get("do"), To: v.here("do", query.Get("do"), "id", query.Get("id")), Fields: fields,
		Buttons: []action{{Text: yes, Class: "danger"}}, Cancel: v.here(),
	}
	return v.show(screen{Under: under, Heading: question, IsNarrow: true, Cards: []card{what}})
}

// here is the address of this page without what a form added to it, and with pairs of names and values.
func (v *visit) here(changes ...string) string {
	asked, kept := v.r.URL.Query(), url.Values{}
	for _, name := range []string{"name", "email", "domain", "customer", "watch", "q", "state", "province", "page", "back", "dossier", "kind", "seed"} {
		kept[name] = asked[name]
	}
	return link(v.r.URL.Path, kept, changes...)
}

// button posts at once. asking leads to a page that asks first.
func (v *visit) button(text, do string, changes ...string) action {
	return action{Text: text, To: v.here(append(changes, "do", do)...), Posts: true}
}

func (v *visit) asking(text, do string, changes ...string) action {
	return action{Text: text + "…", To: v.here(append(changes, "do", do)...)}
}

func (v *visit) tabs(all ...action) []action {
	for i := range all {
		if all[i].To == v.r.URL.Path {
			all[i].Class = "current"
		}
	}
	return all
}

const rowsPerPage = 50

// onePage keeps those of a list that the address asks for by its search and its page.
func onePage[T any](v *visit, all []T, searched func(T) string) ([]T, pager) {
	query := v.r.URL.Query()
	for word := range strings.FieldsSeq(query.Get("q")) {
		all = slices.DeleteFunc(all, func(one T) bool { return !strings.Contains(model.BareName(searched(one)), model.BareName(word)) })
	}
	number := min(pageNumber(query), 1+max(len(all)-1, 0)/rowsPerPage)
	rest := all[(number-1)*rowsPerPage:]
	kept := url.Values{"q": query["q"], "name": query["name"], "customer": query["customer"], "state": query["state"], "province": query["province"]}
	return rest[:min(len(rest), rowsPerPage)], newPager(v.r.URL.Path, kept, number, len(rest) > rowsPerPage)
}

// Search is what a screen's list is searched for.
func (p screen) Search() string { return p.r.URL.Query().Get("q") }

func headlinesOf(texts []coverage.Text) (headlines []coverage.Mention) {
	for _, text := range texts {
		headlines = append(headlines, coverage.Mention{Title: text.Title, Link: text.Link, Source: text.Source, FirstSeen: text.FirstSeen})
	}
	return headlines
}

const headlinesPerPage = 500

// pageThrough shows a page of what a preview would delete. The preview's form leads to the others, because what it was asked is posted.
func pageThrough(v *visit, items []coverage.Text, shown *card, asking *form) {
	number := min(pageNumber(v.r.URL.Query()), 1+max(len(items)-1, 0)/headlinesPerPage)
	first, end := (number-1)*headlinesPerPage, min(number*headlinesPerPage, len(items))
	shown.Headlines = headlinesOf(items[first:end])
	if len(items) > headlinesPerPage {
		shown.Facts = append(shown.Facts, fact{Name: v.say("Shown here"), Value: v.Language.Number(first+1) + "–" + v.Language.Number(end)})
	}
	if number > 1 {
		asking.Buttons = append(asking.Buttons, action{Text: "← " + v.say("Previous"), To: v.here("do", "preview", "page", strconv.Itoa(number-1))})
	}
	if end < len(items) {
		asking.Buttons = append(asking.Buttons, action{Text: v.say("Next") + " →", To: v.here("do", "preview", "page", strconv.Itoa(number+1))})
	}
}

// whatGoes is for the question before mentions are deleted. It leads to them, as far back as any are kept.
func whatGoes(v *visit, what card, filter ...string) card {
	from := time.Now().In(v.zone).Add(-v.retention).Format(time.DateOnly)
	what.Title, what.Actions = v.say("What goes"), []action{{Text: v.say("Read the mentions"), To: link("/", nil, append(filter, "from", from)...)}}
	return what
}
