package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"medya/internal/customer"
	"medya/internal/deliver/export"
	"medya/internal/deliver/report"
	"medya/internal/settings"
)

func editSummary(v *visit) error {
	choice, asked, err := reportAsked(v)
	if err != nil {
		return err
	}
	r, err := v.service.Reports.Read(v.ctx(), choice)
	shown, encodingErr := json.Marshal(r.Shown())
	if err := cmp.Or(err, encodingErr); err != nil {
		return err
	}
	text := input("textarea", "summary", v.say("Summary"), r.Summary).
		hint(v.say("Sentences that you leave as they are go on following the figures. Figures that you type do not. The customer’s clients see it once it is saved."))
	text.IsProse = true
	editing := v.form("save", v.say("Save"), text, hidden("shown", string(shown)))
	editing.To, editing.Cancel = link("/report/summary", asked, "do", "save"), link("/report", asked)
	if by := r.EditedBy(); by != "" {
		editing.Buttons = append(editing.Buttons, action{Text: v.say("Go back to the draft"), To: link("/report/summary", asked, "do", "save", "draft", "1")})
		editing.Note = setBy(v, by)
	}
	cards := []card{{Form: editing}}
	if v.typed != nil { // the refusal shows what a colleague wrote, so the next save may replace that
		var before report.Shown
		_ = json.Unmarshal([]byte(v.typed.Get("shown")), &before) // without it, all sentences count as typed
		before.Version = r.Shown().Version
		shown, _ = json.Marshal(before)
		v.typed.Set("shown", string(shown))
		cards = append(cards, card{Title: v.say("As it is saved now"), Copied: r.Summary})
	}
	return v.show(screen{
		Under: "report", Heading: r.Customer, Lead: r.Document().Period, Up: action{Text: v.say("Report"), To: editing.Cancel}, IsNarrow: true, Cards: cards,
	})
}

func saveSummary(v *visit) error {
	choice, asked, err := reportAsked(v)
	if err != nil {
		return err
	}
	var shown *report.Shown
	if v.value("shown") != "" && json.Unmarshal([]byte(v.value("shown")), &shown) != nil {
		return v.refuse("The form could not be read.")
	}
	text := v.value("summary")
	if v.r.URL.Query().Has("draft") {
		text = ""
	}
	_, err = v.analyst.Reports.SetSummary(v.ctx(), choice, text, shown)
	return v.done(err, link("/report", asked), "saved")
}

func editReportSettings(v *visit, c customer.Customer) error {
	profile, err := v.analyst.Reports.SetProfile(v.ctx(), c.Name, report.ProfileEdit{})
	if err != nil {
		return err
	}
	messages := customer.MessageLines(profile.Messages)
	sections := field{Type: "checkboxes", Name: "sections", Label: v.say("Sections"), Hint: v.say("A section that is empty is never printed.")}
	for _, section := range report.Sections {
		if sections.Options = append(sections.Options, option{string(section), v.say(report.SectionNames[section])}); !slices.Contains(profile.LeftOut, section) {
			sections.Values = append(sections.Values, string(section))
		}
	}
	fields := append(logoFields(v, v.say("The customer’s logo"), profile.Logo),
		messagesField(v, messages),
		sections, hidden(was+"messages", messages), hidden(was+"sections", strings.Join(sections.Values, ",")))
	return v.show(screen{
		Under: "report", Heading: c.Name, Lead: v.say("This holds for all of its reports, but not for those that are published already."),
		Up: action{Text: v.say("Report"), To: link("/report", nil, "customer", c.Name)}, IsNarrow: true,
		Cards: []card{{Form: v.form("save", v.say("Save"), fields...)}},
	})
}

func messagesField(v *visit, lines string) field {
	return input("textarea", "messages", v.say("Key messages"), lines).
		hint(v.say("One on each line, with the words that show it: Green finance = yeşil OR sürdürülebilir*"))
}

func logoFields(v *visit, label string, logo *settings.Logo) []field {
	fields := []field{input("file", "file", label, "").hint(v.say("PNG, JPEG or GIF, at most %d KB.", settings.MaxLogoBytes>>10))}
	if logo != nil {
		fields = append(fields, checkbox("no_logo", v.say("Remove the present logo, of %d by %d pixels", logo.Width, logo.Height), false))
	}
	return fields
}

func saveReportSettings(v *visit, c customer.Customer) error {
	logo, err := givenLogo(v)
	if err != nil {
		return err
	}
	edit, ticked := report.ProfileEdit{Logo: logo}, v.r.PostForm["sections"]
	if v.value("messages") != v.value(was+"messages") {
		edit.Messages = new(customer.ParseMessages(v.list("messages", "")))
	}
	if strings.Join(ticked, ",") != v.value(was+"sections") {
		edit.LeftOut = new(slices.DeleteFunc(slices.Clone(report.Sections), func(s report.Section) bool { return slices.Contains(ticked, string(s)) }))
	}
	_, err = v.analyst.Reports.SetProfile(v.ctx(), c.Name, edit)
	return v.done(err, link("/report", nil, "customer", c.Name), "saved")
}

func prospectForm(v *visit) error {
	asking := v.form("show", v.say("Show"), text("company", v.say("Company"), "").required().hint(v.say("Its names, with commas between them.")),
		input("textarea", "rivals", v.say("Competitors"), "").required().hint(v.say("One on each line, and at most five.")),
		menu("language", v.say("Language"), string(v.Language), languageChoices))
	asking.Buttons = append(asking.Buttons, action{Text: "PDF", To: v.here("do", "show", "format", report.PDF)})
	return v.show(screen{
		Under: "customers", Heading: v.say("Compare a prospect"), Tabs: customersTabs(v), Cards: []card{{
			Text: v.say("One page that sets a company beside its competitors, from the news of the last few days. Nothing is stored."), Form: asking,
		}},
	})
}

func compareProspect(v *visit) error {
	r, err := v.analyst.Reports.Compare(v.ctx(), report.Prospect{Name: v.value("company"), Rivals: v.list("rivals", ""), Language: v.value("language")})
	if err != nil {
		return err
	}
	return sendDocument(v, r.Document(), report.Links{})
}

// sendDocument sends the file that the address asks for, and else the document as a page.
func sendDocument(v *visit, document report.Document, links report.Links) error {
	if file := fileAsked(v); file.Format != "" {
		return sendFile(v, func() (export.Download, error) { return document.Download(file) })
	}
	var page strings.Builder
	if err := document.WritePage(&page, links); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", report.MediaTypes[report.HTML])
	v.w.Header().Set("X-Robots-Tag", "noindex")
	v.w.WriteHeader(http.StatusOK)
	_, _ = v.w.Write([]byte(page.String())) // it fails only if the visitor has left
	return nil
}
