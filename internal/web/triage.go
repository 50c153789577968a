package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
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
		within := strings.Split(ids, ",") // the event's, and then its mentions'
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
		edit.Note = new(v.value("note"))
	case "mark", "unmark":
		edit.Marked = new(pressed == "mark")
	case "hide", "restore":
		edit.Hidden = new(pressed == "hide")
	case "hide-everywhere", "restore-everywhere":
		edit.Hidden, edit.ForCustomer = new(pressed == "hide-everywhere"), true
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
	return applyTriage(v, shown.Filter, coverage.Selection{Mentions: v.r.Form["mention"], Events: v.r.Form["event"]}, edit)
}

func applyTriage(v *visit, filter coverage.MentionFilter, chosen coverage.Selection, edit coverage.TriageEdit) error {
	result, err := v.analyst.Coverage.Triage(v.ctx(), filter, chosen, edit)
	ids := slices.Concat(chosen.Mentions, chosen.Events)
	switch {
	case edit.Hidden != nil && *edit.Hidden && result.Undo != 0:
		return toList(v, err, ids, "", "hid", strconv.FormatInt(result.Undo, 10))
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

// mention is the page on which all that is said of one mention is edited.
func mention(v *visit) error {
	m, isHidden, err := v.analyst.Coverage.Mention(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	editing := v.form("save", v.say("Save"),
		tagsField(v, m.Tags...), menu("tone", v.say("Tone"), m.Tone, append(v.named(toneNames, ""), v.Tones()...)),
		input("textarea", "note", v.say("Note"), m.Note).hint(v.say("Clients never see it.")),
		checkbox("marked", v.say("For the report"), m.Marked), checkbox("hidden", v.say("Hidden"), isHidden))
	back := v.back()
	editing.Cancel = link("/", back, "row", "") + "#row-" + url.PathEscape(back.Get("row"))
	return v.show(screen{
		Under: "mentions", Heading: m.Watch, Lead: m.Customer, Up: action{Text: v.say("Mentions"), To: editing.Cancel}, IsNarrow: true,
		Cards: []card{{Headlines: []coverage.Mention{m}, Form: editing}},
	})
}

func saveMention(v *visit) error {
	return applyTriage(v, coverage.MentionFilter{}, coverage.Selection{Mentions: []string{v.r.PathValue("id")}}, coverage.TriageEdit{
		Tags: new(v.list("tags", ",;")), Tone: new(v.value("tone")), Note: new(v.value("note")), Marked: new(v.isTicked("marked")), Hidden: new(v.isTicked("hidden")),
	})
}
