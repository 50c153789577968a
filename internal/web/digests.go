package web

import (
	"cmp"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"medya/internal/customer"
	"medya/internal/deliver/digest"
	"medya/internal/model"
	"medya/internal/words"
)

var (
	everyNames      = map[string]words.Text{model.Daily: "Every day", model.Weekly: "On Mondays", model.Monthly: "On the 1st of the month"}
	atDeadlineNames = map[string]words.Text{digest.Remind: "Remind the approver", digest.SendAnyway: "Send it anyway"}
	languageOptions = []option{{words.Turkish, "Türkçe"}, {words.English, "English"}}
)

func digestPage(d digest.Digest) string { return "/digests/" + d.ID.String() }

func digestsCard(v *visit, digests []digest.Digest) card {
	list := &table{Columns: []string{v.say("Goes to"), v.say("Customer"), v.say("When"), v.say("Delivery")}, Empty: v.say("No digest is here.")}
	for _, d := range digests {
		list.add(cell{Text: strings.Join(d.Emails, ", "), To: digestPage(d)}, cell{Text: d.Customer},
			cell{Text: v.say(everyNames[d.Every]) + ", " + d.At, Detail: d.Timezone}, v.digestDelivery(d))
	}
	return card{ID: "digests", Title: v.say("Digests"), Table: list}
}

func digestFields(v *visit, d digest.Digest) []field {
	return []field{
		text("emails", v.say("Goes to"), strings.Join(d.Emails, ", ")).required().hint(v.say("E-mail addresses, with commas between them.")),
		menu("every", v.say("How often"), d.Every, v.named(everyNames, model.Daily, model.Weekly, model.Monthly)),
		input("time", "at", v.say("At"), d.At).required().short(),
		menu("language", v.say("Language"), d.Language, languageOptions),
		text("timezone", v.say("Time zone"), d.Timezone).required().short(),
		checkbox("report", v.say("Attach the report on the month before"), d.Report).
			hint(v.say("For a monthly digest. The report shows all of the customer’s watches but the internal ones.")),
		input("email", "approver", v.say("Approver"), d.Approver).
			hint(v.say("This address is mailed a draft, and the digest waits for approval. Leave it empty to send at once.")),
		input("time", "deadline", v.say("Deadline"), d.Deadline).short().hint(v.say("An hour after the draft, if empty.")),
		menu("at_deadline", v.say("At the deadline"), d.AtDeadline, v.named(atDeadlineNames, digest.Remind, digest.SendAnyway)),
	}
}

// givenValue is what was typed into a field, or nil if the form has no such field.
func givenValue(v *visit, name string) *string {
	if !v.r.PostForm.Has(name) {
		return nil
	}
	return new(v.value(name))
}

func typedDigest(v *visit) digest.Edit {
	return digest.Edit{
		Emails: new(v.addresses("emails")), Every: givenValue(v, "every"), At: givenValue(v, "at"), Language: givenValue(v, "language"),
		Timezone: givenValue(v, "timezone"),
		Report:   new(v.isTicked("report")), Approver: givenValue(v, "approver"), Deadline: givenValue(v, "deadline"), AtDeadline: givenValue(v, "at_deadline"),
	}
}

func newDigest(v *visit, c customer.Customer) error {
	d := digest.Usual
	d.Timezone = v.Zone()
	return v.show(screen{
		Under: "customers", Heading: v.say("Add a digest"), Up: action{Text: c.Name, To: customerPage(c.Name)}, IsNarrow: true,
		Cards: []card{{Form: v.form("save", v.say("Add the digest"), digestFields(v, d)...)}},
	})
}

func addDigest(v *visit, c customer.Customer) error {
	d, err := v.analyst.Digests.Add(v.ctx(), c.Name, typedDigest(v))
	return v.done(err, digestPage(d), "saved")
}

func onDigest(page func(*visit, digest.Digest) error) handler {
	return func(v *visit) error {
		d, err := v.analyst.Digests.Find(v.ctx(), v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, d)
	}
}

func showDigest(v *visit, d digest.Digest) error {
	watches, err := v.service.Customers.WatchChoices(v.ctx(), d.Customer, math.MaxInt)
	if err != nil {
		return err
	}
	cards := []card{nextDigestCard(v, d), digestDeliveryCard(v, d)}
	if watches = slices.DeleteFunc(watches, func(w customer.Watch) bool { return w.Internal }); len(watches) > 0 {
		cards = append(cards, sectionsCard(v, d, watches))
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Digest: %s", d.Customer), Up: action{Text: d.Customer, To: customerPage(d.Customer)}, IsNarrow: true,
		Actions: []action{v.asking(v.say("Remove"), "remove")},
		Cards:   append(cards, card{Title: v.say("Settings"), Form: v.form("save", v.say("Save"), digestFields(v, d)...)}),
	})
}

// nextDigestCard has all its buttons in the note's form, so that each takes along what has been typed.
func nextDigestCard(v *visit, d digest.Digest) card {
	note := v.form("note", v.say("Save the note"), hidden(was+"note", d.Note),
		input("textarea", "note", v.say("Editor’s note"), d.Note).hint(v.say("It stands at the top of the next digest only.")))
	if v.refused != "" && v.typed.Has("note") {
		v.refused = note.Do
	}
	next := card{Title: v.say("The next digest"), Form: note}
	note.Buttons = append(note.Buttons, action{Text: v.say("Preview"), To: v.here("do", "note", "then", "preview")})
	if v.Actor.UserID != "" {
		note.Buttons = append(note.Buttons, action{Text: v.say("Send a test to me"), To: v.here("do", "test")})
	}
	if d.WaitingSince.IsZero() {
		note.Buttons = append(note.Buttons, action{Text: v.say("Send it now") + "…", To: v.here("do", "note", "then", "send")})
		return next
	}
	note.Buttons[0].Class = ""
	note.Buttons = append(note.Buttons, action{Text: v.say("Approve and send"), To: v.here("do", "approve"), Class: "primary"})
	next.Title = v.say("Waiting for approval")
	next.Text = v.say("It has what was found until %s. What you hide, merge or note before approving goes into it.", v.Clock(d.WaitingSince))
	next.Facts = []fact{
		{Name: v.say("Deadline"), Value: v.Clock(d.DeadlineOf(d.Draft.Due))}, {Name: v.say("At the deadline"), Value: v.say(atDeadlineNames[d.AtDeadline])},
	}
	return next
}

func digestDeliveryCard(v *visit, d digest.Digest) card {
	delivery := deliveryCard(v, d.SenderStatus, d.NoMailServer)
	delivery.Actions = []action{pauseOrResume(v, d.Paused)}
	if d.Paused {
		delivery.Text = v.say("Paused. Once it is resumed, the next digest covers the pause too.")
	} else if d.CustomerIsPaused {
		delivery.Text = v.say("Its customer is paused, so it sends nothing.")
	}
	if len(d.SwitchedOff) > 0 {
		delivery.Table = &table{Columns: []string{v.say("Sent nothing"), v.say("State"), ""}}
	}
	for _, off := range d.SwitchedOff {
		delivery.Table.add(cell{Text: off.Email, Detail: v.Moment(off.At)}, switchedOffCell(v, off.Why, v.word(off.Cause)),
			cell{Actions: []action{switchOn(v, off.Why, "id", off.Email)}})
	}
	if v.Actor.UserID == "" { // there is no "me" to send it to
		delivery.Form = v.form("test", v.say("Send a test"), input("email", "to", v.say("Address for a test"), d.Approver).required().short())
	}
	return delivery
}

// placeField begins the name of the field that numbers a watch's section. The watch's ID follows.
const placeField = "place_"

func sectionsCard(v *visit, d digest.Digest, watches []customer.Watch) card {
	var fields []field
	leftOut := field{
		Type: "checkboxes", Name: "leave_out", Label: v.say("Never shown"),
		Hint: v.say("Clients still see these in the pages. To keep a watch from them, make it internal on its own page."),
	}
	for _, w := range watches {
		place := ""
		if at := slices.Index(d.Sections, w.Name); at >= 0 {
			place = strconv.Itoa(at + 1)
		}
		fields = append(fields, input("number", placeField+formatID(w.ID), w.Name, place).short())
		leftOut.Options = append(leftOut.Options, option{formatID(w.ID), w.Name})
		if slices.Contains(d.LeftOutIDs, w.ID) {
			leftOut.Values = append(leftOut.Values, formatID(w.ID))
		}
	}
	return card{
		Title: v.say("Sections"), Form: v.form("sections", v.say("Save"), append(fields, leftOut)...),
		Text: v.say("Number the watches to show only those, in that order. With no numbers all are shown: own news, competitors, topics."),
	}
}

func saveSections(v *visit, d digest.Digest) error {
	places := map[string]int{}
	for name := range v.r.PostForm {
		if id, isPlace := strings.CutPrefix(name, placeField); isPlace && v.value(name) != "" {
			place, err := v.number(name)
			if err != nil {
				return err
			}
			places[id] = place
		}
	}
	sections := slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Or(cmp.Compare(places[a], places[b]), cmp.Compare(a, b)) })
	return editDigest(v, d, digest.Edit{Sections: &sections, LeftOut: new(v.r.PostForm["leave_out"])})
}

// keepNote saves the note if it was changed in the form, so that a colleague's is not replaced by an untouched field.
func keepNote(v *visit, d digest.Digest) (err error) {
	if note := givenValue(v, "note"); note != nil && (*note != v.value(was+"note") || !v.r.PostForm.Has(was+"note")) {
		_, err = v.analyst.Digests.Edit(v.ctx(), d.ID.String(), digest.Edit{Note: note})
	}
	return err
}

func saveNote(v *visit, d digest.Digest) error {
	err := keepNote(v, d)
	if then := v.r.URL.Query().Get("then"); err == nil && (then == "preview" || then == "send") {
		return v.redirect(v.here("do", then))
	}
	return v.done(err, v.here(), "saved")
}

func saveDigest(v *visit, d digest.Digest) error { return editDigest(v, d, typedDigest(v)) }

func editDigest(v *visit, d digest.Digest, edit digest.Edit) error {
	_, err := v.analyst.Digests.Edit(v.ctx(), d.ID.String(), edit)
	return v.done(err, v.here(), "saved")
}

func pauseDigest(v *visit, d digest.Digest) error {
	_, err := v.analyst.Digests.Pause(v.ctx(), d.ID.String())
	return v.done(err, v.here(), "saved")
}

func resumeDigest(v *visit, d digest.Digest) error {
	_, err := v.analyst.Digests.Resume(v.ctx(), d.ID.String(), v.r.URL.Query()["id"]...)
	return v.done(err, v.here(), "saved")
}

func approveDigest(v *visit, d digest.Digest) error {
	if err := keepNote(v, d); err != nil {
		return err
	}
	_, _, err := v.analyst.Digests.Approve(v.ctx(), d.ID.String())
	return v.done(err, v.here(), "sent")
}

// previewDigest serves the mail as it is, so with the styles that mail has in its tags.
func previewDigest(v *visit, d digest.Digest) error {
	preview, err := v.analyst.Digests.Preview(v.ctx(), d.ID.String(), "")
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'")
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(v.w, preview.HTML) // it fails only if the visitor has left
	return nil
}

func testDigest(v *visit, d digest.Digest) error {
	if err := keepNote(v, d); err != nil {
		return err
	}
	_, err := v.analyst.Digests.Test(v.ctx(), d.ID.String(), v.value("to"))
	return v.done(err, v.here(), "tested")
}

func recipientFacts(v *visit, d digest.Digest) []fact {
	return []fact{{Name: v.say("Customer"), Value: d.Customer}, {Name: v.say("Goes to"), Value: strings.Join(d.Recipients(), ", ")}}
}

func askToSendDigest(v *visit, d digest.Digest) error {
	return v.confirm("customers", v.say("Send this digest now?"), v.say("Send it now"), card{
		Text: v.say("It covers everything since the last one, and the next begins where this one ends."), Facts: recipientFacts(v, d),
	})
}

func sendDigest(v *visit, d digest.Digest) error {
	_, _, err := v.analyst.Digests.Send(v.ctx(), d.ID.String())
	return v.done(err, v.here(), "sent")
}

func askToRemoveDigest(v *visit, d digest.Digest) error {
	return v.confirm("customers", v.say("Remove this digest?"), v.say("Remove"), card{Facts: recipientFacts(v, d)})
}

func removeDigest(v *visit, d digest.Digest) error {
	_, err := v.analyst.Digests.Remove(v.ctx(), d.ID.String())
	return v.done(err, customerPage(d.Customer), "removed")
}
