package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/customer"
	"medya/internal/deliver/report"
	"medya/internal/service"
)

// OneReport names a customer and a period, which is the last 30 days unless it is given.
type OneReport struct {
	Customer string `query:"customer" doc:"A customer's name. Whoever has only one may leave it out."`
	Dates
	Tag      string `query:"tag" doc:"Counts only the articles that have it."`
	Dossier  string `query:"dossier" doc:"Counts only the articles of the dossier with this name or ID."`
	Language string `query:"language" enum:"tr,en" default:"tr"`
}

func (o OneReport) choice(ctx context.Context, s *service.Service) (report.Choice, error) {
	span, err := o.span(ctx, s)
	return report.Choice{Customer: o.Customer, Span: span, Tag: o.Tag, Dossier: o.Dossier, Language: o.Language}, err
}

// ReportFile names one of a report's files.
type ReportFile struct {
	Format string `query:"format" enum:"html,xlsx,pdf,png" default:"html"`
	Chart  string `query:"chart" doc:"For png: timeline, voices-timeline, or a section that has bars."`
}

type reportFileInput struct {
	OneReport
	ReportFile
}

type publishedFileInput struct {
	ID string `path:"id"`
	ReportFile
}

type summaryRequest struct {
	Text string `json:"text" doc:"Drafted sentences that it has word for word go on following the figures. An empty one brings the draft back."`
}

type summaryInput struct {
	OneReport
	Body summaryRequest
}

type profileRequest struct {
	Logo     *string             `json:"logo,omitempty" doc:"A PNG, JPEG or GIF of at most 200 KB, in base64. An empty one removes it."`
	Messages *[]customer.Message `json:"messages,omitempty"`
	LeftOut  *[]report.Section   `json:"left_out,omitempty"`
}

type profileInput struct {
	Customer string `query:"customer" required:"true"`
	Body     profileRequest
}

type prospectRequest struct{ report.Prospect }

type prospectInput struct {
	ReportFile
	Body prospectRequest
}

type revokeInput struct {
	ID     string `path:"id"`
	Remove bool   `query:"remove" doc:"Takes the report out of the archive too."`
}

type archiveList struct {
	Reports []report.Published `json:"reports" doc:"The latest first."`
}

func (a *server) reports() {
	a.section = "reports"
	route(a, reader, op("GET /report", "get-report", "Give a customer's figures for a period, beside those of the period before"),
		func(ctx context.Context, s *service.Service, in *OneReport) (report.Report, error) {
			choice, err := in.choice(ctx, s)
			if err != nil {
				return report.Report{}, err
			}
			return s.Reports.Read(ctx, choice)
		})
	register(a, reader, ofFiles(op("GET /report/export", "export-report", "Download the report as PDF, as HTML or as a workbook, or a chart as a picture"),
		report.MediaTypes),
		func(ctx context.Context, s *service.Service, in *reportFileInput) (*huma.StreamResponse, error) {
			choice, err := in.choice(ctx, s)
			if err != nil {
				return nil, err
			}
			return send(s.Reports.Download(ctx, choice, report.File(in.ReportFile)))
		})
	route(a, analyst, op("PUT /report/summary", "set-report-summary", "Replace the summary of one period, tag and language"),
		func(ctx context.Context, s service.Analyst, in *summaryInput) (report.Report, error) {
			choice, err := in.choice(ctx, s.Service)
			if err != nil {
				return report.Report{}, err
			}
			return s.Reports.SetSummary(ctx, choice, in.Body.Text, nil)
		})
	route(a, analyst, op("PATCH /report/settings", "edit-report-settings", "Set a customer's logo, key messages and sections. An empty body shows them"),
		func(ctx context.Context, s service.Analyst, in *profileInput) (report.Profile, error) {
			logo, err := decodeLogo(in.Body.Logo)
			if err != nil {
				return report.Profile{}, err
			}
			return s.Reports.SetProfile(ctx, in.Customer, report.ProfileEdit{Logo: logo, Messages: in.Body.Messages, LeftOut: in.Body.LeftOut})
		})
	register(a, analyst, ofFiles(op("POST /report/prospect", "compare-prospect", "Compare a company that is no customer with its rivals"), report.MediaTypes),
		func(ctx context.Context, s service.Analyst, in *prospectInput) (*huma.StreamResponse, error) {
			r, err := s.Reports.Compare(ctx, in.Body.Prospect)
			if err != nil {
				return nil, err
			}
			return send(r.Document().Download(report.File(in.ReportFile)))
		})
	a.publishedReports()
}

func (a *server) publishedReports() {
	route(a, analyst, op("POST /reports", "add-published-report", "Freeze a report behind a link, and put it in the customer's archive"),
		func(ctx context.Context, s service.Analyst, in *OneReport) (report.Published, error) {
			choice, err := in.choice(ctx, s.Service)
			if err != nil {
				return report.Published{}, err
			}
			return s.Reports.Publish(ctx, choice)
		})
	route(a, reader, op("GET /reports", "list-published-reports", "List the archive"),
		func(ctx context.Context, s *service.Service, in *customersPage) (archiveList, error) {
			archive, err := s.Reports.Archive(ctx, in.Customer)
			return archiveList{pageOf(archive, in.Paging)}, err
		})
	register(a, reader, ofFiles(op("GET /reports/{id}", "export-published-report", "Download a published report"), report.MediaTypes),
		func(ctx context.Context, s *service.Service, in *publishedFileInput) (*huma.StreamResponse, error) {
			document, err := s.Reports.Open(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			return send(document.Download(report.File(in.ReportFile)))
		})
	route(a, analyst, op("DELETE /reports/{id}/link", "revoke-published-report", "End a published report's link"),
		func(ctx context.Context, s service.Analyst, in *revokeInput) (report.Published, error) {
			return s.Reports.Revoke(ctx, in.ID, in.Remove)
		})
}
