// Package engine runs ClickHouse's embedded build, chDB, as a child process that listens on loopback.
package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Engine is a running ClickHouse.
type Engine struct {
	WorkerDSN, AnalystDSN string

	library, dir string
	ports        Ports
	// probe is the address of a query that asks for nothing.
	probe string
	// process belongs to the supervisor for as long as there is one.
	process     *process
	supervising sync.WaitGroup
	// life ends with Stop.
	life    context.Context
	endLife context.CancelFunc
}

// AwaitPredecessor waits for the engine of a killed server to let go of dir and of its ports.
func AwaitPredecessor(ctx context.Context, dir string) error {
	// ClickHouse itself holds this lock for as long as it runs.
	status := filepath.Join(dir, "db", "status")
	if _, err := os.Stat(status); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	lock := flock.New(status)
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fmt.Errorf("another ClickHouse is still using %s: %w", dir, err)
	}
	return lock.Close()
}

// Start runs the chDB library with its data under dir, and returns once it answers.
func Start(ctx context.Context, library, dir string, ports Ports) (*Engine, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	secret, err := configure(dir)
	if err != nil {
		return nil, fmt.Errorf("configure ClickHouse: %w", err)
	}
	first, err := startProcess(ctx, library, dir, ports)
	if err != nil {
		return nil, fmt.Errorf("start ClickHouse: %w", err)
	}
	const dsn = "clickhouse://%s:%s@%s/%s"
	engine := &Engine{
		WorkerDSN:  fmt.Sprintf(dsn, "worker", secret.Worker, loopback(ports.Native), ""),
		AnalystDSN: fmt.Sprintf(dsn, "analyst", secret.Analyst, loopback(ports.Native), "medya"),
		library:    library, dir: dir, ports: ports, process: first,
		probe: fmt.Sprintf("http://worker:%s@%s/?query=SELECT+1", secret.Worker, loopback(ports.HTTP)),
	}
	engine.life, engine.endLife = context.WithCancel(context.Background())
	return engine, nil
}

// Stop ends the process and waits for it. It may be called again.
func (e *Engine) Stop() {
	e.endLife()
	e.supervising.Wait()
	e.process.kill()
}

// StopIfStalled stops an engine that does not answer in time, which releases the clients that wait for it.
func (e *Engine) StopIfStalled(timeout time.Duration) {
	if !e.answers(timeout) {
		e.Stop()
	}
}

// answers runs a query, because a stuck engine may still accept connections. Even a refusal shows that it is alive.
func (e *Engine) answers(timeout time.Duration) bool {
	client := http.Client{Timeout: timeout, Transport: &http.Transport{DisableKeepAlives: true}}
	answer, err := client.Get(e.probe)
	if err != nil {
		return false
	}
	_ = answer.Body.Close()
	return true
}
