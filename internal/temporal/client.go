// Package temporal holds all calls to Temporal's client. It starts and addresses workflows by name.
package temporal

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/temporal"

	"medya/internal/model"
	"medya/internal/words"
)

// Queue is the task queue that every worker serves.
const Queue = "medya"

// LaneQueue is the task queue of a lane, which one worker serves at a time.
func LaneQueue(lane int) string { return fmt.Sprint("medya-lane-", lane) }

// Workflow types.
const (
	FeedWorkflow      = "Feed"
	DiscoveryWorkflow = "Discovery"
	SurveyWorkflow    = "Survey"
	RosterWorkflow    = "Roster"
	SweepWorkflow     = "Sweep"
	EventsWorkflow    = "Events"
)

// Signals and updates.
const (
	// SignalRefresh makes a feed's workflow read its settings again.
	SignalRefresh = "refresh"
	// SignalPoll makes it poll now.
	SignalPoll = "poll"
	// SignalFailing tells it that its Fetch has begun to fail, which it could not otherwise see.
	SignalFailing = "failing"
	// UpdateRequest is a refresh or a poll whose sender waits for the result.
	UpdateRequest = "request"
	// SignalWake ends the sleep of a workflow that works in rounds.
	SignalWake = "wake"
)

// Search attributes, by which operators filter in Temporal's UI.
var (
	SiteAttribute  = sdk.NewSearchAttributeKeyKeyword("MedyaSite")
	StateAttribute = sdk.NewSearchAttributeKeyKeyword("MedyaState")
)

// Client is a connection to Temporal.
type Client struct {
	client.Client
	Address, Namespace string
}

// Connection says how to reach Temporal.
type Connection struct {
	// Address overrides that of the SDK's environment and configuration file.
	Address string
	// Embedded ignores those altogether: their keys and namespace are meant for another server.
	Embedded bool
	Logger   *slog.Logger
	Metrics  client.MetricsHandler
}

// Dial connects to Temporal.
func Dial(ctx context.Context, c Connection) (Client, error) {
	var options client.Options
	if c.Embedded {
		options.ConnectionOptions.GrpcCompression = &client.GrpcCompressionNone{} // on loopback it only costs time
	} else {
		var err error
		options, err = envconfig.LoadDefaultClientOptions()
		if err != nil {
			return Client{}, fmt.Errorf("read Temporal's client configuration: %w", err)
		}
	}
	options.HostPort = cmp.Or(c.Address, options.HostPort, client.DefaultHostPort)
	options.Namespace = cmp.Or(options.Namespace, client.DefaultNamespace)
	options.Logger, options.MetricsHandler = log.NewStructuredLogger(c.Logger), c.Metrics
	connection, err := client.DialContext(ctx, options)
	if err != nil {
		return Client{}, fmt.Errorf("connect to Temporal at %s: %w", options.HostPort, err)
	}
	return Client{Client: connection, Address: options.HostPort, Namespace: options.Namespace}, nil
}

func onSite(id, queue, source string) client.StartWorkflowOptions {
	return client.StartWorkflowOptions{
		ID: id, TaskQueue: queue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		TypedSearchAttributes: sdk.NewSearchAttributes(SiteAttribute.ValueSet(source)),
	}
}

// feedOptions starts every feed on the first lane, from which it moves to its own.
func feedOptions(f model.FeedWorkflow) client.StartWorkflowOptions {
	options := onSite(f.WorkflowID, LaneQueue(0), f.Source)
	// A poll runs within one workflow task, which costs a second one when it nears this limit. In an import many take 10 s.
	options.WorkflowTaskTimeout = 20 * time.Second
	// The usual state is set from the start, because changing an attribute costs about as much as a poll.
	options.TypedSearchAttributes = sdk.NewSearchAttributes(options.TypedSearchAttributes.Copy(), StateAttribute.ValueSet(string(model.Active)))
	return options
}

// StartFeed starts a feed's workflow unless it is running.
func (c Client) StartFeed(ctx context.Context, f model.FeedWorkflow) error {
	options := feedOptions(f)
	options.EnableEagerStart = true // if this process holds the first lane, its first task needs no trip through the queue
	_, err := c.ExecuteWorkflow(ctx, options, FeedWorkflow, model.FeedInput{FeedID: f.FeedID})
	return err
}

// SignalFeed signals a feed's workflow, starting it if need be.
func (c Client) SignalFeed(ctx context.Context, f model.FeedWorkflow, signal string) error {
	_, err := c.SignalWithStartWorkflow(ctx, f.WorkflowID, signal, nil, feedOptions(f), FeedWorkflow, model.FeedInput{FeedID: f.FeedID})
	return err
}

// AskFeed returns once the feed's workflow has read its settings again, and polled if asked to.
func (c Client) AskFeed(ctx context.Context, f model.FeedWorkflow, poll bool) (step model.Step, err error) {
	for {
		step, err = ask[model.Step](ctx, c, func() client.WithStartWorkflowOperation {
			return c.NewWithStartWorkflowOperation(feedOptions(f), FeedWorkflow, model.FeedInput{FeedID: f.FeedID})
		}, UpdateRequest, poll)
		if err != nil || !poll || step.Poll != nil || step.Plan.MoveTo == nil { // else ask again on its new lane
			return step, err
		}
	}
}

// ask sends an update that may be repeated. Temporal drops one whose run is just ending, or tries to end as
// another event arrives, so then it is sent again.
func ask[Answer any](ctx context.Context, c Client, start func() client.WithStartWorkflowOperation, update string, argument any) (Answer, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 100 * time.Millisecond
	return backoff.Retry(ctx, func() (answer Answer, err error) {
		handle, err := c.UpdateWithStartWorkflow(ctx, client.UpdateWithStartWorkflowOptions{
			StartWorkflowOperation: start(),
			UpdateOptions:          client.UpdateWorkflowOptions{UpdateName: update, Args: []any{argument}, WaitForStage: client.WorkflowUpdateStageCompleted},
		})
		if err == nil {
			err = handle.Get(ctx, &answer)
		}
		if err == nil || errors.As(err, new(*serviceerror.WorkflowNotReady)) || errors.As(err, new(*serviceerror.NotFound)) {
			return answer, err
		}
		return answer, backoff.Permanent(Plain(err))
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(10))
}

// Plain strips what Temporal wraps around the message of a workflow's or an activity's error.
func Plain(err error) error {
	if failure := new(sdk.ApplicationError); errors.As(err, &failure) {
		said := words.Verbatim(failure.Message()).Stored()
		_ = failure.Details(&said) // only an error for people has any
		return words.AsError(said.Message())
	}
	return err
}

// DiscoveryID names a site's monthly workflow.
func DiscoveryID(source string) string { return "discovery/" + source }

// StartDiscovery starts a site's monthly workflow unless it is running. Until its first turn it costs no worker anything.
func (c Client) StartDiscovery(ctx context.Context, source string, first time.Time) error {
	options := onSite(DiscoveryID(source), Queue, source)
	options.StartDelay, options.StaticSummary = max(time.Until(first), 0), "Looks for the site's feeds every month"
	_, err := c.ExecuteWorkflow(ctx, options, DiscoveryWorkflow, source)
	return err
}

// SurveyID names the first discovery of an imported site.
func SurveyID(source string) string { return "survey/" + source }

// StartSurvey starts the first discovery of an imported site unless it is running.
func (c Client) StartSurvey(ctx context.Context, source string, delay time.Duration) error {
	options := onSite(SurveyID(source), Queue, source)
	options.StartDelay = delay
	_, err := c.ExecuteWorkflow(ctx, options, SurveyWorkflow, model.DiscoveryRequest{Source: source})
	return err
}

// Discover runs one discovery and waits for its result.
func (c Client) Discover(ctx context.Context, request model.DiscoveryRequest) (report model.DiscoveryResult, err error) {
	request.WaitForTurn = true
	run, err := c.ExecuteWorkflow(ctx, onSite(SurveyID(request.Source)+"/"+rand.Text()[:8], Queue, request.Source), SurveyWorkflow, request)
	if err != nil {
		return report, err
	}
	err = run.Get(ctx, &report)
	return report, Plain(err)
}

// Wake starts a round of a workflow that works in rounds, of which there is one each.
func (c Client) Wake(ctx context.Context, workflow string) error {
	_, err := c.SignalWithStartWorkflow(ctx, workflow, SignalWake, nil, client.StartWorkflowOptions{TaskQueue: Queue}, workflow)
	return err
}

// Keep starts a workflow that works in rounds unless it is running.
func (c Client) Keep(ctx context.Context, workflow string) error {
	_, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: workflow, TaskQueue: Queue}, workflow)
	return err
}

// IsGone reports whether an error says that a workflow is not running.
func IsGone(err error) bool { return errors.As(err, new(*serviceerror.NotFound)) }
