package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
	if back.Has("timeline") && slices.Contains(changes, "hid") { // its event may be gone, and only the list offers to undo
		back = url.Values{"customer": back["customer"]}
	}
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
	return v.done(editErr, placeOf(back)+fragment, notice, changes...)
}

// placeOf is the address that a form's `back` stands for: a list or an event's timeline, and perhaps a row of it.
func placeOf(back url.Values) string {
	address := link("/", back, "row", "")
	if event, isKey := coverage.ParseKey(back.Get("timeline")); isKey {
		address = "/events/" + coverage.FormatKey(event)
	}
	if row, err := strconv.Atoi(back.Get("row")); err == nil {
		address += fmt.Sprint("#row-", row)
	}
	return address
}

// typedTriage reads the button that was pressed.
func typedTriage(v *visit) (edit coverage.TriageEdit, err error) {
	switch pressed := v.r.FormValue("set"); pressed {
	case "tag":
		if edit.AddTags = v.list("tags", ",;"); edit.AddTags == nil {
			err = v.refuse("Write the tag first.")
		}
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
	case "confirm":
		edit.Tones = map[uint64]string{}
		for _, id := range v.r.Form["of"] {
			watchID, _ := parseID(id) // no watch has the ID 0
			edit.Tones[watchID] = coverage.Negative
		}
	case "read":
	default:
		err = v.refuse("The form could not be read.")
	}
	return edit, err
}

// shownAt is when the page was made that a form was on.
func shownAt(v *visit) time.Time {
	if milliseconds, err := strconv.ParseInt(v.value("at"), 10, 64); err == nil {
		return time.UnixMilli(milliseconds)
	}
	return time.Now()
}

// shownList is the list that a form was on. Its filter picks what the list showed, and so nothing that it left out or that has come since.
func shownList(v *visit) (selection, error) {
	list, err := choose(v, v.back())
	shown := coverage.Shown{At: shownAt(v)}
	for id := range strings.FieldsSeq(v.value("seen")) {
		report, _ := coverage.ParseKey(id)
		shown.Reports = append(shown.Reports, report)
	}
	if list.Filter.Shown = &shown; err == nil && list.Period != "" { // it slides, and its oldest mentions may have left it since
		list.Filter.Since, _, err = coverage.Dates(list.Period, "", "", shown.At.Add(-time.Minute).In(v.zone))
	}
	return list, err
}

// typedEdit reads a list's form. A concern is confirmed for its own voice, whichever watches the list is of.
func typedEdit(v *visit) (list selection, filter coverage.Filter, edit coverage.TriageEdit, err error) {
	list, listErr := shownList(v)
	edit, editErr := typedTriage(v)
	if filter = list.Filter; edit.Tones != nil {
		filter.WatchIDs = slices.Collect(maps.Keys(edit.Tones))
		filter.WatchID, filter.Role, filter.Voice, filter.Tone, filter.Concerns, filter.InHeadline = 0, "", "", "", false, nil
	}
	return list, filter, edit, cmp.Or(listErr, editErr)
}

func chosenRows(v *visit) coverage.Selection {
	return coverage.Selection{Articles: v.r.Form["article"], Events: v.r.Form["event"]}
}

func triageMentions(v *visit) error {
	list, filter, edit, err := typedEdit(v)
	if err != nil {
		return err
	}
	if v.r.FormValue("then") == "next" {
		if _, err := v.analyst.Coverage.Triage(v.ctx(), filter, chosenRows(v), edit); err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
		return v.redirect(list.NextCustomer())
	}
	return applyTriage(v, filter, chosenRows(v), edit)
}

func applyTriage(v *visit, filter coverage.Filter, chosen coverage.Selection, edit coverage.TriageEdit) error {
	result, err := v.analyst.Coverage.Triage(v.ctx(), filter, chosen, edit)
	ids := slices.Concat(chosen.Articles, chosen.Events)
	switch {
	case edit.Hidden != nil && *edit.Hidden && result.Hiding != 0:
		return toList(v, err, ids, "", "hid", strconv.FormatInt(result.Hiding, 10))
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
