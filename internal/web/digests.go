package web

import (
	"io"
	"strings"

	"medya/internal/model"
	"medya/internal/service"
)

var (
	everyNames      = map[string]string{model.Daily: "Every day", model.Weekly: "On Mondays", model.Monthly: "On the 1st of the month"}
	languageOptions = []option{{string(turkish), "Türkçe"}, {string(english), "English"}}
)

func digestPage(d model.Digest) string { return "/digests/" + d.ID.String() }

func (v *visit) digestsCard(digests []model.Digest) card {
	list := &table{Columns: []string{v.say("Goes to"), v.say("Customer"), v.say("When"), v.say("Delivery")}, Empty: v.say("No digest is here.")}
	for _, d := range digests {
		list.add(cell{Text: strings.Join(d.Emails, ", "), To: digestPage(d)}, cell{Text: d.Customer},
			cell{Text: v.say(everyNames[d.Every]) + ", " + d.At, Detail: d.Timezone}, v.delivery(d.SenderStatus))
	}
	return card{ID: "digests", Title: v.say("Digests"), Table: list}
}

func (v *visit) digestFields(d model.Digest) []field {
	return []field{
		text("emails", v.say("Goes to"), strings.Join(d.Emails, ", ")).required().hint(v.say("E-mail addresses, with commas between them.")),
		menu("every", v.say("How often"), d.Every, v.named(everyNames, model.Daily, model.Weekly, model.Monthly)),
		input("time", "at", v.say("At"), d.At).required().short(),
		menu("language", v.say("Language"), d.Language, languageOptions),
		text("timezone", v.say("Time zone"), d.Timezone).required().short(),
	}
}

// given is what was typed into a field, or nil if the form has no such field.
func (v *visit) given(name string) *string {
	if !v.r.PostForm.Has(name) {
		return nil
	}
	return new(v.value(name))
}

func (v *visit) digestEdit() service.DigestEdit {
	return service.DigestEdit{Emails: new(v.addresses("emails")), Every: v.given("every"), At: v.given("at"), Language: v.given("language"), Timezone: v.given("timezone")}
}

func newDigest(v *visit, c model.Customer) error {
	d := service.UsualDigest
	d.Timezone = v.Zone()
	return v.show(screen{
		Under: "customers", Heading: v.say("Add a digest"), Up: action{Text: c.Name, To: customerPage(c.Name)}, IsNarrow: true,
		Cards: []card{{Form: v.form("save", v.say("Add the digest"), v.digestFields(d)...)}},
	})
}

func addDigest(v *visit, c model.Customer) error {
	d, err := v.analyst.AddDigest(v.ctx(), c.Name, v.digestEdit())
	return v.done(err, digestPage(d), "saved")
}

func onDigest(page func(*visit, model.Digest) error) handler {
	return func(v *visit) error {
		d, err := v.analyst.Digest(v.ctx(), v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, d)
	}
}

func digest(v *visit, d model.Digest) error {
	test := v.say("Send a test to me")
	if v.Actor.UserID == "" {
		test = v.say("Send a test to its recipients")
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Digest: %s", d.Customer), Up: action{Text: d.Customer, To: customerPage(d.Customer)}, IsNarrow: true,
		Actions: []action{v.asking(v.say("Remove"), "remove")},
		Cards: []card{
			{
				Title: v.say("Delivery"), Facts: v.deliveryFacts(d.SenderStatus),
				Actions: []action{{Text: v.say("Preview"), To: v.here("do", "preview")}, v.button(test, "test"), v.asking(v.say("Send it now"), "send")},
			},
			{Title: v.say("Settings"), Form: v.form("save", v.say("Save"), v.digestFields(d)...)},
		},
	})
}

func saveDigest(v *visit, d model.Digest) error {
	_, err := v.analyst.EditDigest(v.ctx(), d.ID.String(), v.digestEdit())
	return v.done(err, v.here(), "saved")
}

// previewDigest serves the mail as it is, so with the styles that mail has in its tags.
func previewDigest(v *visit, d model.Digest) error {
	preview, err := v.analyst.PreviewDigest(v.ctx(), d.ID.String(), "")
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'")
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(v.w, preview.HTML) // it fails only if the visitor has left
	return nil
}

func testDigest(v *visit, d model.Digest) error {
	_, err := v.analyst.TestDigest(v.ctx(), d.ID.String())
	return v.done(err, v.here(), "tested")
}

func (v *visit) recipients(d model.Digest) []fact {
	return []fact{{Name: v.say("Customer"), Value: d.Customer}, {Name: v.say("Goes to"), Value: strings.Join(d.Emails, ", ")}}
}

func askToSendDigest(v *visit, d model.Digest) error {
	return v.confirm("customers", v.say("Send this digest now?"), v.say("Send it now"), card{
		Text: v.say("It covers everything since the last one, and the next begins where this one ends."), Facts: v.recipients(d),
	})
}

func sendDigest(v *visit, d model.Digest) error {
	_, _, err := v.analyst.SendDigest(v.ctx(), d.ID.String())
	return v.done(err, v.here(), "sent")
}

func askToRemoveDigest(v *visit, d model.Digest) error {
	return v.confirm("customers", v.say("Remove this digest?"), v.say("Remove"), card{Facts: v.recipients(d)})
}

func removeDigest(v *visit, d model.Digest) error {
	_, err := v.analyst.RemoveDigest(v.ctx(), d.ID.String())
	return v.done(err, customerPage(d.Customer), "removed")
}
