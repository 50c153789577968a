package main

import (
	"cmp"
	"context"
	"flag"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"medya/internal/embedded"
	"medya/internal/embedded/datadir"
	"medya/internal/temporal"
	"medya/worker"
)

// floorReport has CPU milliseconds for one round of one workflow.
type floorReport struct {
	Floor      float64 `json:"floor_ms"`
	Poll       float64 `json:"unchanged_poll_ms"`
	ClickHouse float64 `json:"of_which_clickhouse"`
	Multiple   float64 `json:"multiple"`
}

const floorQueue = "floor"

// bareRounds counts the runs of nothing.
var bareRounds atomic.Int64

func nothing(context.Context) error { bareRounds.Add(1); return nil }

// bare has as many rounds in a run as a healthy feed does.
func bare(ctx workflow.Context, interval time.Duration) error {
	const roundsPerRun = 50
	ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{StartToCloseTimeout: time.Minute})
	for range roundsPerRun {
		if err := cmp.Or(workflow.Sleep(ctx, interval), workflow.ExecuteLocalActivity(ctx, nothing).Get(ctx, nil)); err != nil {
			return err
		}
	}
	return workflow.NewContinueAsNewError(ctx, bare, interval)
}

func compareWithFloor(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("floor", flag.ExitOnError)
	binary := binaryFlag(flags)
	feeds := flags.Int("feeds", 1000, "the number of feeds, and of bare workflows")
	interval := flags.Duration("interval", 20*time.Second, "the interval of each")
	span := flags.Duration("for", time.Minute, "how long to measure each side")
	if err := parse(flags, args); err != nil {
		return err
	}
	floor, err := measureFloor(ctx, *feeds, *interval, *span)
	if err != nil {
		return err
	}
	polls, err := measureSoak(ctx, *binary, soakPlan{feeds: *feeds, interval: *interval, span: *span})
	if err != nil {
		return err
	}
	poll := polls.Medya.CPUPerPoll + polls.ClickHouse.CPUPerPoll
	return printJSON(floorReport{rounded(floor), rounded(poll), polls.ClickHouse.CPUPerPoll, rounded(poll / floor)})
}

// measureFloor has the server and the worker in this one process, tuned as `medya up` has them.
func measureFloor(ctx context.Context, workflows int, interval, span time.Duration) (float64, error) {
	defer worker.TuneProcess()()
	dir, err := os.MkdirTemp("", "medya-bench")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	address, stop, err := embedded.LaunchTemporal(ctx, datadir.Dir(dir))
	if err != nil {
		return 0, err
	}
	defer stop()
	server, err := temporal.Dial(ctx, temporal.Connection{Address: address, Embedded: true, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return 0, err
	}
	defer server.Close()
	queue := sdk.New(server.Client, floorQueue, sdk.Options{})
	queue.RegisterWorkflow(bare)
	if err := queue.Start(); err != nil {
		return 0, err
	}
	defer queue.Stop()
	for i, began := 0, time.Now(); i < workflows; i++ {
		_, err := server.ExecuteWorkflow(ctx, client.StartWorkflowOptions{TaskQueue: floorQueue}, bare, interval)
		if err := cmp.Or(err, sleep(ctx, time.Until(began.Add(interval*time.Duration(i)/time.Duration(workflows))))); err != nil {
			return 0, err
		}
	}
	before, beforeErr := usageOf(os.Getpid())
	roundsBefore := bareRounds.Load()
	sleepErr := sleep(ctx, span)
	after, err := usageOf(os.Getpid())
	return float64((after.cpu - before.cpu).Milliseconds()) / float64(max(bareRounds.Load()-roundsBefore, 1)), cmp.Or(beforeErr, sleepErr, err)
}
