package web

import (
	"cmp"
	"html/template"
	"net/http"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/report"
)

type portalPage struct {
	*visit
	Tabs    []action
	Body    template.HTML
	Latest  []coverage.Article
	All     string
	Reports *table
}

// showPortal is a client's front page: its last seven days, its latest articles and its latest reports.
func showPortal(v *visit) error {
	const latestArticles, latestReports = 10, 3
	names, err := v.service.Customers.Choices(v.ctx(), mostChoices)
	if err != nil {
		return err
	} else if len(names) == 0 {
		return showMentions(v, nil)
	}
	choice := report.Choice{Customer: cmp.Or(v.r.URL.Query().Get("of"), names[0]), Language: string(v.Language)}
	if choice.Since, _, err = coverage.Dates("7d", "", "", time.Now().In(v.zone)); err != nil {
		return err
	}
	r, err := v.service.Reports.Read(v.ctx(), choice)
	if err != nil {
		return err
	}
	archive, archiveErr := v.service.Reports.Archive(v.ctx(), r.Customer)
	latest := coverage.Filter{Customer: r.Customer, OnDay: true}
	if r.Own.Articles > 0 { // which topics would otherwise drown
		latest.Role = customer.Own
	}
	q, queryErr := v.service.Coverage.Articles(v.ctx(), latest)
	if err := cmp.Or(archiveErr, queryErr); err != nil {
		return err
	}
	page := portalPage{visit: v, All: link("/", nil, "customer", r.Customer), Reports: archiveTable(v, archive[:min(len(archive), latestReports)])}
	for _, name := range names {
		tab := action{Text: name, To: link("/", nil, "of", name)}
		if name == r.Customer {
			tab.Class = "current"
		}
		if len(names) > 1 {
			page.Tabs = append(page.Tabs, tab)
		}
	}
	var bodyErr error
	page.Body, bodyErr = r.Brief().Body(report.Links{})
	page.Latest, _, err = q.Articles(v.ctx(), 0, latestArticles)
	if err := cmp.Or(err, bodyErr); err != nil {
		return err
	}
	return v.render(http.StatusOK, "portal", r.Customer, page)
}
