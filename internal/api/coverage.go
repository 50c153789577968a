package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/coverage"
	"medya/internal/deliver/export"
	"medya/internal/service"
	"medya/internal/words"
)

// coverageArticle has a name of its own in the API's description, where a report has an Article.
type coverageArticle struct{ coverage.Article }

type coverageList struct {
	Articles []coverageArticle `json:"articles" doc:"The latest first."`
	More     bool              `json:"more"`
}

func (a *server) coverage() {
	a.section = "coverage"
	route(a, reader, op("GET /coverage", "list-coverage", "List each of a customer's articles once, by its day"), listCoverage)
	register(a, reader, ofFiles(op("GET /coverage/export", "export-coverage", "Download articles as CSV or as a workbook"), export.MediaTypes), exportCoverage)
	route(a, reader, op("GET /coverage/{id}", "get-article", "Show an article"),
		getArticle)
	route(a, analyst, op("PATCH /coverage/{id}", "edit-article", "Tag, tone, mark or hide an article. Only what is given changes"),
		func(ctx context.Context, s service.Analyst, in *idInput[mentionEditRequest]) (coverageArticle, error) {
			if _, err := s.Coverage.Triage(ctx, coverage.Filter{}, coverage.Selection{Articles: []string{in.ID}}, in.Body.TriageEdit); err != nil {
				return coverageArticle{}, err
			}
			return getArticle(ctx, s.Service, &byID{in.ID})
		})
	a.imports()
}

func getArticle(ctx context.Context, s *service.Service, in *byID) (coverageArticle, error) {
	article, err := s.Coverage.Article(ctx, in.ID)
	return coverageArticle{article}, err
}

func listCoverage(ctx context.Context, s *service.Service, in *eventsInput) (coverageList, error) {
	filter, err := in.find(ctx, s)
	if err != nil {
		return coverageList{}, err
	}
	filter.OnDay = true
	q, err := s.Coverage.Articles(ctx, filter)
	if err != nil {
		return coverageList{}, err
	}
	articles, more, err := q.Articles(ctx, in.Offset, in.Limit)
	list := coverageList{[]coverageArticle{}, more}
	for _, article := range articles {
		list.Articles = append(list.Articles, coverageArticle{article})
	}
	return list, err
}

func exportCoverage(ctx context.Context, s *service.Service, in *exportInput) (*huma.StreamResponse, error) {
	filter, err := in.find(ctx, s)
	if err != nil {
		return nil, err
	}
	filter.OnDay = true
	return send(s.Exports.Download(ctx, filter, export.Layout{Format: in.Format, Language: words.Language(in.Language), Separator: ',', ByArticle: true}))
}
