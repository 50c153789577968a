package api

import (
	"context"

	"medya/internal/deliver/digest"
	"medya/internal/service"
)

type digestList struct {
	Digests []digest.Digest `json:"digests"`
}

// DigestEditRequest has what a digest's adding and editing share.
type DigestEditRequest struct {
	Emails     *[]string `json:"emails,omitempty" maxItems:"100" doc:"A new digest needs them."`
	Every      *string   `json:"every,omitempty" enum:"daily,weekly,monthly"`
	At         *string   `json:"at,omitempty" doc:"The local time, such as 08:30."`
	Timezone   *string   `json:"timezone,omitempty"`
	Language   *string   `json:"language,omitempty" enum:"tr,en"`
	Sections   *[]string `json:"sections,omitempty" maxItems:"200" doc:"The watches to show, in order. With none, all are shown, own news first."`
	LeftOut    *[]string `json:"leave_out,omitempty" maxItems:"200" doc:"Watches that are never shown."`
	Note       *string   `json:"note,omitempty" doc:"The editor's, for the next digest only."`
	Approver   *string   `json:"approver,omitempty" doc:"The address that is mailed a draft to approve. With none, the digest does not wait."`
	Deadline   *string   `json:"deadline,omitempty" doc:"The local time by which it should be approved. With none, an hour after at."`
	AtDeadline *string   `json:"at_deadline,omitempty" enum:"remind,send"`
	Report     *bool     `json:"report,omitempty" doc:"Attach the period report to a monthly digest."`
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

type digestTest struct {
	To string `json:"to"`
}

type digestTestInput struct {
	ID string `path:"id"`
	To string `query:"to" doc:"The address, if not the digest's approver."`
}

type digestResumeInput struct {
	ID     string   `path:"id"`
	Emails []string `query:"email" doc:"Switch on only these, even if they have unsubscribed."`
}

func (a *server) digests() {
	a.section = "digests"
	route(a, analyst, op("GET /digests", "list-digests", "List the digests"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (digestList, error) {
			digests, err := s.Digests.List(ctx)
			return digestList{listed(digests)}, err
		})
	route(a, analyst, op("POST /digests", "add-digest", "Add a digest"),
		func(ctx context.Context, s service.Analyst, in *request[digestRequest]) (digest.Digest, error) {
			return s.Digests.Add(ctx, in.Body.Customer, digest.Edit(in.Body.DigestEditRequest))
		})
	route(a, analyst, op("PATCH /digests/{id}", "edit-digest", "Change a digest"),
		func(ctx context.Context, s service.Analyst, in *idInput[DigestEditRequest]) (digest.Digest, error) {
			return s.Digests.Edit(ctx, in.ID, digest.Edit(in.Body))
		})
	route(a, analyst, op("GET /digests/{id}/preview", "preview-digest", "Show the next digest, and send nothing"),
		func(ctx context.Context, s service.Analyst, in *byID) (digestPreview, error) {
			preview, err := s.Digests.Preview(ctx, in.ID, "")
			return digestPreview(preview), err
		})
	route(a, analyst, op("POST /digests/{id}/send", "send-digest", "Send a digest now"),
		func(ctx context.Context, s service.Analyst, in *byID) (digest.Sent, error) {
			return sent(s.Digests.Send(ctx, in.ID))
		})
	route(a, analyst, op("POST /digests/{id}/approve", "approve-digest", "Send the draft that is waiting for approval"),
		func(ctx context.Context, s service.Analyst, in *byID) (digest.Sent, error) {
			return sent(s.Digests.Approve(ctx, in.ID))
		})
	route(a, analyst, op("POST /digests/{id}/test", "test-digest", "Mail the next digest to one address, and use nothing up"),
		func(ctx context.Context, s service.Analyst, in *digestTestInput) (digestTest, error) {
			to, err := s.Digests.Test(ctx, in.ID, in.To)
			return digestTest{to}, err
		})
	route(a, analyst, op("POST /digests/{id}/pause", "pause-digest", "Send a digest no more until it is resumed"),
		func(ctx context.Context, s service.Analyst, in *byID) (digest.Digest, error) {
			return s.Digests.Pause(ctx, in.ID)
		})
	route(a, analyst, op("POST /digests/{id}/resume", "resume-digest", "End a pause, and switch on the recipients who were refused"),
		func(ctx context.Context, s service.Analyst, in *digestResumeInput) (digest.Digest, error) {
			return s.Digests.Resume(ctx, in.ID, in.Emails...)
		})
	register(a, analyst, op("DELETE /digests/{id}", "remove-digest", "Remove a digest"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.Digests.Remove(ctx, in.ID)
			return nil, err
		})
}

func sent(d digest.Digest, articles int, err error) (digest.Sent, error) {
	return digest.Sent{Mentions: articles, SwitchedOff: d.SwitchedOff}, err
}
