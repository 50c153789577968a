package api

import (
	"context"

	"medya/internal/model"
	"medya/internal/service"
)

type digestList struct {
	Digests []model.Digest `json:"digests"`
}

// DigestEditRequest has what a digest's adding and editing share.
type DigestEditRequest struct {
	Emails   *[]string `json:"emails,omitempty" maxItems:"100" doc:"A new digest needs them."`
	Every    *string   `json:"every,omitempty" enum:"daily,weekly,monthly"`
	At       *string   `json:"at,omitempty" doc:"The local time, such as 08:30."`
	Timezone *string   `json:"timezone,omitempty"`
	Language *string   `json:"language,omitempty" enum:"tr,en"`
}

type digestRequest struct {
	Customer string `json:"customer,omitempty"`
	DigestEditRequest
}

type digestPreview struct {
	Subject  string `json:"subject"`
	HTML     string `json:"html"`
	Text     string `json:"text"`
	Mentions int    `json:"mentions"`
}

type sentDigest struct {
	Mentions int `json:"mentions"`
}

func (a *server) digests() {
	a.section = "digests"
	route(a, analyst, op("GET /digests", "list-digests", "List the digests"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (digestList, error) {
			digests, err := s.Digests(ctx)
			return digestList{listed(digests)}, err
		})
	route(a, analyst, op("POST /digests", "add-digest", "Add a digest"),
		func(ctx context.Context, s service.Analyst, in *request[digestRequest]) (model.Digest, error) {
			return s.AddDigest(ctx, in.Body.Customer, service.DigestEdit(in.Body.DigestEditRequest))
		})
	route(a, analyst, op("PATCH /digests/{id}", "edit-digest", "Change a digest"),
		func(ctx context.Context, s service.Analyst, in *idInput[DigestEditRequest]) (model.Digest, error) {
			return s.EditDigest(ctx, in.ID, service.DigestEdit(in.Body))
		})
	route(a, analyst, op("GET /digests/{id}/preview", "preview-digest", "Show the next digest, and send nothing"),
		func(ctx context.Context, s service.Analyst, in *byID) (digestPreview, error) {
			preview, err := s.PreviewDigest(ctx, in.ID, "")
			return digestPreview(preview), err
		})
	route(a, analyst, op("POST /digests/{id}/send", "send-digest", "Send a digest now"),
		func(ctx context.Context, s service.Analyst, in *byID) (sentDigest, error) {
			_, mentions, err := s.SendDigest(ctx, in.ID)
			return sentDigest{mentions}, err
		})
	register(a, analyst, op("DELETE /digests/{id}", "remove-digest", "Remove a digest"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.RemoveDigest(ctx, in.ID)
			return nil, err
		})
}
