package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/service"
)

var toneNames = map[string]string{"": "No tone", model.NoTone: "No tone", model.Positive: "Positive", model.Neutral: "Neutral", model.Negative: "Negative"}

// Tones are the choices of a menu.
func (v *visit) Tones() []option { return v.named(toneNames, model.Tones...) }

// back is the query of the page that a form was on. Being only a query, it cannot lead off the site.
func (v *visit) back() url.Values {
	query, _ := url.ParseQuery(v.r.FormValue("back")) // what could be read will do
	return query
}

// toList ends a form's request in the list of mentions that it came from, at the row of what it chose.
func (v *visit) toList(editErr error, chosen []string, notice string, changes ...string) error {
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

// triageEdit reads the button that was pressed.
func (v *visit) triageEdit() (edit service.TriageEdit, err error) {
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
	case model.Positive, model.Neutral, model.Negative, model.NoTone:
		edit.Tone = &pressed
	case "read":
	default:
		err = v.refuse("The form could not be read.")
	}
	return edit, err
}

// triage changes only what the list showed, and so nothing that its filters left out.
func (s *site) triage(v *visit) error {
	shown, shownErr := v.choose(v.back())
	edit, editErr := v.triageEdit()
	if err := cmp.Or(shownErr, editErr); err != nil {
		return err
	}
	if shown.Period != "" { // it slides, and its oldest mentions may have left it since they were shown
		shown.Filter.Since = shown.Filter.Since.Add(-time.Hour)
	}
	return v.applyTriage(shown.Filter, model.Selection{Mentions: v.r.Form["mention"], Events: v.r.Form["event"]}, edit)
}

func (v *visit) applyTriage(filter model.MentionFilter, chosen model.Selection, edit service.TriageEdit) error {
	result, err := v.analyst.Triage(v.ctx(), filter, chosen, edit)
	ids := slices.Concat(chosen.Mentions, chosen.Events)
	switch {
	case edit.Hidden != nil && *edit.Hidden && result.Undo != 0:
		return v.toList(err, ids, "", "hid", strconv.FormatInt(result.Undo, 10))
	case v.r.FormValue("set") == "read":
		return v.toList(err, ids, "read")
	}
	return v.toList(err, ids, "changed", "n", strconv.Itoa(result.Changed))
}

// hide hides a mention or a whole story, or puts it back.
func (s *site) hide(v *visit) error {
	chosen := model.Selection{Mentions: []string{v.value("mention")}}
	if v.value("story") != "" {
		chosen = model.Selection{Stories: []string{v.value("story")}}
	}
	return v.applyTriage(model.MentionFilter{}, chosen, service.TriageEdit{Hidden: new(v.value("undo") == "")})
}

func undoHiding(v *visit) error {
	stamp, err := strconv.ParseInt(v.value("hid"), 10, 64)
	if err != nil {
		return v.refuse("The form could not be read.")
	}
	return v.toList(v.analyst.UndoHiding(v.ctx(), stamp), nil, "restored")
}

// mention is the page on which all that is said of one mention is edited.
func mention(v *visit) error {
	m, isHidden, err := v.analyst.Mention(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	editing := v.form("save", v.say("Save"),
		v.tagsField(m.Tags...), menu("tone", v.say("Tone"), m.Tone, append(v.named(toneNames, ""), v.Tones()...)),
		input("textarea", "note", v.say("Note"), m.Note).hint(v.say("Clients never see it.")),
		checkbox("marked", v.say("For the report"), m.Marked), checkbox("hidden", v.say("Hidden"), isHidden))
	back := v.back()
	editing.Cancel = link("/", back, "row", "") + "#row-" + url.PathEscape(back.Get("row"))
	return v.show(screen{
		Under: "mentions", Heading: m.Watch, Lead: m.Customer, Up: action{Text: v.say("Mentions"), To: editing.Cancel}, IsNarrow: true,
		Cards: []card{{Headlines: []model.Mention{m}, Form: editing}},
	})
}

func saveMention(v *visit) error {
	return v.applyTriage(model.MentionFilter{}, model.Selection{Mentions: []string{v.r.PathValue("id")}}, service.TriageEdit{
		Tags: new(v.list("tags", ",;")), Tone: new(v.value("tone")), Note: new(v.value("note")), Marked: new(v.isTicked("marked")), Hidden: new(v.isTicked("hidden")),
	})
}
