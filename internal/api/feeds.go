package api

import (
	"context"
	"time"

	"medya/internal/service"
	"medya/internal/source"
	"medya/internal/words"
)

type feedList struct {
	Feeds []source.FeedView `json:"feeds"`
	Total int               `json:"total"`
}

type feedsInput struct {
	Paging
	Tag   string `query:"tag"`
	State string `query:"state"`
}

type editedFeeds struct {
	Feeds []source.FeedState `json:"feeds"`
}

func showEdited(feeds []source.FeedState, err error) (editedFeeds, error) {
	return editedFeeds{listed(feeds)}, err
}

type polledFeed struct {
	source.FeedView
	Poll *source.Poll `json:"poll,omitempty"`
}

type addedFeeds struct {
	Feeds      []polledFeed `json:"feeds"`
	PassedOver []string     `json:"passed_over"`
}

type importedFeeds struct {
	source.FeedImport
	Problems []string `json:"problems" doc:"The first 100."`
}

type feedRequest struct {
	URL      string   `json:"url" doc:"A feed, a news sitemap or a home page."`
	Name     string   `json:"name,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Schedule string   `json:"schedule,omitempty" enum:"news,audience"`
}

type feedFileInput struct {
	Tags     []string `query:"tag,explode"`
	Schedule string   `query:"schedule" enum:"news,audience"`
	Update   bool     `query:"update" doc:"Give known feeds the list's name and tags."`
	RawBody  []byte
}

// FeedChoiceRequest picks feeds either by their addresses, or by a tag and whether they are stopped.
type FeedChoiceRequest struct {
	URLs    []string `json:"urls,omitempty" maxItems:"100"`
	Tag     string   `json:"tag,omitempty"`
	Stopped bool     `json:"stopped,omitempty"`
	Reason  string   `json:"reason,omitempty" doc:"For the log of changes."`
}

func (r FeedChoiceRequest) choice() source.FeedChoice {
	return source.FeedChoice{URLs: r.URLs, Tag: r.Tag, Stopped: r.Stopped}
}

type feedEditRequest struct {
	FeedChoiceRequest
	Name       *string   `json:"name,omitempty"`
	Schedule   *string   `json:"schedule,omitempty" pattern:"^(news|audience|)$" doc:"An empty one ends the override, as for charset and timezone."`
	Charset    *string   `json:"charset,omitempty"`
	Timezone   *string   `json:"timezone,omitempty"`
	Tags       *[]string `json:"tags,omitempty" doc:"Replaces them all."`
	AddTags    []string  `json:"add_tags,omitempty"`
	RemoveTags []string  `json:"remove_tags,omitempty"`
}

type boostRequest struct {
	FeedChoiceRequest
	Seconds uint32 `json:"seconds" doc:"0 ends a boost."`
}

type addressRequest struct {
	URL string `json:"url"`
}

type feedMoveRequest struct {
	URL    string `json:"url"`
	To     string `json:"to"`
	Reason string `json:"reason,omitempty"`
}

type feedRemovalInput struct {
	URL    string `query:"url" required:"true"`
	Reason string `query:"reason"`
}

func (a *server) feeds() {
	a.section = "feeds"
	route(a, analyst, op("GET /feeds", "list-feeds", "List the feeds"),
		func(ctx context.Context, s service.Analyst, in *feedsInput) (feedList, error) {
			feeds, total, err := s.Sources.SomeFeeds(ctx, source.FeedFilter{Tag: in.Tag, State: in.State}, in.Offset, in.Limit)
			return feedList{listed(feeds), total}, err
		})
	route(a, admin, op("POST /feeds", "add-feed", "Add a feed or a site's feeds, and wait for their first polls"), addFeed)
	route(a, admin, op("POST /feeds/import", "import-feeds", "Add the feeds of a workbook, an OPML or CSV file, or a plain list"),
		func(ctx context.Context, s service.Admin, in *feedFileInput) (importedFeeds, error) {
			result, err := s.Sources.ImportFeeds(ctx, in.RawBody, source.ImportOptions{Tags: in.Tags, Schedule: in.Schedule, Update: in.Update})
			return importedFeeds{result, badLines(result.Problems)}, err
		})
	route(a, admin, op("PATCH /feeds", "edit-feeds", "Change feeds' labels and overrides"),
		func(ctx context.Context, s service.Admin, in *request[feedEditRequest]) (editedFeeds, error) {
			r := in.Body
			edit := source.FeedEdit{
				Name: r.Name, Schedule: r.Schedule, Charset: r.Charset, Timezone: r.Timezone, Tags: r.Tags, AddTags: r.AddTags, RemoveTags: r.RemoveTags,
			}
			return showEdited(s.Sources.SetFeeds(ctx, r.choice(), edit, r.Reason))
		})
	route(a, admin, op("POST /feeds/pause", "pause-feeds", "Stop polling feeds"),
		func(ctx context.Context, s service.Admin, in *request[FeedChoiceRequest]) (editedFeeds, error) {
			return showEdited(s.Sources.PauseFeeds(ctx, in.Body.choice(), in.Body.Reason))
		})
	route(a, admin, op("POST /feeds/resume", "resume-feeds", "Poll paused or stopped feeds again"),
		func(ctx context.Context, s service.Admin, in *request[FeedChoiceRequest]) (editedFeeds, error) {
			return showEdited(s.Sources.ResumeFeeds(ctx, in.Body.choice(), in.Body.Reason))
		})
	route(a, admin, op("POST /feeds/boost", "boost-feeds", "Poll feeds at the shortest interval for a time"),
		func(ctx context.Context, s service.Admin, in *request[boostRequest]) (editedFeeds, error) {
			return showEdited(s.Sources.BoostFeeds(ctx, in.Body.choice(), time.Duration(in.Body.Seconds)*time.Second, in.Body.Reason))
		})
	route(a, admin, op("POST /feeds/poll", "poll-feed", "Poll a feed now"),
		func(ctx context.Context, s service.Admin, in *request[addressRequest]) (polledFeed, error) {
			polled, err := s.Sources.PollFeed(ctx, in.Body.URL)
			return polledFeed(polled), err
		})
	route(a, admin, op("POST /feeds/move", "move-feed", "Read a feed at another address"),
		func(ctx context.Context, s service.Admin, in *request[feedMoveRequest]) (editedFeeds, error) {
			return showEdited(s.Sources.MoveFeed(ctx, in.Body.URL, in.Body.To, in.Body.Reason))
		})
	register(a, admin, op("DELETE /feeds", "remove-feed", "Stop reading a feed. Its mentions stay"),
		func(ctx context.Context, s service.Admin, in *feedRemovalInput) (*nothing, error) {
			_, err := s.Sources.RemoveFeed(ctx, in.URL, in.Reason)
			return nil, err
		})
}

func addFeed(ctx context.Context, s service.Admin, in *request[feedRequest]) (addedFeeds, error) {
	added, err := s.Sources.AddFeed(ctx, in.Body.URL, source.Labels{Name: in.Body.Name, Schedule: in.Body.Schedule, Tags: in.Body.Tags})
	shown := addedFeeds{PassedOver: listed(words.AllInEnglish(added.PassedOver))}
	for _, f := range added.Feeds {
		shown.Feeds = append(shown.Feeds, polledFeed(f))
	}
	return shown, err
}
