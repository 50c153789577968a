package engine

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// The engine only serves while a query runs, so the last one never ends.
const serveForEver = `SYSTEM START LISTEN TCP; SYSTEM START LISTEN HTTP;
SELECT sleepEachRow(1) FROM numbers(1000000000000) SETTINGS max_block_size=1 FORMAT Null`

const (
	startTimeout = 2 * time.Minute
	logFile      = "engine.log"
)

// process is one run of the engine.
type process struct {
	child *os.Process
	ended chan struct{}
	// cause may be read once ended is closed.
	cause error
}

// startProcess returns once the engine answers.
func startProcess(ctx context.Context, library, dir string, ports Ports) (*process, error) {
	p, err := spawn(library, dir, ports)
	if err != nil {
		return nil, err
	}
	if err := p.awaitPort(ctx, ports.HTTP); err != nil { // HTTP is opened last
		p.kill()
		return nil, fmt.Errorf("%w (its log is %s)", err, filepath.Join(dir, logFile))
	}
	return p, nil
}

// kill ends even a frozen engine, and waits for it. Inserts are synced before they are acknowledged,
// which makes an abrupt stop safe.
func (p *process) kill() {
	_ = p.child.Kill()
	<-p.ended
}

func spawn(library, dir string, ports Ports) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, logFile))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	childsEnd, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	child := exec.Command(self, childArgument, library, //nolint:noctx // its life is tied to the pipe
		"--config-file="+filepath.Join(dir, "server.xml"), "--path="+filepath.Join(dir, "db"), "--listen_host=127.0.0.1",
		fmt.Sprint("--tcp_port=", ports.Native), fmt.Sprint("--http_port=", ports.HTTP), "--query", serveForEver,
		// Without this a crash leaves no word. Lower levels would copy queries, and text with them, into the log.
		"--logger.console", "--log-level=fatal")
	child.Dir = dir // the engine would load any config.xml in its working directory
	child.Env = append(os.Environ(), "TZ=UTC")
	child.Stdout, child.Stderr = log, log
	child.ExtraFiles = []*os.File{childsEnd}                // becomes lifelineDescriptor
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl-C must reach the worker first
	release := makeInteractive(child)
	defer release()
	if err := child.Start(); err != nil {
		_ = lifeline.Close()
		return nil, err
	}
	p := &process{child: child.Process, ended: make(chan struct{})}
	go func() {
		_ = child.Wait()
		_ = lifeline.Close()
		p.cause = causeOfEnd(child.ProcessState.String(), log.Name())
		close(p.ended)
	}()
	return p, nil
}

func (p *process) awaitPort(ctx context.Context, port int) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", loopback(port)); err == nil {
			return conn.Close()
		}
		select {
		case <-p.ended:
			return p.cause
		case <-ctx.Done():
			return fmt.Errorf("wait for an answer: %w", ctx.Err())
		case <-time.After(25 * time.Millisecond):
		}
	}
}
