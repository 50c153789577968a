package web

import (
	"cmp"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/deliver/export"
	"medya/internal/deliver/report"
	"medya/internal/model"
)

// reportPeriods are the presets that are long enough for a report.
var reportPeriods = []string{"24h", "7d", "30d", "90d", "1y"}

type reportPage struct {
	*visit
	Customers []string
	Customer  string
	// From and To are the first and the last day.
	From, To string
	Presets  []action
	Body     template.HTML
	// LacksRoles is set if none of the watches is the customer's own.
	LacksRoles            bool
	Tag, Dossier, Written string
	Dossiers              []dossier.Dossier
	// Tools are the staff's, and so is Unrated, which counts the concerns that have no tone yet.
	Tools    []action
	Unrated  int
	Concerns string
	asked    url.Values
}

// reportAsked reads the customer and the period from the address.
func reportAsked(v *visit) (choice report.Choice, asked url.Values, err error) {
	asked = url.Values{}
	for _, name := range []string{"customer", "period", "from", "to", "tag", "dossier", "language"} {
		asked.Set(name, strings.TrimSpace(strings.ToValidUTF8(v.r.URL.Query().Get(name), "")))
	}
	// The form shows a preset as its dates. While those are left as they were, the preset is meant.
	if period, dates, found := strings.Cut(v.r.URL.Query().Get("preset"), " "); found && dates == asked.Get("from")+" "+asked.Get("to") {
		asked = url.Values{"customer": asked["customer"], "period": {period}, "tag": asked["tag"], "dossier": asked["dossier"], "language": asked["language"]}
	}
	if cmp.Or(asked.Get("period"), asked.Get("from"), asked.Get("to")) == "" {
		asked.Set("period", report.UsualPeriod.Key)
	}
	choice.Customer, choice.Tag, choice.Language = asked.Get("customer"), asked.Get("tag"), cmp.Or(asked.Get("language"), string(v.Language))
	choice.Dossier = asked.Get("dossier")
	choice.Since, choice.Until, err = coverage.Dates(asked.Get("period"), asked.Get("from"), asked.Get("to"), time.Now().In(v.zone))
	return choice, asked, err
}

func showReport(v *visit) error {
	customers, err := v.service.Customers.Choices(v.ctx(), mostChoices)
	if err != nil {
		return err
	}
	choice, asked, err := reportAsked(v)
	if choice.Customer == "" && len(customers) > 0 {
		choice.Customer = customers[0]
	}
	page := &reportPage{visit: v, Customers: customers, Customer: choice.Customer, From: asked.Get("from"), To: asked.Get("to"), asked: asked}
	page.Tag, page.Written = choice.Tag, asked.Get("language")
	if err == nil && choice.Customer != "" {
		page.Dossiers, err = v.service.Dossiers.List(v.ctx(), choice.Customer)
	}
	if !slices.ContainsFunc(page.Dossiers, func(d dossier.Dossier) bool { return d.ID.String() == choice.Dossier }) { // the customer was changed
		choice.Dossier = ""
		asked.Del("dossier")
	}
	if page.Dossier = choice.Dossier; err == nil && choice.Customer != "" {
		err = page.read(choice)
	}
	status := http.StatusOK
	if problem, isRefused := v.explain(err); isRefused && !errors.Is(err, model.ErrNotFound) {
		v.Problem, status = problem, http.StatusBadRequest
	} else if err != nil {
		return err
	}
	page.offerPeriods(time.Now().In(v.zone))
	return v.render(status, "report", v.say("Report"), page)
}

func (p *reportPage) read(choice report.Choice) error {
	r, err := p.service.Reports.Read(p.ctx(), choice)
	if err != nil {
		return err
	}
	if !slices.Contains(p.Customers, r.Customer) {
		p.Customers = append(p.Customers, r.Customer)
	}
	p.Customer, p.From, p.To, p.LacksRoles = r.Customer, r.Since.Format(time.DateOnly), r.Last().Format(time.DateOnly), !r.HasOwn()
	to := func(path string, changes ...string) string {
		return link(path, p.asked, append(changes, "customer", r.Customer)...)
	}
	p.Body, err = r.Document().Body(report.Links{Picture: to("/report/export", "format", report.PNG) + "&chart="})
	if err != nil || !p.IsStaff {
		return err
	}
	days := []string{"period", "", "from", p.From, "to", p.To, "language", r.Language}
	if r.IsWholeDays() {
		p.Tools = []action{{Text: p.say("Edit the summary"), To: to("/report/summary", days...)}}
	} else {
		days = []string{"language", r.Language}
	}
	p.Tools = append(p.Tools, action{Text: p.say("Publish"), To: to("/reports", append(days, "do", "publish")...), Posts: true, Class: "primary"},
		action{Text: p.say("Archive"), To: archivePage(r.Customer)},
		action{Text: p.say("Logo, messages and sections"), To: link("/report/settings", nil, "customer", r.Customer)},
		action{Text: p.say("Upload coverage"), To: importsPage(r.Customer)})
	p.Concerns = link("/", nil, "customer", r.Customer, "from", p.From, "to", p.To, "view", "concerns", "tone", coverage.NoTone, "tag", r.Tag)
	p.Unrated, err = p.analyst.Reports.CountUnrated(p.ctx(), r)
	return err
}

// Languages are those in which a report can be written.
func (p *reportPage) Languages() []option { return languageChoices }

// offerPeriods has this calendar month and the last beside the presets.
func (p *reportPage) offerPeriods(now time.Time) {
	offer := func(name, period, from, to string) {
		preset := action{Text: name, To: link("/report", p.asked, "customer", p.Customer, "period", period, "from", from, "to", to)}
		if period == p.asked.Get("period") && from == p.asked.Get("from") && to == p.asked.Get("to") {
			preset.Class = "current"
		}
		p.Presets = append(p.Presets, preset)
	}
	for _, period := range model.Periods {
		if slices.Contains(reportPeriods, period.Key) {
			offer(p.say(period.Name), period.Key, "", "")
		}
	}
	month := model.StartOfDay(now).AddDate(0, 0, 1-now.Day())
	for _, first := range []time.Time{month, month.AddDate(0, -1, 0)} {
		offer(p.Language.Date(first, "Jan 2006"), "", first.Format(time.DateOnly), first.AddDate(0, 1, -1).Format(time.DateOnly))
	}
}

// Preset is the period that is shown, if no dates were asked for.
func (p *reportPage) Preset() string {
	if p.asked.Get("from")+p.asked.Get("to") != "" {
		return ""
	}
	return p.asked.Get("period")
}

func exportReport(v *visit) error {
	choice, _, err := reportAsked(v)
	if err != nil {
		return err
	}
	return sendFile(v, func() (export.Download, error) {
		return v.service.Reports.Download(v.ctx(), choice, fileAsked(v))
	})
}

func fileAsked(v *visit) report.File {
	return report.File{Format: v.r.URL.Query().Get("format"), Chart: v.r.URL.Query().Get("chart")}
}
