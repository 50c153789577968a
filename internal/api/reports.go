package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/deliver/report"
	"medya/internal/service"
)

// OneReport names a customer and a period, which is the last 30 days unless it is given.
type OneReport struct {
	Customer string `query:"customer" doc:"A customer's name. Whoever has only one may leave it out."`
	Dates
}

func (o OneReport) choice(ctx context.Context, s *service.Service) (report.Choice, error) {
	span, err := o.span(ctx, s)
	return report.Choice{Customer: o.Customer, Span: span}, err
}

type reportFileInput struct {
	OneReport
	Format   string `query:"format" enum:"html,xlsx" default:"html"`
	Language string `query:"language" enum:"tr,en" default:"tr"`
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
	register(a, reader, ofFiles(op("GET /report/export", "export-report", "Download the report as HTML or as a workbook"), report.MediaTypes),
		func(ctx context.Context, s *service.Service, in *reportFileInput) (*huma.StreamResponse, error) {
			choice, err := in.choice(ctx, s)
			if err != nil {
				return nil, err
			}
			return send(s.Reports.Download(ctx, choice, in.Format, in.Language))
		})
}
