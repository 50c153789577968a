package api

import (
	"context"

	"medya/internal/coverage/outside"
	"medya/internal/service"
	"medya/internal/sheet"
)

type uploadInput struct {
	Customer string   `query:"customer" required:"true"`
	Name     string   `query:"name" doc:"The file's, for the list of imports."`
	Columns  []string `query:"column,explode" doc:"FIELD=HEADING, for a column that is not recognised. It is remembered for such files."`
	Dates    string   `query:"dates" enum:"day-first,month-first" doc:"How 03/04/2026 is meant, if the file does not show it."`
	Medium   string   `query:"medium" enum:"online,print,tv,radio" doc:"For rows that name none."`
	Watch    string   `query:"watch" doc:"For rows in which no watch finds its words, which are otherwise left out."`
	Preview  bool     `query:"preview" doc:"Changes nothing."`
	RawBody  []byte
}

type importedCoverage struct {
	outside.Result
	Problems []string `json:"problems" doc:"The first 100."`
}

type customersPage struct {
	Customer string `query:"customer"`
	Paging
}

type importList struct {
	Imports []outside.Import `json:"imports" doc:"The latest first."`
}

type correctionRequest struct{ outside.Correction }

func (a *server) imports() {
	route(a, analyst, op("POST /coverage/import", "import-coverage", "Add coverage from a clipping service's workbook or CSV file"), importCoverage)
	route(a, analyst, op("GET /imports", "list-imports", "List the spreadsheets of coverage that were imported"),
		func(ctx context.Context, s service.Analyst, in *customersPage) (importList, error) {
			imports, err := s.Outside.List(ctx, in.Customer)
			return importList{pageOf(imports, in.Paging)}, err
		})
	route(a, analyst, op("DELETE /imports/{id}", "undo-import", "Take away all that an import added"),
		func(ctx context.Context, s service.Analyst, in *byID) (outside.Import, error) {
			return s.Outside.Undo(ctx, in.ID)
		})
	route(a, analyst, op("PATCH /coverage/{id}/facts", "correct-article", "Correct an article that was typed in or imported"),
		func(ctx context.Context, s service.Analyst, in *idInput[correctionRequest]) (coverageArticle, error) {
			article, err := s.Outside.Correct(ctx, in.ID, in.Body.Correction)
			return coverageArticle{article}, err
		})
}

func importCoverage(ctx context.Context, s service.Analyst, in *uploadInput) (importedCoverage, error) {
	columns, err := outside.ParseColumns(in.Columns)
	if err != nil {
		return importedCoverage{}, err
	}
	read := s.Outside.Import
	if in.Preview {
		read = s.Outside.Preview
	}
	result, err := read(ctx, outside.Upload{
		Customer: in.Customer, FileName: in.Name, Content: in.RawBody, Medium: in.Medium, Watch: in.Watch,
		Layout: outside.Layout{Columns: columns, Dates: sheet.DateOrder(in.Dates)},
	})
	return importedCoverage{result, badLines(result.Problems)}, err
}
