package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/durationpb"

	"medya/internal/embedded/engine"
)

const lanesPerWorker = 4

// ownServers is Temporal as a process of its own on PostgreSQL, set up by the files in deploy/, with workers in others.
type ownServers struct {
	db       *postgres
	temporal *server
	workers  []*server
	address  string
}

// temporalsPorts names the variables that Temporal's own configuration reads them from.
var temporalsPorts = []string{
	"FRONTEND_GRPC_PORT", "FRONTEND_HTTP_PORT", "FRONTEND_MEMBERSHIP_PORT", "HISTORY_GRPC_PORT", "HISTORY_MEMBERSHIP_PORT",
	"MATCHING_GRPC_PORT", "MATCHING_MEMBERSHIP_PORT", "WORKER_GRPC_PORT", "WORKER_MEMBERSHIP_PORT",
}

// buildTemporal builds the server and its schema tool at the version that `medya up` has inside. They need a few
// modules that Medya does not, so a copy of go.mod takes those.
func buildTemporal(ctx context.Context, dir string) error {
	progress("building Temporal's server")
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(name)
		if err != nil {
			return fmt.Errorf("run this from the repository's top folder: %w", err)
		} else if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return err
		}
	}
	for program, source := range map[string]string{"temporal-server": "cmd/server", "temporal-sql-tool": "cmd/tools/sql"} {
		build := exec.CommandContext(ctx, "go", "build", "-mod=mod", "-modfile="+filepath.Join(dir, "go.mod"), "-ldflags=-s -w",
			"-o", filepath.Join(dir, program), "go.temporal.io/server/"+source)
		if _, err := output(build); err != nil {
			return err
		}
	}
	return nil
}

// startTemporal gives it what docker-compose.yml does, but for the addresses.
func (o *ownServers) startTemporal(ctx context.Context, dir string) error {
	ports, err := engine.FreePorts(ctx, len(temporalsPorts))
	if err := errors.Join(err, buildTemporal(ctx, dir)); err != nil {
		return err
	}
	o.db, err = startPostgres(ctx)
	if err != nil {
		return err
	}
	dbPort := strconv.Itoa(o.db.port)
	schema := exec.CommandContext(ctx, "sh", "deploy/temporal-schema.sh")
	schema.Env = []string{"PATH=" + dir, "SQL_PLUGIN=postgres12", "SQL_HOST=127.0.0.1", "SQL_PORT=" + dbPort, "SQL_USER=" + postgresUser}
	if _, err := output(schema); err != nil {
		return err
	}
	start := exec.CommandContext(context.WithoutCancel(ctx), filepath.Join(dir, "temporal-server"), "start")
	start.Env = []string{
		"DB=postgres12", "DB_PORT=" + dbPort, "POSTGRES_SEEDS=127.0.0.1", "POSTGRES_USER=" + postgresUser, "BIND_ON_IP=127.0.0.1",
		"NUM_HISTORY_SHARDS=32", "DYNAMIC_CONFIG_FILE_PATH=deploy/temporal.yaml", "LOG_LEVEL=warn",
	}
	for i, name := range temporalsPorts {
		start.Env = append(start.Env, fmt.Sprint(name, "=", ports[i]))
	}
	o.address = fmt.Sprint("127.0.0.1:", ports[0])
	o.temporal, err = startServer(start, filepath.Join(dir, "temporal.log"))
	if err != nil {
		return err
	}
	return o.createNamespace(ctx)
}

func (o *ownServers) createNamespace(ctx context.Context) error {
	temporal, err := client.NewLazyClient(client.Options{HostPort: o.address})
	if err != nil {
		return err
	}
	defer temporal.Close()
	return o.temporal.await(ctx, "Temporal's namespace", time.Second, func() (bool, error) {
		// Both fail until the server is ready, and the second until all its parts have heard of the namespace.
		_, _ = temporal.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
			Namespace: client.DefaultNamespace, WorkflowExecutionRetentionPeriod: durationpb.New(time.Hour),
		})
		_, err := temporal.CountWorkflow(ctx, &workflowservice.CountWorkflowExecutionsRequest{})
		return err == nil, nil
	})
}

// startWorkers makes the bench's commands use these servers too.
func (m *medya) startWorkers(ctx context.Context, n int, clickHouse string, flags []string) error {
	m.own = &ownServers{}
	if err := m.own.startTemporal(ctx, m.dir); err != nil {
		return err
	}
	m.env = []string{"MEDYA_TEMPORAL=" + m.own.address, "MEDYA_CLICKHOUSE=" + clickHouse}
	for i := range n {
		cmd := m.command(context.WithoutCancel(ctx), append([]string{"worker", "--allow-private"}, flags...)...)
		worker, err := startServer(cmd, filepath.Join(m.dir, fmt.Sprint("worker", i, ".log")))
		if err != nil {
			return err
		}
		m.own.workers = append(m.own.workers, worker)
		if err := worker.await(ctx, "a worker to start", 200*time.Millisecond, worker.isReady); err != nil {
			return err
		}
	}
	_, err := output(m.command(ctx, "lanes", strconv.Itoa(n*lanesPerWorker)))
	return err
}

func (o *ownServers) stop() {
	for _, worker := range o.workers {
		worker.stop()
	}
	if o.temporal != nil {
		o.temporal.stop()
	}
	if o.db != nil {
		o.db.stop()
	}
}

// fill puts the workers in the place of the sample's `medya up`, which only keeps ClickHouse running.
func (o *ownServers) fill(s *sample) (err error) {
	s.main = usage{}
	for _, worker := range o.workers {
		used, workerErr := usageOf(worker.cmd.Process.Pid)
		s.main, err = s.main.plus(used), errors.Join(err, workerErr)
	}
	temporal, temporalErr := usageOf(o.temporal.cmd.Process.Pid)
	backends, backendsErr := childrenOf(o.db.server.cmd.Process.Pid)
	for _, pid := range backends {
		used, _ := usageOf(pid)       // one that has just ended counts for nothing
		used.rssMB = used.anonymousMB // or the memory that they share would count many times
		s.postgres = s.postgres.plus(used)
	}
	s.temporal = temporal
	return errors.Join(err, temporalErr, backendsErr)
}
