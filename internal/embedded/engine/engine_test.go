package engine

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAConnectionResetDuringAStallDoesNoHarm(t *testing.T) {
	e := started(t)
	freeze(t, e.process)
	for range 20 {
		conn, err := net.Dial("tcp", loopback(e.ports.Native))
		must(t, err)
		must(t, conn.(*net.TCPConn).SetLinger(0)) // makes Close a reset
		must(t, conn.Close())
	}
	must(t, e.process.child.Signal(syscall.SIGCONT))

	execute(t, e, "CREATE DATABASE afterwards") // its connection waits in line behind the reset ones
	// A doomed engine serves on for many seconds, so only its log tells in time.
	log, err := os.ReadFile(filepath.Join(e.dir, logFile))
	must(t, err)
	if strings.Contains(string(log), "<Fatal>") {
		t.Errorf("the engine is aborting:\n%.1500s", log)
	}
}

func TestOnlyAFrozenEngineIsStoppedAsStalled(t *testing.T) {
	e := started(t)
	e.StopIfStalled(patience)
	execute(t, e, "CREATE DATABASE alive")
	freeze(t, e.process)
	e.StopIfStalled(10 * time.Millisecond)
	if err := e.process.child.Signal(syscall.SIGCONT); !errors.Is(err, os.ErrProcessDone) {
		t.Errorf("the process is still there: %v", err)
	}
}

func TestAFailedStartGivesItsCauseInOneLine(t *testing.T) {
	library, ports := libraryAndPorts(t)
	taken, err := net.Listen("tcp", loopback(ports.Native))
	must(t, err)
	defer taken.Close()
	for cause, library := range map[string]string{"Address already in use": library, "load /no/libchdb.so": "/no/libchdb.so"} {
		dir := t.TempDir()
		e, err := Start(t.Context(), library, dir, ports)
		if err == nil {
			e.Stop()
			t.Fatalf("it started in spite of %q", cause)
		}
		contains(t, err.Error(), "exit status", cause, filepath.Join(dir, "engine.log"))
		if strings.Contains(err.Error(), "\n") {
			t.Errorf("more than one line: %v", err)
		}
	}
}

func TestTheCauseOfAnEndIsTheFirstComplaint(t *testing.T) {
	for name, c := range map[string]struct{ log, want string }{
		"none": {"ClickHouse local version 26.7.2.1.\n\nOk.\n", "ended"},
		"an uncaught exception": {
			"<Fatal> ClientBase: Terminate called for uncaught exception:\n" +
				"<Fatal> ClientBase: Poco::Exception. Code: 1000, e.code() = 107, Socket is not connected, Stack trace (when copying):\n" +
				"<Fatal> ClientBase: Received signal 6\n",
			"ended: Code: 1000, e.code() = 107, Socket is not connected",
		},
		"a crash":     {"<Fatal> ClientBase: Received signal 11\n<Fatal> ClientBase: 0. ? @ 0x1c8ffef2\n", "ended: Received signal 11"},
		"a long line": {"Code: 1. " + strings.Repeat("x", 1000), "ended: Code: 1. " + strings.Repeat("x", 291)},
	} {
		log := filepath.Join(t.TempDir(), logFile)
		must(t, os.WriteFile(log, []byte(c.log), 0o600))
		if got := causeOfEnd("ended", log).Error(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
