package api

import (
	"context"
	"fmt"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/service"
)

type shownWatch struct {
	ID string `json:"id" doc:"It outlives the name."`
	customer.Watch
}

func showWatch(w customer.Watch, err error) (shownWatch, error) {
	return shownWatch{fmt.Sprintf("%016x", w.ID), w}, err
}

type watchList struct {
	Watches []shownWatch `json:"watches" doc:"A client is not shown their queries."`
}

type savedWatch struct {
	ID string `json:"id"`
	customer.Watch
	Found        int  `json:"found" doc:"New mentions in the items still held."`
	Dropped      int  `json:"dropped"`
	LookBackDone bool `json:"look_back_done" doc:"If not, it goes on, and found and dropped are 0."`
}

type watchRequest struct {
	Name         string `json:"name"`
	Query        string `json:"query"`
	Customer     string `json:"customer,omitempty" doc:"It is added if need be, unless you are limited to some customers."`
	Role         string `json:"role,omitempty" enum:"own,competitor,topic" doc:"topic if it is left out. Share of voice is over the other two."`
	Voice        string `json:"voice,omitempty" doc:"The name under which several watches of one competitor count as one."`
	Internal     bool   `json:"internal,omitempty" doc:"Keeps it, and what it alone finds, from clients."`
	FollowedOnly bool   `json:"followed_only,omitempty"`
}

// WatchEditRequest is exported so that it can be embedded.
type WatchEditRequest struct {
	Query        *string `json:"query,omitempty"`
	Role         *string `json:"role,omitempty" enum:"own,competitor,topic" doc:"Alone, it starts no look back."`
	Voice        *string `json:"voice,omitempty"`
	Internal     *bool   `json:"internal,omitempty"`
	FollowedOnly *bool   `json:"followed_only,omitempty"`
	Rematch      bool    `json:"rematch,omitempty" doc:"Also drop the past mentions that no longer match."`
}

func (r WatchEditRequest) edit() customer.WatchEdit {
	return customer.WatchEdit{Query: r.Query, Role: r.Role, Voice: r.Voice, Internal: r.Internal, FollowedOnly: r.FollowedOnly, Rematch: r.Rematch}
}

type renameRequest struct {
	Name string `json:"name"`
}

type moveRequest struct {
	To string `json:"to"`
}

type previewRequest struct {
	Query string `json:"query"`
	Limit int    `json:"limit,omitempty" minimum:"1" maximum:"1000" default:"50"`
}

type queryPreview struct {
	Articles int                `json:"articles"`
	Outlets  int                `json:"outlets"`
	Complete bool               `json:"complete" doc:"False if not all of the last 3 days was searched."`
	Latest   []coverage.Mention `json:"latest" doc:"They are no watch's, so have no id."`
	Tuning   coverage.Tuning    `json:"tuning" doc:"How the query could be narrowed."`
}

type proposalList struct {
	Proposals []coverage.Proposal `json:"proposals"`
}

type acceptRequest struct {
	Phrase string `json:"phrase" doc:"That of a proposal."`
	Hide   bool   `json:"hide,omitempty" doc:"Also hide the unread mentions that it would have left out."`
}

type declineRequest struct {
	Phrase string `json:"phrase" doc:"That of a proposal."`
}

type rematchPreview struct {
	Dropped  int        `json:"dropped"`
	Mentions int        `json:"mentions"`
	Examples []headline `json:"examples" doc:"Up to 1,000 of those that it drops, the newest first."`
}

type rematchRequest struct {
	WatchEditRequest
	Offset int `json:"offset,omitempty" minimum:"0" maximum:"10000000" doc:"How many examples to pass over."`
}

type headline struct {
	Title string `json:"title"`
	Link  string `json:"link"`
}

func headlines(texts []coverage.Text) []headline {
	shown := []headline{}
	for _, text := range texts {
		shown = append(shown, headline{text.Title, text.Link})
	}
	return shown
}

type watchFeed struct {
	Path string `json:"path" doc:"On the public listener. Anyone who has it can read the watch's mentions."`
	URL  string `json:"url,omitempty" doc:"The whole address, if a worker has a public listener."`
}

type importedWatches struct {
	customer.WatchImport
	Bad      int      `json:"bad"`
	Problems []string `json:"problems" doc:"The first 100."`
}

// OfCustomer narrows a route to a customer.
type OfCustomer struct {
	Customer string `query:"customer" doc:"A customer's name."`
}

// OneWatch names a watch.
type OneWatch struct {
	Watch    string `path:"watch" doc:"A watch's ID or name."`
	Customer string `query:"customer" doc:"Needed if several customers have a watch of that name."`
}

func (o OneWatch) find(ctx context.Context, s *service.Service) (customer.Watch, error) {
	return s.Customers.Watch(ctx, o.Customer, o.Watch)
}

type watchInput[Body any] struct {
	OneWatch
	Body Body
}

// onWatch gives a handler the watch that its route names.
func onWatch[Body, Out any](
	handle func(context.Context, service.Analyst, customer.Watch, Body) (Out, error),
) func(context.Context, service.Analyst, *watchInput[Body]) (Out, error) {
	return func(ctx context.Context, s service.Analyst, in *watchInput[Body]) (out Out, err error) {
		w, err := in.find(ctx, s.Service)
		if err != nil {
			return out, err
		}
		return handle(ctx, s, w, in.Body)
	}
}

func (a *server) watches() {
	a.section = "watches"
	route(a, reader, op("GET /watches", "list-watches", "List the watches"), listWatches)
	route(a, analyst, op("POST /watches", "add-watch", "Add a watch, and run it over the stored items"),
		func(ctx context.Context, s service.Analyst, in *request[watchRequest]) (savedWatch, error) {
			saved, err := s.Customers.AddWatch(ctx, customer.Watch{
				Name: in.Body.Name, Query: in.Body.Query, Customer: in.Body.Customer, Role: in.Body.Role,
				Voice: in.Body.Voice, Internal: in.Body.Internal, FollowedOnly: in.Body.FollowedOnly,
			})
			return afterLookBack(ctx, s, saved), err
		})
	route(a, analyst, op("POST /watches/preview", "preview-query", "Show what a query finds in the last 3 days, and save nothing"), previewQuery)
	route(a, analyst, op("POST /watches/import", "import-watches", "Add and change watches from a workbook or a CSV file"), importWatches)
	route(a, reader, op("GET /watches/{watch}", "get-watch", "Show a watch"),
		func(ctx context.Context, s *service.Service, in *OneWatch) (shownWatch, error) {
			return showWatch(in.find(ctx, s))
		})
	route(a, analyst, op("PATCH /watches/{watch}", "edit-watch", "Change a watch"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body WatchEditRequest) (savedWatch, error) {
			saved, err := s.Customers.EditWatch(ctx, w, body.edit())
			return afterLookBack(ctx, s, saved), err
		}))
	route(a, analyst, op("POST /watches/{watch}/preview", "preview-rematch", "Show which mentions a change with rematch would drop"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body rematchRequest) (rematchPreview, error) {
			dropping, err := s.Coverage.PreviewRematch(ctx, w, body.edit())
			return rematchPreview{len(dropping.Items), dropping.Of, headlines(pageOf(dropping.Items, Paging{body.Offset, 1000}))}, err
		}))
	route(a, analyst, op("GET /watches/{watch}/proposals", "list-proposals", "List the exceptions that a watch proposes"), listProposals)
	route(a, analyst, op("POST /watches/{watch}/proposals", "accept-proposal", "Add a proposed exception to a watch"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body acceptRequest) (savedWatch, error) {
			var hideUntil time.Time
			if body.Hide {
				hideUntil = time.Now()
			}
			saved, _, err := s.Coverage.AcceptProposal(ctx, w, body.Phrase, hideUntil)
			return afterLookBack(ctx, s, saved), err
		}))
	route(a, analyst, op("POST /watches/{watch}/proposals/decline", "decline-proposal", "Keep an exception from being proposed again"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body declineRequest) (shownWatch, error) {
			return showWatch(w, s.Coverage.DeclineProposal(ctx, w, body.Phrase))
		}))
	route(a, analyst, op("POST /watches/{watch}/rename", "rename-watch", "Rename a watch"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body renameRequest) (shownWatch, error) {
			return showWatch(s.Customers.RenameWatch(ctx, w, body.Name))
		}))
	route(a, analyst, op("POST /watches/{watch}/move", "move-watch", "Give a watch to another customer, and end its alerts and Atom feed"),
		onWatch(func(ctx context.Context, s service.Analyst, w customer.Watch, body moveRequest) (shownWatch, error) {
			moved, err := s.Lifecycle.MoveWatch(ctx, w, body.To)
			return showWatch(moved.Watch, err)
		}))
	route(a, analyst, op("PUT /watches/{watch}/feed", "share-watch", "Give a watch an Atom feed, unless it has one"), shareWatch)
	register(a, analyst, op("DELETE /watches/{watch}/feed", "unshare-watch", "End a watch's Atom feed"), ending(customer.Analyst.UnshareWatch))
	register(a, analyst, op("DELETE /watches/{watch}", "remove-watch", "Remove a watch with its mentions and alerts"), ending(customer.Analyst.RemoveWatch))
}

func listWatches(ctx context.Context, s *service.Service, in *OfCustomer) (watchList, error) {
	watches, err := s.Customers.Watches(ctx, in.Customer)
	list := watchList{[]shownWatch{}}
	for _, w := range watches {
		shown, _ := showWatch(w, nil)
		list.Watches = append(list.Watches, shown)
	}
	return list, err
}

// afterLookBack waits a little, so that the mentions are there for most callers' next request.
func afterLookBack(ctx context.Context, s service.Analyst, saved customer.SavedWatch) savedWatch {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	result, err := s.Customers.AwaitLookBack(ctx, saved.LookBack)
	shown, _ := showWatch(saved.Watch, nil)
	return savedWatch{shown.ID, saved.Watch, result.Found, result.Dropped, err == nil}
}

func previewQuery(ctx context.Context, s service.Analyst, in *request[previewRequest]) (queryPreview, error) {
	trial, err := s.Coverage.TryQuery(ctx, in.Body.Query, in.Body.Limit)
	trial.Tuning.Contexts = listed(trial.Tuning.Contexts)
	return queryPreview{trial.Articles, trial.Outlets, trial.CountedFor == 0 && !trial.CutShort, listed(trial.Latest), trial.Tuning}, err
}

func listProposals(ctx context.Context, s service.Analyst, in *OneWatch) (proposalList, error) {
	w, err := in.find(ctx, s.Service)
	if err != nil {
		return proposalList{}, err
	}
	proposals, err := s.Coverage.Proposals(ctx, w)
	return proposalList{listed(proposals)}, err
}

type watchFileInput struct {
	Customer string `query:"customer" doc:"The customer of rows that name none."`
	RawBody  []byte
}

func importWatches(ctx context.Context, s service.Analyst, in *watchFileInput) (importedWatches, error) {
	result, err := s.Customers.ImportWatches(ctx, in.RawBody, in.Customer)
	return importedWatches{result, len(result.Problems), badLines(result.Problems)}, err
}

func shareWatch(ctx context.Context, s service.Analyst, in *OneWatch) (watchFeed, error) {
	w, err := in.find(ctx, s.Service)
	if err != nil {
		return watchFeed{}, err
	}
	token, err := s.Customers.ShareWatch(ctx, w)
	if err != nil {
		return watchFeed{}, err
	}
	location, err := s.Customers.AtomURL(ctx, token)
	return watchFeed{customer.AtomPath(token), location}, err
}

func ending(end func(customer.Analyst, context.Context, customer.Watch) error) func(context.Context, service.Analyst, *OneWatch) (*nothing, error) {
	return func(ctx context.Context, s service.Analyst, in *OneWatch) (*nothing, error) {
		w, err := in.find(ctx, s.Service)
		if err != nil {
			return nil, err
		}
		return nil, end(s.Customers, ctx, w)
	}
}
