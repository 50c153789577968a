package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/errgroup"

	"medya/internal/embedded/datadir"
	"medya/internal/model"
	"medya/internal/temporal"
)

const (
	signalSenders = 8
	// settleStep is longer than the pause that one server gets between requests.
	settleStep = 3 * time.Second
	idleCores  = 0.2
)

// itemTables are the tables that grow with the items.
var itemTables = []string{"seen", "recent_text", "kept_text", "matches", "prints", "takedowns"}

// medya is a `medya up` on a throw-away folder.
type medya struct {
	binary, dir   string
	up            *server
	clickHousePID int
	web           string
	db            driver.Conn
	temporal      temporal.Client
	workflows     []model.FeedWorkflow
	// own is set if the work is done by workers of their own, which env then leads commands to.
	own *ownServers
	env []string
}

func startMedya(ctx context.Context, binary, watchList string, workers int, flags ...string) (*medya, error) {
	dir, err := os.MkdirTemp("", "medya-bench")
	if err != nil {
		return nil, err
	}
	m := &medya{binary: binary, dir: dir}
	err = m.start(ctx, workers, flags)
	if err == nil {
		err = m.importList(ctx, "watch", "watches.csv", watchList)
	}
	if err != nil {
		m.stop()
		return nil, err
	}
	return m, nil
}

func (m *medya) start(ctx context.Context, workers int, flags []string) (err error) {
	if m.binary == "" {
		progress("building medya, which takes minutes the first time")
		m.binary = filepath.Join(m.dir, "medya")
		if _, err := output(exec.CommandContext(ctx, "go", "build", "-ldflags=-s -w", "-o", m.binary, "medya")); err != nil {
			return err
		}
	}
	progress("starting medya in %s", m.dir)
	upFlags := append([]string{"--allow-private"}, flags...)
	if workers > 0 {
		upFlags = []string{"--servers-only"}
	}
	up := m.command(context.WithoutCancel(ctx), append([]string{"up", "--random-ports"}, upFlags...)...)
	m.up, err = startServer(up, filepath.Join(m.dir, "up.log"))
	if err != nil {
		return err
	}
	var addresses datadir.Addresses
	if err := m.up.await(ctx, "medya to start", 200*time.Millisecond, func() (bool, error) {
		addresses, err = m.data().Running()
		if errors.Is(err, datadir.ErrNotRunning) {
			return false, nil
		}
		return true, err
	}); err != nil {
		return err
	}
	children, err := childrenOf(m.up.cmd.Process.Pid)
	if err != nil {
		return err
	}
	m.clickHousePID, m.web = children[0], addresses.Web
	options, err := clickhouse.ParseDSN(addresses.ClickHouse)
	if err != nil {
		return err
	}
	m.db, err = clickhouse.Open(options)
	if err != nil {
		return err
	} else if workers > 0 {
		return m.startWorkers(ctx, workers, addresses.ClickHouse, flags)
	}
	m.temporal, err = temporal.Dial(ctx, temporal.Connection{Address: addresses.Temporal, Embedded: true, Logger: slog.New(slog.DiscardHandler)})
	return err
}

func (m *medya) stop() {
	if m.temporal.Client != nil {
		m.temporal.Close()
	}
	if m.db != nil {
		_ = m.db.Close()
	}
	if m.own != nil {
		m.own.stop()
	}
	if m.up != nil {
		m.up.stop()
	}
	_ = os.RemoveAll(m.dir)
}

func (m *medya) data() datadir.Dir { return datadir.Dir(filepath.Join(m.dir, "data")) }

// command leaves out the user's own settings, which could name real servers.
func (m *medya) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, m.binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "MEDYA_") || strings.HasPrefix(variable, "TEMPORAL_")
	})
	cmd.Env = slices.Concat(cmd.Env, m.env, []string{"MEDYA_DATA=" + string(m.data())})
	return cmd
}

func (m *medya) importList(ctx context.Context, noun, fileName, list string) error {
	path := filepath.Join(m.dir, fileName)
	if err := os.WriteFile(path, []byte(list), 0o600); err != nil {
		return err
	}
	_, err := output(m.command(ctx, noun, "import", path))
	return err
}

func (m *medya) importFeeds(ctx context.Context, urls []string) error {
	return m.importList(ctx, "feed", "feeds.txt", strings.Join(urls, "\n"))
}

func (m *medya) count(ctx context.Context, query string, args ...any) (int, error) {
	var n uint64
	err := m.db.QueryRow(ctx, query, args...).Scan(&n)
	return int(n), err
}

func (m *medya) usage() (main, clickHouse usage, err error) {
	if err := m.up.died(); err != nil {
		return main, clickHouse, err
	}
	main, mainErr := usageOf(m.up.cmd.Process.Pid)
	clickHouse, err = usageOf(m.clickHousePID)
	return main, clickHouse, errors.Join(mainErr, err)
}

// settle waits for the background work of the last round to end.
func (m *medya) settle(ctx context.Context) error {
	deadline, before := time.Now().Add(2*time.Minute), -time.Hour
	return await(ctx, "medya to settle", settleStep, func() (bool, error) {
		main, clickHouse, err := m.usage()
		cores := float64(main.cpu+clickHouse.cpu-before) / float64(settleStep)
		before = main.cpu + clickHouse.cpu
		if cores >= idleCores && time.Now().After(deadline) {
			progress("medya still uses %.2f cores; going on", cores)
			return true, err
		}
		return cores < idleCores, err
	})
}

func (m *medya) pollAll(ctx context.Context, p *publishers) (time.Duration, error) {
	if err := m.settle(ctx); err != nil {
		return 0, err
	}
	if m.workflows == nil {
		return m.firstLoad(ctx, p)
	}
	start := time.Now()
	senders, sending := errgroup.WithContext(ctx)
	senders.SetLimit(signalSenders)
	for _, f := range m.workflows {
		senders.Go(func() error { return m.temporal.SignalWorkflow(sending, f.WorkflowID, "", temporal.SignalPoll, nil) })
	}
	if err := senders.Wait(); err != nil {
		return 0, err
	}
	err := m.awaitPolls(ctx, p, start, 25*time.Millisecond)
	return time.Since(start), err
}

func (m *medya) firstLoad(ctx context.Context, p *publishers) (time.Duration, error) {
	imported := time.Now()
	if err := m.importFeeds(ctx, p.urls()); err != nil {
		return 0, err
	}
	if err := m.awaitPolls(ctx, p, imported, 25*time.Millisecond); err != nil {
		return 0, err
	}
	took := time.Since(p.seen().first)
	progress("medya's first feed request came %.1f s after the import began", p.seen().first.Sub(imported).Seconds())
	return took, m.db.Select(ctx, &m.workflows, "SELECT id AS FeedID, workflow_id AS WorkflowID, source AS Source FROM medya_data.feed_settings FINAL ORDER BY id")
}

// awaitPolls returns when every feed has a stored poll, which is written after the poll's items.
func (m *medya) awaitPolls(ctx context.Context, p *publishers, since time.Time, every time.Duration) error {
	return m.up.await(ctx, "every feed's poll", every, func() (bool, error) {
		if p.seen().requests < len(p.outlets) { // spares ClickHouse the question
			return false, nil
		}
		polled, err := m.count(ctx, "SELECT uniqExact(feed_id) FROM medya_data.polls WHERE toUnixTimestamp64Milli(at) >= ?", since.UnixMilli())
		return polled == len(p.outlets), err
	})
}

func (m *medya) storedItems(ctx context.Context) (int, error) {
	return m.count(ctx, "SELECT count() FROM medya_data.recent_text FINAL")
}

func (m *medya) itemBytes(ctx context.Context) (total int, err error) {
	for _, table := range itemTables {
		if err := m.db.Exec(ctx, "OPTIMIZE TABLE medya_data."+table+" FINAL"); err != nil {
			return 0, fmt.Errorf("merge %s: %w", table, err)
		}
		var rows, bytes uint64
		const sizes = "SELECT sum(rows), sum(bytes_on_disk) FROM system.parts WHERE active AND database = 'medya_data' AND table = ?"
		if err := m.db.QueryRow(ctx, sizes, table).Scan(&rows, &bytes); err != nil {
			return 0, err
		}
		progress("medya's %s holds %d rows in %d bytes", table, rows, bytes)
		total += int(bytes)
	}
	return total, nil
}
