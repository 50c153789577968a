package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/words"
)

var toneNames = map[string]words.Text{
	"": "No tone", coverage.NoTone: "No tone", coverage.Positive: "Positive", coverage.Neutral: "Neutral", coverage.Negative: "Negative",
}

// Tones are the choices of a menu.
func (v *visit) Tones() []option { return v.named(toneNames, coverage.Tones...) }

// back is the query of the page that a form was on. Being only a query, it cannot lead off the site.
func (v *visit) back() url.Values {
	query, _ := url.ParseQuery(v.r.FormValue("back")) // what could be read will do
	return query
}

// toList ends a form's request in the list of mentions that it came from, at the row of what it chose.
func toList(v *visit, editErr error, chosen []string, notice string, changes ...string) error {
	back, fragment := v.back(), ""
	for row, ids := range strings.Fields(v.r.FormValue("rows")) {
		within := strings.Split(ids, ",") // the event's, and then its articles'
		if at := slices.IndexFunc(within, func(id string) bool { return slices.Contains(chosen, id) }); at >= 0 {
			fragment = fmt.Sprint("#row-", row)
			if at > 0 {
				back.Set("open", within[0])
			}
			break
		}
	}
	if row, err := strconv.Atoi(back.Get("row")); err == nil {
		fragment = fmt.Sprint("#row-", row)
	}
	return v.done(editErr, link("/", back, "row", "")+fragment, notice, changes...)
}

// typedTriage reads the button that was pressed.
func typedTriage(v *visit) (edit coverage.TriageEdit, err error) {
	switch pressed := v.r.FormValue("set"); pressed {
	case "tag":
		edit.AddTags = v.list("tags", ",;")
	case "untag":
		edit.RemoveTags = v.list("tags", ",;")
	case "note":
		if edit.AddNote = v.value("note"); edit.AddNote == "" {
			err = v.refuse("Write the note first. It is added to what the ticked ones have.")
		}
	case "mark", "unmark":
		edit.Marked = new(pressed == "mark")
	case "hide", "restore":
		edit.Hidden = new(pressed == "hide")
	case coverage.Positive, coverage.Neutral, coverage.Negative, coverage.NoTone:
		edit.Tone = &pressed
	case "read":
	default:
		err = v.refuse("The form could not be read.")
	}
	return edit, err
}

// triageMentions changes only what the list showed, and so nothing that its filters left out.
func triageMentions(v *visit) error {
	shown, shownErr := choose(v, v.back())
	edit, editErr := typedTriage(v)
	if err := cmp.Or(shownErr, editErr); err != nil {
		return err
	}
	if shown.Period != "" { // it slides, and its oldest mentions may have left it since they were shown
		shown.Filter.Since = shown.Filter.Since.Add(-time.Hour)
	}
	chosen := coverage.Selection{Articles: v.r.Form["article"], Events: v.r.Form["event"]}
	for id := range strings.FieldsSeq(v.value("seen")) {
		report, _ := coverage.ParseKey(id)
		chosen.Seen = append(chosen.Seen, report)
	}
	return applyTriage(v, shown.Filter, chosen, edit)
}

func applyTriage(v *visit, filter coverage.Filter, chosen coverage.Selection, edit coverage.TriageEdit) error {
	result, err := v.analyst.Coverage.Triage(v.ctx(), filter, chosen, edit)
	ids := slices.Concat(chosen.Articles, chosen.Events)
	switch {
	case edit.Hidden != nil && *edit.Hidden && result.Undo != 0:
		return toList(v, err, ids, "", "hid", strconv.FormatInt(result.Undo, 10))
	case v.r.FormValue("set") == "read" && errors.Is(err, model.ErrNotFound): // a colleague was quicker
		return toList(v, nil, ids, "read")
	case v.r.FormValue("set") == "read":
		return toList(v, err, ids, "read")
	}
	return toList(v, err, ids, "changed", "n", strconv.Itoa(result.Changed))
}

func undoHiding(v *visit) error {
	stamp, err := strconv.ParseInt(v.value("hid"), 10, 64)
	if err != nil {
		return v.refuse("The form could not be read.")
	}
	return toList(v, v.analyst.Coverage.UndoHiding(v.ctx(), stamp), nil, "restored")
}
