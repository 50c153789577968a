package web

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/feed"
	"medya/internal/words"
)

// form posts to its own page's address with ?do=, so that a refusal can show that page again.
type form struct {
	Do, To  string
	Fields  []field
	Buttons []action
	// Cancel is where the visitor can go instead.
	Cancel  string
	Problem string
	// Note stands in small print below the buttons.
	Note string
}

func (v *visit) form(do, button string, fields ...field) *form {
	return &form{Do: do, To: v.here("do", do), Fields: fields, Buttons: []action{{Text: button, Class: "primary"}}}
}

// Uploads reports whether the form takes a file.
func (f *form) Uploads() bool {
	return slices.ContainsFunc(f.Fields, func(one field) bool { return one.Type == "file" })
}

func (f *form) keep(typed url.Values) {
	for i := range f.Fields {
		f.Fields[i].Values = typed[f.Fields[i].Name]
	}
}

type field struct {
	// Type is that of an input, or "textarea", "select", "checkboxes" or "step", which is a heading among the fields.
	Type, Name, Label, Hint string
	Values                  []string
	// Options are the choices, or for text the suggestions.
	Options    []option
	IsRequired bool
	// IsShort lets the next short field stand beside it.
	IsShort bool
	// IsProse makes a textarea tall, and has its spelling checked.
	IsProse bool
}

type option struct{ Key, Name string }

func input(kind, name, label, value string) field {
	return field{Type: kind, Name: name, Label: label, Values: []string{value}}
}

func text(name, label, value string) field { return input("text", name, label, value) }

func hidden(name, value string) field { return input("hidden", name, "", value) }

func menu(name, label, value string, options []option) field {
	return input("select", name, label, value).among(options).short()
}

func checkbox(name, label string, isTicked bool) field {
	return input("checkbox", name, label, strconv.FormatBool(isTicked))
}

func (f field) among(options []option) field { f.Options = options; return f }
func (f field) hint(text string) field       { f.Hint = text; return f }
func (f field) required() field              { f.IsRequired = true; return f }
func (f field) short() field                 { f.IsShort = true; return f }

// Value is what the field holds.
func (f field) Value() string { return strings.Join(f.Values, "") }

// Has reports whether a choice is made.
func (f field) Has(key string) bool { return slices.Contains(f.Values, key) }

func optionsOf(names []string) (options []option) {
	for _, name := range names {
		options = append(options, option{name, name})
	}
	return options
}

// named gives keys the names that a table has for them, in the visitor's language.
func (v *visit) named(names map[string]words.Text, keys ...string) (options []option) {
	for _, key := range keys {
		options = append(options, option{key, v.say(names[key])})
	}
	return options
}

// value is what was typed into a field. Browsers send a line's end as two characters.
func (v *visit) value(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(v.r.PostFormValue(name), ""), "\r\n", "\n"))
}

func (v *visit) isTicked(name string) bool { return v.value(name) == "true" }

// list splits a field at the ends of lines, and at any of some more separators.
func (v *visit) list(name, separators string) (items []string) {
	for item := range strings.FieldsFuncSeq(v.value(name), func(r rune) bool { return strings.ContainsRune("\n"+separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (v *visit) addresses(name string) []string { return v.list(name, ",; \t") }

func (v *visit) number(name string) (int, error) {
	n, err := strconv.Atoi("0" + v.value(name))
	if err != nil {
		return 0, v.refuse("“%s” is not a whole number.", v.value(name))
	}
	return n, nil
}

func timeField(v *visit, name, label string, t time.Time) field {
	if t.IsZero() {
		return input("datetime-local", name, label, "").short()
	}
	return input("datetime-local", name, label, t.In(v.zone).Format("2006-01-02T15:04")).short()
}

// typedTime is zero for an empty field.
func typedTime(v *visit, name string) (time.Time, error) {
	t, isTime := feed.ParseDate(v.value(name), v.zone)
	if !isTime && v.value(name) != "" {
		return t, v.refuse("“%s” is not a date and time.", v.value(name))
	}
	return t, nil
}

// file is the content of the file that a form was given.
func (v *visit) file() ([]byte, error) {
	file, _, err := v.r.FormFile("file")
	if err != nil {
		return nil, v.refuse("Choose a file.")
	}
	defer file.Close()
	return io.ReadAll(file)
}

// submit serves a form. If its edit is refused, a page is shown again with the cause and with what was typed.
func submit(show, edit handler) handler {
	return func(v *visit) error {
		err := readForm(v)
		if err == nil {
			err = edit(v)
		}
		problem, isRefused := v.explain(err)
		if !isRefused {
			return err
		}
		v.Problem, v.typed, v.refused = problem, v.r.PostForm, v.r.URL.Query().Get("do")
		return show(v)
	}
}

func readForm(v *visit) error {
	err := v.r.ParseForm()
	if err == nil {
		err = v.r.ParseMultipartForm(maxUpload)
	}
	if tooLarge, found := errors.AsType[*http.MaxBytesError](err); found {
		return v.refuse("That is over the limit of %d MB.", tooLarge.Limit>>20)
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return v.refuse("The form could not be read.")
	}
	return nil
}

// notices say what the form that led to a page did. They are named in its address, so that any worker can show them.
var notices = map[string]words.Text{
	"saved": "Saved.", "removed": "Removed.", "tested": "The test was delivered.", "sent": "The digest was sent.", "lifted": "Lifted.",
	"revoked": "The address is revoked.", "restored": "Restored.", "read": "Noted as looked at.", "polled": "It has been polled.",
	"watching":   "The watch is saved. Mentions from the last few days may take a moment to appear.",
	"excepted":   "The exception is added. Past mentions stay.",
	"declined":   "It will not be proposed again.",
	"finished":   "The round is finished.",
	"changed":    "Articles changed: %d.",
	"ruled":      "The rule is saved. Past articles that it changed: %d.",
	"moved":      "The watch is moved, and has no Atom address. Alerts that were removed: %d.",
	"unreadable": "The feed could not be read. The cause is on this page.",
	"granted":    "Saved. Feeds that it covers: %d.",
	"ungranted":  "It is saved, but covers no feed. Check the domain’s spelling.",
	"undone":     "It is undone.",
	"lost":       "The file is no longer kept. Choose it again.",
	"published":  "It is published. Its link is the first below.",
	"pressed":    "Outlets added: %d.",
	"resumed":    "Feeds resumed: %d.",
}

// Notice is for the top of the page.
func (v *visit) Notice() string {
	query := v.r.URL.Query()
	notice := notices[query.Get("told")]
	if n, _ := strconv.Atoi(query.Get("n")); strings.Contains(string(notice), "%d") {
		return v.say(notice, n)
	}
	return v.say(notice)
}

// done ends a form's request at a page that tells of it, unless the edit failed.
func (v *visit) done(editErr error, to, notice string, changes ...string) error {
	if editErr != nil {
		return editErr
	}
	u, err := url.Parse(to)
	if err != nil {
		return err
	}
	u.RawQuery = queryOf(link("", u.Query(), append(changes, "told", notice)...))
	return v.redirect(u.String())
}

func queryOf(address string) string {
	_, query, _ := strings.Cut(address, "?")
	return query
}
