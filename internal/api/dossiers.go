package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/deliver/report"
	"medya/internal/service"
)

type dossierList struct {
	Dossiers []dossier.Dossier `json:"dossiers"`
}

type dossierView struct{ dossier.View }

type dossierRequest struct {
	Customer string   `json:"customer"`
	From     []string `json:"from,omitempty" doc:"The IDs of events, articles or mentions with which a crisis file starts."`
	dossier.Edit
}

type dossierEditRequest struct{ dossier.Edit }

type placingRequest struct {
	IDs []string `json:"ids" doc:"Of articles or events."`
	In  bool     `json:"in" doc:"Whether they are taken in, or kept out."`
}

type dossierNoteRequest struct {
	At   time.Time `json:"at,omitzero" required:"false"`
	Kind string    `json:"kind" enum:"statement,call"`
	Text string    `json:"text"`
}

type noteInput struct {
	ID   string `path:"id"`
	Note string `path:"note"`
}

// DossierPage names a dossier and a language.
type DossierPage struct {
	ID       string `path:"id"`
	Language string `query:"language" enum:"tr,en" default:"tr"`
}

type dossierFileInput struct {
	DossierPage
	ReportFile
}

type warningList struct {
	Warnings []dossier.Warning `json:"warnings"`
}

type revisionsInput struct {
	Customer string `query:"customer"`
	Dossier  string `query:"dossier"`
}

type revisionList struct {
	Revisions []coverage.RevisionView `json:"revisions" doc:"The latest 500."`
}

func (a *server) dossiers() {
	a.section = "dossiers"
	route(a, reader, op("GET /dossiers", "list-dossiers", "List the dossiers. A client has only those that are shared"),
		func(ctx context.Context, s *service.Service, in *customersPage) (dossierList, error) {
			all, err := s.Dossiers.List(ctx, in.Customer)
			return dossierList{pageOf(all, in.Paging)}, err
		})
	route(a, reader, op("GET /dossiers/{id}", "get-dossier", "Show a dossier with its articles and its figures"),
		func(ctx context.Context, s *service.Service, in *byID) (dossierView, error) {
			view, err := s.ShowDossier(ctx, "", in.ID)
			return dossierView{view}, err
		})
	register(a, reader, ofFiles(op("GET /dossiers/{id}/report", "export-dossier", "Download a dossier's one page"), report.MediaTypes),
		func(ctx context.Context, s *service.Service, in *dossierFileInput) (*huma.StreamResponse, error) {
			r, err := s.Reports.OfDossier(ctx, in.ID, in.Language)
			if err != nil {
				return nil, err
			}
			return send(r.Document().Download(report.File(in.ReportFile)))
		})
	route(a, analyst, op("POST /dossiers/{id}/reports", "add-published-dossier", "Freeze a dossier's one page behind a link"),
		func(ctx context.Context, s service.Analyst, in *DossierPage) (report.Published, error) {
			return s.Reports.PublishDossier(ctx, in.ID, in.Language)
		})
	route(a, analyst, op("GET /warnings", "list-warnings", "List what may be bad news, and is only in one province's papers"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (warningList, error) {
			warnings, err := s.Dossiers.Warnings(ctx, time.Now())
			return warningList{listed(warnings)}, err
		})
	route(a, analyst, op("GET /revisions", "list-revisions", "List the headlines that publishers have edited, and the articles that they have withdrawn"),
		func(ctx context.Context, s service.Analyst, in *revisionsInput) (revisionList, error) {
			filter, err := s.Coverage.Filter(ctx, coverage.Choice{Customer: in.Customer, Dossier: in.Dossier})
			if err != nil {
				return revisionList{}, err
			}
			revisions, err := s.Coverage.Revisions(ctx, filter, 0)
			return revisionList{listed(revisions)}, err
		})
	a.dossierEdits()
}

func (a *server) dossierEdits() {
	route(a, analyst, op("POST /dossiers", "add-dossier", "Start a dossier from a release, a query, an event or an article"),
		func(ctx context.Context, s service.Analyst, in *request[dossierRequest]) (dossier.Dossier, error) {
			return s.Dossiers.Add(ctx, in.Body.Customer, in.Body.Edit, in.Body.From)
		})
	route(a, analyst, op("PATCH /dossiers/{id}", "edit-dossier", "Change, share or close a dossier"),
		func(ctx context.Context, s service.Analyst, in *idInput[dossierEditRequest]) (dossier.Dossier, error) {
			return s.Dossiers.Set(ctx, in.ID, in.Body.Edit)
		})
	route(a, analyst, op("POST /dossiers/{id}/articles", "place-in-dossier", "Take articles or events in, or keep them out, for good"),
		func(ctx context.Context, s service.Analyst, in *idInput[placingRequest]) (dossier.Placed, error) {
			articles, err := s.Dossiers.Place(ctx, in.ID, in.Body.IDs, in.Body.In)
			return dossier.Placed{Articles: articles}, err
		})
	route(a, analyst, op("POST /dossiers/{id}/notes", "add-dossier-note", "Put a statement or a call on the timeline"),
		func(ctx context.Context, s service.Analyst, in *idInput[dossierNoteRequest]) (dossier.Note, error) {
			return s.Dossiers.AddNote(ctx, in.ID, dossier.Note{At: in.Body.At, Kind: in.Body.Kind, Text: in.Body.Text})
		})
	register(a, analyst, op("DELETE /dossiers/{id}/notes/{note}", "remove-dossier-note", "Take a note off the timeline"),
		func(ctx context.Context, s service.Analyst, in *noteInput) (*nothing, error) {
			return nil, s.Dossiers.RemoveNote(ctx, in.ID, in.Note)
		})
	register(a, analyst, op("DELETE /dossiers/{id}", "remove-dossier", "Remove a dossier with its notes and alerts"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			return nil, s.Dossiers.Remove(ctx, in.ID)
		})
}
