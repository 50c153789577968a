// Package worker wires workflows and activities into a running worker.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	sdk "go.temporal.io/sdk/worker"

	"medya/activities"
	"medya/internal/catalog"
	"medya/internal/crawl"
	"medya/internal/dispatch"
	"medya/internal/ingest"
	"medya/internal/store"
	"medya/workflows"
)

// stopTimeout lets attempts in progress report that they were cut short, so that none waits out a timeout.
const stopTimeout = 5 * time.Second

// Worker is a running worker.
type Worker struct {
	temporal dispatch.Client
	log      *slog.Logger
	crawl    crawl.Config

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start migrates the schema and begins to work.
func Start(ctx context.Context, settings Settings, s *store.Store, temporal dispatch.Client, log *slog.Logger) (*Worker, error) {
	zone, err := Zone(settings.Timezone)
	if err != nil {
		return nil, err
	}
	if err := s.Migrate(ctx); err != nil {
		return nil, err
	}
	mirror := catalog.New(s)
	if err := errors.Join(s.Configure(ctx, settings.Retention, zone), mirror.Refresh(ctx), temporal.RegisterAttributes(ctx)); err != nil {
		return nil, err
	}
	w := &Worker{temporal: temporal, log: log, crawl: crawl.Config{
		Store: s, Catalog: mirror, Ingester: ingest.New(s, mirror, settings.Retention),
		Fetch: settings.fetchConfig(), Limits: settings.Limits, Zone: zone,
	}}
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	w.stop = stop
	err = errors.Join(
		w.serve(life, w.sharedWorker(&activities.Upkeep{Store: s, Temporal: temporal, Retention: settings.Retention})),
		w.serve(life, w.laneWorker(0)),
		temporal.Wake(ctx, dispatch.RosterWorkflow), temporal.Wake(ctx, dispatch.SweepWorkflow))
	if err != nil {
		w.Stop()
		return nil, fmt.Errorf("start the worker: %w", err)
	}
	w.running.Go(func() { w.keepUpkeepRunning(life) })
	return w, nil
}

// Stop ends the work in progress, which another start takes up again.
func (w *Worker) Stop() {
	w.stop()
	w.running.Wait()
}

func (w *Worker) serve(life context.Context, queue sdk.Worker) error {
	if err := queue.Start(); err != nil {
		return err
	}
	w.running.Go(func() {
		<-life.Done()
		queue.Stop()
	})
	return nil
}

func (w *Worker) sharedWorker(upkeep *activities.Upkeep) sdk.Worker {
	queue := sdk.New(w.temporal.Client, dispatch.Queue, sdk.Options{WorkerStopTimeout: stopTimeout, DeadlockDetectionTimeout: time.Minute})
	queue.RegisterWorkflow(workflows.Discovery)
	queue.RegisterWorkflow(workflows.Survey)
	queue.RegisterWorkflow(workflows.Roster)
	queue.RegisterWorkflow(workflows.Sweep)
	queue.RegisterActivity(upkeep)
	return queue
}

func (w *Worker) laneWorker(lane int) sdk.Worker {
	queue := sdk.New(w.temporal.Client, dispatch.LaneQueue(lane), sdk.Options{
		WorkerStopTimeout: stopTimeout, DeadlockDetectionTimeout: time.Minute,
		// A Fetch mostly waits, for its turn or for the network.
		MaxConcurrentActivityExecutionSize: 5000,
		MaxConcurrentWorkflowTaskPollers:   8, MaxConcurrentActivityTaskPollers: 4,
	})
	queue.RegisterWorkflow(workflows.Feed)
	queue.RegisterActivity(&activities.Lane{Crawler: crawl.New(w.crawl), Temporal: w.temporal, Log: w.log})
	return queue
}

// keepUpkeepRunning restarts the workflows that start all others, should Temporal have lost them.
func (w *Worker) keepUpkeepRunning(life context.Context) {
	for {
		select {
		case <-life.Done():
			return
		case <-time.After(15 * time.Second):
		}
		if err := errors.Join(w.temporal.Keep(life, dispatch.RosterWorkflow), w.temporal.Keep(life, dispatch.SweepWorkflow)); err != nil && life.Err() == nil {
			w.log.Warn("Temporal does not answer", "cause", err)
		}
	}
}
