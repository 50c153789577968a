// Package worker wires workflows and activities into a running worker.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	sdk "go.temporal.io/sdk/worker"

	"medya/activities"
	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/crawl"
	"medya/internal/crawl/botauth"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/lanes"
	"medya/internal/crawl/websub"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/digest"
	"medya/internal/match"
	"medya/internal/metrics"
	"medya/internal/mirror"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/system/health"
	"medya/internal/temporal"
	"medya/internal/words"
	"medya/workflows"
)

// stopTimeout lets attempts in progress report that they were cut short, so that none waits out a timeout.
const stopTimeout = 5 * time.Second

// inRounds are the workflows of which there is one each, and which start all others.
var inRounds = []string{temporal.RosterWorkflow, temporal.SweepWorkflow, temporal.CourierWorkflow, temporal.EventsWorkflow}

// Services are what a worker is connected to.
type Services struct {
	DB       *db.DB
	Temporal temporal.Client
	Metrics  *metrics.Metrics
	Log      *slog.Logger
}

// Worker is a running worker.
type Worker struct {
	// WebURL is the private site's address, if it is served.
	WebURL string

	service     service.Admin
	temporal    temporal.Client
	metrics     *metrics.Metrics
	log         *slog.Logger
	crawl       crawl.Config
	punctuality health.Punctuality
	// woken holds the names of workflows in rounds that have new work.
	woken    chan string
	stoppers []func()
}

// Start migrates the schema and begins to work. A worker that restarts under its name gets its lanes
// back at once, so no two live workers may share one.
func Start(ctx context.Context, name string, settings Settings, services Services) (*Worker, error) {
	w := &Worker{temporal: services.Temporal, metrics: services.Metrics, log: services.Log, woken: make(chan string, 16)}
	w.service = service.New(caller.Servers{DB: services.DB, Temporal: services.Temporal}).AsAdmin(caller.ByWorker, caller.Progress{})
	if err := w.start(ctx, name, settings, services.DB); err != nil {
		w.Stop()
		return nil, err
	}
	return w, nil
}

func (w *Worker) start(ctx context.Context, name string, chosen Settings, conn *db.DB) error {
	smtp, smtpErr := channel.ParseSMTP(chosen.SMTPURL)
	if err := errors.Join(smtpErr, conn.Migrate(ctx)); err != nil {
		return err
	}
	if err := account.MergeDoubledUsers(ctx, conn); err != nil { // a restore by the second release may have left some
		return err
	}
	if err := w.applySettings(ctx, chosen.storedChange()); err != nil {
		return err
	}
	if err := settings.SaveMailServer(ctx, conn, smtp.Configured()); err != nil { // a full disk must not keep the worker from starting
		w.log.Warn("whether there is a mail server was not stored, so commands may warn wrongly of none", "cause", err)
	}
	w.keepUp(ctx, conn) // before any request, since after an upgrade that may take a minute
	crawling := conn.WithPool(db.Crawling)
	mirrored := mirror.New(crawling)
	signer := botauth.NewSigner(chosen.PublicURL, mirrored.SigningKeys)
	if signer != nil {
		if err := w.service.Settings.EnsureSigningKey(ctx); err != nil { // a full disk must not keep the worker from starting
			w.log.Warn("no signing key could be made, so requests are not signed", "cause", err)
		}
	}
	if err := errors.Join(mirrored.Refresh(ctx), w.temporal.RegisterAttributes(ctx)); err != nil {
		return err
	}
	w.crawl = crawl.Config{
		DB: crawling, Mirror: mirrored, Ingester: match.New(crawling, mirrored, w.stored), Waiting: new(crawl.Waiting),
		Fetch: chosen.fetchConfig(), Limits: chosen.Limits, Schedule: chosen.Schedule, Polled: w.metrics.Poll,
		Began:  w.punctuality.Note,
		WebSub: websub.Policy{PublicURL: chosen.PublicURL, Spacing: min(chosen.Limits.Min, time.Minute)},
	}
	w.crawl.Fetch.Signer = signer
	w.crawl.Fetch.Network = &fetch.Network{
		Answering: func(ctx context.Context) ([]string, error) {
			return source.ReadAnsweringFeeds(ctx, crawling, 10*fetch.Witnesses)
		},
		Recovered: w.wakeWaitingFeeds,
	}
	if err := w.serveHTTP(ctx, name, chosen); err != nil {
		return err
	}
	sender := channel.Client{HTTP: fetch.GuardedClient(chosen.Fetch.AllowPrivate), UserAgent: "Medya/" + chosen.Fetch.Version, SMTP: smtp, Bot: chosen.Bot}
	outbox := &deliver.Outbox{
		DB: conn.WithPool(db.Deliveries), Sender: sender, AllowsPrivate: chosen.Fetch.AllowPrivate, Failed: w.metrics.AlertFailed,
		Zone: func() *time.Location { return mirrored.Settings().Zone },
		SwitchedOff: func(off deliver.SwitchedOff) {
			w.log.Warn("a receiver is switched off: see `medya alert list` or `medya digest list`", "id", off.Sender, "cause", off.Cause)
		},
	}
	shared := w.sharedQueue(&activities.Shared{
		DB: conn.WithPool(db.Background), Temporal: w.temporal, Schedule: chosen.Schedule, Ingester: w.crawl.Ingester, Service: w.service,
		Grouping: &match.Grouping{DB: conn.WithPool(db.Events)}, Escalator: &alert.Escalator{DB: conn.WithPool(db.Events)},
		Outbox: outbox, Alerts: &alert.Courier{Outbox: outbox}, Digests: &digest.Courier{Outbox: outbox},
		Dossiers: &dossier.Filler{DB: conn.WithPool(db.Events)},
	})
	if err := shared.Start(); err != nil {
		return fmt.Errorf("start the worker: %w", err)
	}
	w.onStop(shared.Stop)
	keeper := &laneKeeper{Worker: w, name: name, layout: lanes.Layout{Count: 1}, lanes: map[int]*lane{}}
	w.onStop(keeper.leave)
	unsettled, err := keeper.renew(ctx)
	if err != nil {
		w.log.Warn("no lane could be leased yet", "cause", err)
	}
	w.background(func(life context.Context) { keeper.run(life, unsettled) })
	for _, workflow := range inRounds {
		w.woken <- workflow
	}
	w.background(w.tendRounds)
	w.background(func(life context.Context) {
		for ticks := time.Tick(time.Minute); life.Err() == nil; {
			select {
			case <-life.Done():
			case <-ticks:
				w.keepUp(life, conn)
			}
		}
	})
	w.background(func(life context.Context) { w.watchHealth(life, name) })
	return ctx.Err()
}

// keepUp only warns of a failure, because a request can do the same work itself.
func (w *Worker) keepUp(ctx context.Context, conn *db.DB) {
	slow := time.AfterFunc(3*time.Second, func() { w.log.Info("bringing the API's log of mentions and the tallies up to date") })
	defer slow.Stop()
	if err := coverage.KeepUp(ctx, conn.WithPool(db.Background)); err != nil && ctx.Err() == nil {
		w.log.Warn("the API's log of mentions or the tallies could not be brought up to date", "cause", err)
	}
}

// applySettings stores what the flags ask for, and says what that deletes.
func (w *Worker) applySettings(ctx context.Context, change settings.Change) error {
	outcome, err := w.service.Settings.Set(ctx, change, words.New("a worker's flags"))
	if err == nil && !outcome.After.Equal(outcome.Before) {
		w.log.Warn(fmt.Sprintf("the stored settings change, which deletes %d mentions and %d items", outcome.Loss.Mentions, outcome.Loss.Items),
			"from", outcome.Before, "to", outcome.After)
	}
	return err
}

// Stop ends the work in progress, which another start takes up again.
func (w *Worker) Stop() {
	for _, stop := range slices.Backward(w.stoppers) {
		stop()
	}
}

func (w *Worker) onStop(stop func()) { w.stoppers = append(w.stoppers, stop) }

func (w *Worker) background(run func(life context.Context)) {
	life, end := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() { run(life); close(ended) }()
	w.onStop(func() { end(); <-ended })
}

func (w *Worker) sharedQueue(shared *activities.Shared) sdk.Worker {
	queue := sdk.New(w.temporal.Client, temporal.Queue, sdk.Options{
		WorkerStopTimeout: stopTimeout, DeadlockDetectionTimeout: time.Minute,
		// Deliveries and look backs mostly wait, for their receiver or their turn.
		MaxConcurrentActivityExecutionSize: 5000,
	})
	for _, workflow := range workflows.Shared {
		queue.RegisterWorkflow(workflow)
	}
	queue.RegisterActivity(shared)
	return queue
}

// stored wakes the workflows that act on what a batch of polls has stored. They would find it anyway,
// so a wake-up may be dropped.
func (w *Worker) stored(tally match.Tally) {
	w.metrics.Mentions(tally.Mentions)
	for workflow, hasWork := range map[string]bool{
		temporal.CourierWorkflow: tally.Mentions+tally.Removed > 0 && w.crawl.Mirror.HasAlerts(),
		temporal.EventsWorkflow:  tally.Mentions > 0,
		temporal.SweepWorkflow:   tally.Removed > 0,
	} {
		if hasWork {
			select {
			case w.woken <- workflow:
			default:
			}
		}
	}
}

// tendRounds passes on wake-ups, and restarts the workflows in rounds should Temporal have lost them.
func (w *Worker) tendRounds(life context.Context) {
	check := time.NewTicker(15 * time.Second)
	defer check.Stop()
	for {
		var err error
		select {
		case <-life.Done():
			return
		case workflow := <-w.woken:
			err = w.temporal.Wake(life, workflow)
		case <-check.C:
			for _, workflow := range inRounds {
				err = errors.Join(err, w.temporal.Keep(life, workflow))
			}
		}
		if err != nil && life.Err() == nil {
			w.log.Warn("Temporal does not answer", "cause", err)
		}
	}
}
