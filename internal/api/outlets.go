package api

import (
	"context"
	"strconv"

	"medya/internal/service"
	"medya/internal/source"
)

type outletList struct {
	Outlets []source.OutletView `json:"outlets"`
	Total   int                 `json:"total"`
}

type outletEditRequest struct {
	Name     *string `json:"name,omitempty"`
	Kind     *string `json:"kind,omitempty" doc:"national, local, trade or agency. An empty value clears a field."`
	Province *string `json:"province,omitempty"`
	Reach    *uint64 `json:"reach,omitempty"`
	Tier     *uint64 `json:"tier,omitempty" maximum:"3" doc:"0 is none."`
	Rate     *uint64 `json:"rate,omitempty" doc:"The advertising value of one article, in lira."`
}

type mergeRequest struct {
	Into string `json:"into"`
}

type fileInput struct{ RawBody []byte }

type importedOutlets struct {
	source.OutletImport
	Problems []string `json:"problems" doc:"The first 100."`
}

func (a *server) outlets() {
	a.section = "outlets"
	route(a, analyst, op("GET /outlets", "list-outlets", "List the outlets"),
		func(ctx context.Context, s service.Analyst, in *Paging) (outletList, error) {
			outlets, err := s.Sources.Outlets(ctx)
			return outletList{pageOf(outlets, *in), len(outlets)}, err
		})
	route(a, admin, op("PATCH /outlets/{domain}", "edit-outlet", "Set an outlet's name, kind, province, reach, tier or rate"),
		func(ctx context.Context, s service.Admin, in *domainInput[outletEditRequest]) (source.OutletView, error) {
			edit := source.OutletEdit{
				Name: in.Body.Name, Kind: in.Body.Kind, Province: in.Body.Province,
				Reach: asTyped(in.Body.Reach), Tier: asTyped(in.Body.Tier), Rate: asTyped(in.Body.Rate),
			}
			return s.Sources.SetOutlet(ctx, in.Domain, edit)
		})
	route(a, admin, op("POST /outlets/import", "import-outlets", "Set outlets from a workbook or a CSV file"),
		func(ctx context.Context, s service.Admin, in *fileInput) (importedOutlets, error) {
			result, err := s.Sources.ImportOutlets(ctx, in.RawBody)
			return importedOutlets{result, badLines(result.Problems)}, err
		})
	route(a, admin, op("PUT /outlets/{domain}/merge", "merge-outlet", "Count a domain as another outlet"),
		func(ctx context.Context, s service.Admin, in *domainInput[mergeRequest]) (source.OutletView, error) {
			return s.Sources.MergeOutlet(ctx, in.Domain, in.Body.Into)
		})
	route(a, admin, op("DELETE /outlets/{domain}/merge", "unmerge-outlet", "Make a merged domain an outlet of its own again"),
		func(ctx context.Context, s service.Admin, in *ByDomain) (source.OutletView, error) {
			return s.Sources.UnmergeOutlet(ctx, in.Domain)
		})
}

func asTyped(n *uint64) *string {
	if n == nil {
		return nil
	}
	return new(strconv.FormatUint(*n, 10))
}
