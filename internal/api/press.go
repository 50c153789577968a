package api

import (
	"cmp"
	"context"

	"medya/internal/caller"
	"medya/internal/service"
	"medya/internal/source"
	"medya/internal/source/press"
)

// PressChoice picks outlets of a press list.
type PressChoice struct {
	Kinds     []string `query:"kind,explode"`
	Provinces []string `query:"province,explode"`
}

type pressInput struct {
	Paging
	PressChoice
}

type pressFileInput struct {
	PressChoice
	RawBody []byte
}

type pressList struct {
	Rows  []press.Row `json:"rows"`
	Total int         `json:"total"`
}

type importedPress struct {
	source.PressImport
	Problems []string `json:"problems" doc:"The first 100."`
}

type gapsInput struct {
	Paging
	Province  string `query:"province"`
	Reception string `query:"reception" enum:"read,silent,waiting,refusing,failing,no_feed,off"`
}

type gapList struct {
	Outlets []source.OutletReception `json:"outlets"`
	Total   int                      `json:"total"`
	Crowded []source.CrowdedServer   `json:"crowded_servers"`
}

func (a *server) press() {
	a.section = "press"
	route(a, analyst, op("GET /press", "list-press", "Show the built-in list of Turkey's press"),
		func(_ context.Context, _ service.Analyst, in *pressInput) (pressList, error) {
			builtIn, readErr := press.Read(press.BuiltIn)
			rows, pickErr := press.Choice(in.PressChoice).Pick(builtIn.Rows)
			return pressList{pageOf(rows, in.Paging), len(rows)}, cmp.Or(readErr, caller.AsInvalid(pickErr))
		})
	route(a, admin, op("POST /press/add", "add-press", "Start reading outlets of the built-in list"),
		func(ctx context.Context, s service.Admin, in *PressChoice) (source.PressImport, error) {
			return s.Sources.AddPress(ctx, press.BuiltIn, press.Choice(*in))
		})
	route(a, admin, op("POST /press/import", "import-press", "Start reading outlets of another list, given as a workbook or a CSV file"),
		func(ctx context.Context, s service.Admin, in *pressFileInput) (importedPress, error) {
			result, err := s.Sources.AddPress(ctx, in.RawBody, press.Choice(in.PressChoice))
			return importedPress{result, badLines(result.Problems)}, err
		})
	route(a, analyst, op("GET /press/gaps", "list-gaps", "Say of each outlet whether it is read, and if not, why"),
		func(ctx context.Context, s service.Analyst, in *gapsInput) (gapList, error) {
			gaps, err := s.Sources.Gaps(ctx)
			gaps = gaps.Only(source.GapChoice{Province: in.Province, Reception: source.Reception(in.Reception)})
			return gapList{pageOf(gaps.Outlets, in.Paging), len(gaps.Outlets), listed(gaps.Crowded)}, err
		})
}
