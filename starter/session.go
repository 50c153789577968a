package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"time"

	"medya/internal/caller"
	"medya/internal/embedded/datadir"
	"medya/internal/service"
	"medya/internal/system"
)

// session is a command's connection to the service.
type session struct {
	*app
	addresses datadir.Addresses
	service   service.Admin
	zone      *time.Location
}

// connected wraps the work of a command that needs the servers.
func (a *app) connected(run func(ctx context.Context, s *session, args []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		addresses, err := a.locate()
		if err != nil {
			return err
		}
		servers, err := service.Open(ctx, a.connection(addresses))
		if err != nil {
			return err
		}
		s := a.session(addresses, servers)
		defer s.service.Close()
		if err := s.service.CheckSchema(ctx); err != nil {
			return err
		}
		if err := s.readZone(ctx); err != nil {
			return err
		}
		return run(ctx, s, args)
	}
}

// withDatabase wraps the work of a command that needs only ClickHouse. dsn picks the user.
func (a *app) withDatabase(
	dsn func(datadir.Addresses) string, run func(context.Context, system.Database, []string) error,
) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		addresses, err := a.locate()
		if err != nil {
			return err
		}
		database, err := system.OpenDatabase(ctx, dsn(addresses), who(), a.progress())
		if err != nil {
			return err
		}
		defer database.Close()
		return run(ctx, database, args)
	}
}

func asWorker(addresses datadir.Addresses) string  { return addresses.ClickHouse }
func asAnalyst(addresses datadir.Addresses) string { return addresses.Analyst }

func (a *app) connection(addresses datadir.Addresses) service.Connection {
	return service.Connection{ClickHouse: addresses.ClickHouse, Temporal: addresses.Temporal, Embedded: !a.ownServers()}
}

func (a *app) session(addresses datadir.Addresses, servers caller.Servers) *session {
	return &session{app: a, addresses: addresses, service: service.New(servers).AsAdmin(who(), a.progress())}
}

func (s *session) readZone(ctx context.Context) error {
	settings, err := s.service.Settings.Read(ctx)
	s.zone = settings.Zone
	return err
}

// who names the person at the terminal in the log of changes, also behind sudo.
func who() string {
	name := fmt.Sprint("uid ", os.Getuid())
	if account, err := user.Current(); err == nil {
		name = account.Username
	}
	host, _ := os.Hostname()
	return cmp.Or(os.Getenv("SUDO_USER"), name) + "@" + host
}

func (a *app) ownServers() bool { return a.clickHouse != "" }

func (a *app) locate() (datadir.Addresses, error) {
	if a.ownServers() {
		return datadir.Addresses{Temporal: a.temporal, ClickHouse: a.clickHouse, Analyst: a.clickHouse}, nil
	} else if a.temporal != "" {
		return datadir.Addresses{}, errors.New("--temporal needs --clickhouse too")
	}
	dir := datadir.Dir(a.data)
	addresses, err := dir.Running()
	if !errors.Is(err, datadir.ErrNotRunning) {
		return addresses, err
	}
	if addresses, err := dir.Demo().Running(); err == nil {
		a.note("Using the demo, whose data is thrown away.")
		return addresses, nil
	}
	return addresses, fmt.Errorf("%w on %s: start one, or name your own servers with --temporal and --clickhouse", err, dir)
}
