package starter

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/crawl/schedule"
	"medya/internal/embedded/datadir"
	"medya/internal/metrics"
	"medya/internal/service"
	"medya/worker"
)

func settingsFlags(flags *pflag.FlagSet, webListen string) *worker.Settings {
	s := worker.Defaults(version)
	flags.DurationVar(&s.Limits.Min, "min-interval", s.Limits.Min, "the interval of the busiest feeds")
	flags.DurationVar(&s.Limits.Max, "max-interval", s.Limits.Max, "the interval of the quietest feeds")
	flags.DurationVar(&s.Limits.MaxBackoff, "max-backoff", s.Limits.MaxBackoff, "the longest wait after failures")
	flags.DurationVar(&s.Fetch.Gap, "server-gap", s.Fetch.Gap, "the pause between two requests to one server")
	storedSettingsFlags(flags, &s.Given)
	flags.StringVar(&s.Fetch.AgentName, "agent-name", s.Fetch.AgentName, "the crawler's `name` in the User-Agent and in robots.txt")
	flags.StringVar(&s.Fetch.ContactURL, "contact-url", "", "the `address` in the User-Agent at which site owners reach you")
	flags.StringVar(&s.ContactEmail, "contact-email", "", "the e-mail `address` on the page for site owners")
	flags.StringVar(&s.FallbackAddress, "fallback-address", "", "a local `IP` from which a request that got no answer is tried once more")
	flags.BoolVar(&s.Fetch.AllowPrivate, "allow-private", false, "allow requests to loopback and private addresses")
	flags.Var(choice(&s.Schedule, schedule.News, schedule.Audience), "schedule", "the schedule of feeds that name none")
	flags.StringVar(&s.SMTPURL, "smtp-url", "", "the mail server's `URL`, smtp://user:password@host:587?from=ADDRESS; prefer MEDYA_SMTP_URL")
	flags.StringVar(&s.Bot.Token, "telegram-token", "", "the Telegram bot's `token`; prefer MEDYA_TELEGRAM_TOKEN")
	flags.StringVar(&s.Bot.API, "telegram-api", "", "the `address` of a Bot API server other than Telegram's")
	flags.StringVar(&s.WebListen, "web-listen", webListen, "`host:port` for the web pages, health checks and metrics")
	flags.StringVar(&s.WebPassword, "web-password", "", "the `password` of the web pages, which makes an admin; prefer MEDYA_WEB_PASSWORD")
	flags.StringVar(&s.WebURL, "web-url", "", "the `address` at which people reach the web pages, for links in mails")
	flags.StringVar(&s.WebCertificate, "web-tls-cert", "", "a PEM `file` with the certificates of the web pages, which then speak HTTPS")
	flags.StringVar(&s.WebKey, "web-tls-key", "", "the PEM `file` with that certificate's key")
	flags.StringSliceVar(&s.TrustedProxies, "trusted-proxy", nil, "the `IP` or range of a proxy whose X-Forwarded-For and X-Forwarded-Proto are believed")
	flags.StringVar(&s.TemporalUI, "temporal-ui", "", "the `address` of Temporal's UI, for links from the web pages")
	flags.StringVar(&s.PublicListen, "public-listen", "", "`host:port` for WebSub callbacks, Atom feeds and the page for site owners")
	flags.StringVar(&s.PublicURL, "public-url", "", "the `address` at which the world reaches --public-listen; turns WebSub on")
	flags.StringSliceVar(&s.CrawlerAddresses, "crawler-address", nil, "an `IP` that the crawler calls from, for the page for site owners")
	flags.StringVar(&s.ProfileListen, "profile-listen", "", "a loopback `host:port` for Go's profiler")
	return &s
}

func upCommand(a *app) *cobra.Command {
	var demo, randomPorts, serversOnly, noBackups bool
	var backupDir string
	var settings *worker.Settings
	var cmd *cobra.Command
	cmd = command("up", "Run Temporal, ClickHouse and a worker on this machine",
		"medya up\nmedya up --demo\nmedya up --data /srv/medya --contact-url https://example.com/crawler",
		func(ctx context.Context, _ []string) error {
			if a.ownServers() || a.temporal != "" {
				return errors.New("`medya up` runs its own servers: use `medya worker` with --temporal and --clickhouse")
			}
			dir := datadir.Dir(a.data)
			if randomPorts && !cmd.Flags().Changed("web-listen") {
				settings.WebListen = "127.0.0.1:0"
			}
			if demo {
				dir = dir.Demo()
				quickenForDemo(settings, cmd.Flags())
			}
			if err := settings.Validate(); err != nil {
				return err
			}
			defer worker.TuneProcess()()
			return a.up(ctx, dir, demo, randomPorts, func(ctx context.Context, addresses datadir.Addresses) error {
				if backupDir = cmp.Or(backupDir, dir.Path("backups")); demo || noBackups {
					backupDir = ""
				}
				stopBackups, err := startBackups(ctx, a, addresses, backupDir)
				if err != nil {
					return err
				}
				defer stopBackups()
				if serversOnly {
					return a.serveOnly(ctx, dir, addresses)
				}
				if !demo {
					warnOfNoContact(a, *settings)
				}
				return a.work(ctx, "up", addresses, *settings, func(ctx context.Context, s *session) error {
					if err := dir.Publish(s.addresses); err != nil {
						return err
					} else if demo {
						return s.runDemo(ctx, settings.DemoAccounts)
					}
					return s.idle(ctx)
				})
			})
		})
	settings = settingsFlags(cmd.Flags(), "127.0.0.1:8380")
	cmd.Flags().BoolVar(&demo, "demo", false, "read invented outlets on loopback, with data kept apart and thrown away")
	cmd.Flags().BoolVar(&randomPorts, "random-ports", false, "listen on any free ports")
	cmd.Flags().BoolVar(&serversOnly, "servers-only", false, "run no worker; start them with \"medya worker\"")
	cmd.Flags().StringVar(&backupDir, "backup-dir", "", "the `folder` for the daily backups, best on another disk (default: backups in the data folder)")
	cmd.Flags().BoolVar(&noBackups, "no-backups", false, "make no daily backup, and none before an upgrade")
	exclusive(cmd, "demo", "servers-only")
	exclusive(cmd, "backup-dir", "no-backups")
	cmd.Annotations = map[string]string{lastFlagWins: "true"}
	return cmd
}

func (a *app) up(ctx context.Context, dir datadir.Dir, empty, randomPorts bool, run func(context.Context, datadir.Addresses) error) error {
	release, err := dir.Claim()
	if err != nil {
		return err
	}
	defer release()
	if empty {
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
	err = run(ctx, servers.Addresses)
	if cause := context.Cause(ctx); !errors.Is(cause, context.Canceled) {
		return cmp.Or(cause, err)
	}
	return nil
}

func (a *app) serveOnly(ctx context.Context, dir datadir.Dir, addresses datadir.Addresses) error {
	servers, err := service.Open(ctx, a.connection(addresses))
	if err != nil {
		return err
	}
	s := a.session(addresses, servers)
	defer s.service.Close()
	if err := dir.Publish(addresses); err != nil {
		return err
	}
	return s.idle(ctx)
}

func workerCommand(a *app) *cobra.Command {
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
			defer worker.TuneProcess()()
			warnOfNoContact(a, *settings)
			host, _ := os.Hostname()
			// Containers may share both the host name and the process ID.
			return a.work(ctx, fmt.Sprintf("%s-%d-%s", host, os.Getpid(), rand.Text()[:4]), addresses, *settings,
				func(ctx context.Context, s *session) error { return s.idle(ctx) })
		})
	settings = settingsFlags(cmd.Flags(), "")
	cmd.Annotations = map[string]string{lastFlagWins: "true"}
	return cmd
}

func warnOfNoContact(a *app, settings worker.Settings) {
	if settings.Fetch.ContactURL == "" && (settings.PublicURL == "" || settings.ContactEmail == "") {
		a.note("Warning: publishers are given no contact, so they can only block the crawler. Set --contact-url, or --public-url with --contact-email.")
	}
}

// work runs a worker for as long as foreground does.
func (a *app) work(
	ctx context.Context, name string, addresses datadir.Addresses, settings worker.Settings, foreground func(context.Context, *session) error,
) error {
	logAt := func(level slog.Level) *slog.Logger {
		return slog.New(slog.NewTextHandler(a.errOut, &slog.HandlerOptions{Level: level}))
	}
	recorded, connection := metrics.New(), a.connection(addresses)
	connection.Log, connection.Metrics = logAt(slog.LevelWarn), recorded.SDK()
	servers, err := service.Open(ctx, connection)
	if err != nil {
		return err
	}
	s := a.session(addresses, servers)
	defer s.service.Close()
	settings.TemporalUI = cmp.Or(settings.TemporalUI, addresses.TemporalUI)
	running, err := worker.Start(ctx, name, settings, worker.Services{DB: servers.DB, Temporal: servers.Temporal, Metrics: recorded, Log: logAt(slog.LevelInfo)})
	if err != nil {
		return err
	}
	defer running.Stop()
	s.addresses.Web = running.WebURL
	if err := s.readZone(ctx); err != nil {
		return err
	}
	if err := foreground(ctx, s); ctx.Err() == nil {
		return err
	}
	a.note("Stopping.")
	return nil
}

func (s *session) idle(ctx context.Context) error {
	if err := s.announce(ctx); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// announce prints no password, because a service's output ends up in logs. The link for the first admin dies with its use.
func (s *session) announce(ctx context.Context) error {
	places := s.places(ctx)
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
