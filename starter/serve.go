package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/datadir"
	"medya/internal/dispatch"
	"medya/worker"
)

func settingsFlags(flags *pflag.FlagSet) *worker.Settings {
	s := worker.Defaults(version)
	flags.DurationVar(&s.Limits.Min, "min-interval", s.Limits.Min, "the interval of the busiest feeds")
	flags.DurationVar(&s.Limits.Max, "max-interval", s.Limits.Max, "the interval of the quietest feeds")
	flags.DurationVar(&s.Limits.MaxBackoff, "max-backoff", s.Limits.MaxBackoff, "the longest wait after failures")
	flags.DurationVar(&s.Fetch.Gap, "server-gap", s.Fetch.Gap, "the pause between two requests to one server")
	flags.DurationVar(&s.Retention.Unmatched, "keep-unmatched", s.Retention.Unmatched, "by when an item that matches no watch is gone")
	flags.DurationVar(&s.Retention.Matched, "keep-matched", s.Retention.Matched, "how long a matched item is kept")
	flags.StringVar(&s.Timezone, "timezone", s.Timezone, "the `zone` of dates that state none, and of periods in reports")
	flags.StringVar(&s.Fetch.AgentName, "agent-name", s.Fetch.AgentName, "the crawler's `name` in the User-Agent and in robots.txt")
	flags.StringVar(&s.Fetch.ContactURL, "contact-url", "", "the `address` in the User-Agent at which site owners reach you")
	flags.StringVar(&s.FallbackAddress, "fallback-address", "", "a local `IP` from which a request that got no answer is tried once more")
	flags.BoolVar(&s.Fetch.AllowPrivate, "allow-private", false, "allow requests to loopback and private addresses")
	return &s
}

func (a *app) upCommand() *cobra.Command {
	var demo, randomPorts bool
	var settings *worker.Settings
	var cmd *cobra.Command
	cmd = command("up", "Run Temporal, ClickHouse and a worker on this machine", "medya up\nmedya up --demo\nmedya up --data /srv/medya --contact-url https://example.com/crawler",
		func(ctx context.Context, _ []string) error {
			if a.ownServers() || a.temporal != "" {
				return errors.New("`medya up` runs its own servers: use `medya worker` with --temporal and --clickhouse")
			}
			dir := datadir.Dir(a.data)
			if demo {
				dir = dir.Demo()
				quickenForDemo(settings, cmd.Flags())
			}
			if err := settings.Validate(); err != nil {
				return err
			}
			return a.up(ctx, dir, *settings, demo, randomPorts)
		})
	settings = settingsFlags(cmd.Flags())
	cmd.Flags().BoolVar(&demo, "demo", false, "read invented outlets on loopback, with data kept apart and thrown away")
	cmd.Flags().BoolVar(&randomPorts, "random-ports", false, "listen on any free ports")
	return cmd
}

func (a *app) up(ctx context.Context, dir datadir.Dir, settings worker.Settings, demo, randomPorts bool) error {
	release, err := dir.Claim()
	if err != nil {
		return err
	}
	defer release()
	if demo {
		if err := dir.Empty(); err != nil {
			return err
		}
	}
	servers, err := a.launch(ctx, dir, randomPorts, a.errOut)
	if err != nil {
		return err
	}
	defer servers.Stop()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() { fail(<-servers.Died) }()
	err = a.work(ctx, servers.Addresses, settings, func(ctx context.Context, s *session) error {
		if err := dir.Publish(s.addresses); err != nil {
			return err
		}
		if demo {
			return s.runDemo(ctx)
		}
		return s.idle(ctx)
	})
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cmp.Or(cause, err)
	}
	return nil
}

func (a *app) workerCommand() *cobra.Command {
	var settings *worker.Settings
	cmd := command("worker", "Run a worker against a Temporal and a ClickHouse of your own",
		"export MEDYA_CLICKHOUSE=clickhouse://medya:PASSWORD@db.example:9000\nmedya worker --temporal temporal.example:7233",
		func(ctx context.Context, _ []string) error {
			if err := settings.Validate(); err != nil {
				return err
			}
			addresses, err := a.locate()
			if err != nil {
				return err
			}
			return a.work(ctx, addresses, *settings, func(ctx context.Context, s *session) error { return s.idle(ctx) })
		})
	settings = settingsFlags(cmd.Flags())
	return cmd
}

// work runs a worker for as long as foreground does.
func (a *app) work(ctx context.Context, addresses datadir.Addresses, settings worker.Settings, foreground func(context.Context, *session) error) error {
	logAt := func(level slog.Level) *slog.Logger {
		return slog.New(slog.NewTextHandler(a.errOut, &slog.HandlerOptions{Level: level}))
	}
	s, err := a.open(ctx, addresses, dispatch.Connection{Logger: logAt(slog.LevelWarn)})
	if err != nil {
		return err
	}
	defer s.close()
	running, err := worker.Start(ctx, settings, s.store, s.temporal, logAt(slog.LevelInfo))
	if err != nil {
		return err
	}
	defer running.Stop()
	if s.zone, err = worker.Zone(settings.Timezone); err != nil {
		return err
	}
	if err := foreground(ctx, s); ctx.Err() == nil {
		return err
	}
	a.note("Stopping.")
	return nil
}

func (s *session) idle(ctx context.Context) error {
	if err := s.announce(); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// announce prints no password, because a service's output ends up in logs.
func (s *session) announce() error {
	places := s.places()
	places.ClickHouse = withoutPassword(places.ClickHouse)
	var err error
	if s.json {
		err = s.printJSON(places)
	} else {
		t := s.table()
		places.describe(t)
		err = t.Flush()
	}
	fmt.Fprintln(s.out, "ready")
	return err
}
