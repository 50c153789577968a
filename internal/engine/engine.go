// Package engine runs ClickHouse's embedded build, chDB, as a child process that listens on loopback.
package engine

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

var (
	//go:embed server.xml
	serverConfig string
	//go:embed users.xml
	usersTemplate string
)

// The engine only serves while a query runs, so the last one never ends.
const serveForEver = `SYSTEM START LISTEN TCP; SYSTEM START LISTEN HTTP;
SELECT sleepEachRow(1) FROM numbers(1000000000000) SETTINGS max_block_size=1 FORMAT Null`

const startTimeout = 2 * time.Minute

// Ports are the loopback ports to listen on.
type Ports struct{ Native, HTTP int }

// Engine is a running ClickHouse.
type Engine struct {
	WorkerDSN, AnalystDSN string
	// Died receives the cause once the process has ended.
	Died <-chan error

	lifeline io.Closer
	ended    chan struct{}
}

type passwords struct {
	Worker  string `json:"worker"`
	Analyst string `json:"analyst"`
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
	engine, err := spawn(library, dir, ports)
	if err != nil {
		return nil, fmt.Errorf("start ClickHouse: %w", err)
	}
	const dsn = "clickhouse://%s:%s@127.0.0.1:%d/%s"
	engine.WorkerDSN = fmt.Sprintf(dsn, "worker", secret.Worker, ports.Native, "")
	engine.AnalystDSN = fmt.Sprintf(dsn, "analyst", secret.Analyst, ports.Native, "medya")
	if err := engine.awaitPort(ctx, ports.HTTP); err != nil { // HTTP is opened last
		engine.Stop()
		return nil, err
	}
	return engine, nil
}

// Stop ends the process and waits for it.
func (e *Engine) Stop() {
	_ = e.lifeline.Close()
	<-e.ended
}

func spawn(library, dir string, ports Ports) (*Engine, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, "engine.log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	child := exec.Command(self, childArgument, library, //nolint:noctx // its life is tied to the pipe below
		"--config-file="+filepath.Join(dir, "server.xml"), "--path="+filepath.Join(dir, "db"), "--listen_host=127.0.0.1",
		fmt.Sprint("--tcp_port=", ports.Native), fmt.Sprint("--http_port=", ports.HTTP), "--query", serveForEver)
	child.Dir = dir // the engine would load any config.xml in its working directory
	child.Env = append(os.Environ(), "TZ=UTC")
	child.Stdout, child.Stderr = log, log
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C must reach the worker first
	lifeline, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := child.Start(); err != nil {
		return nil, err
	}
	died := make(chan error, 1)
	engine := &Engine{Died: died, lifeline: lifeline, ended: make(chan struct{})}
	go func() {
		err := child.Wait()
		output, _ := os.ReadFile(log.Name())
		died <- fmt.Errorf("ClickHouse stopped (%w) %s", err, strings.TrimSpace(string(output[max(0, len(output)-600):])))
		close(engine.ended)
	}()
	return engine, nil
}

func (e *Engine) awaitPort(ctx context.Context, port int) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return conn.Close()
		}
		select {
		case err := <-e.Died:
			return err
		case <-ctx.Done():
			return fmt.Errorf("wait for ClickHouse: %w", ctx.Err())
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// configure writes the server's files. Passwords are made once, so that a saved DSN keeps working.
func configure(dir string) (passwords, error) {
	secret := passwords{Worker: rand.Text(), Analyst: rand.Text()}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return secret, err
	}
	path := filepath.Join(dir, "passwords.json")
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if saved, err = json.Marshal(secret); err == nil {
			err = os.WriteFile(path, saved, 0o600)
		}
	}
	if err != nil {
		return secret, err
	}
	if err := json.Unmarshal(saved, &secret); err != nil {
		return secret, fmt.Errorf("%s is damaged; delete it to get new passwords: %w", path, err)
	}
	users := fmt.Sprintf(usersTemplate, sha256.Sum256([]byte(secret.Worker)), sha256.Sum256([]byte(secret.Analyst)))
	return secret, errors.Join(
		os.WriteFile(filepath.Join(dir, "users.xml"), []byte(users), 0o600),
		os.WriteFile(filepath.Join(dir, "server.xml"), []byte(serverConfig), 0o600))
}

// FreePorts returns n different loopback ports that nothing listens on.
func FreePorts(ctx context.Context, n int) ([]int, error) {
	var ports []int
	for range n {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close() // held to the end, so that no port is given twice
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
