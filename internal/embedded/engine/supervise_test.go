package engine

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// transcript keeps what a supervisor says.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

func (s *transcript) await(t *testing.T, part string) {
	t.Helper()
	eventually(t, part, func() bool { return strings.Contains(s.String(), part) })
}

// killed is an engine that has just died, with a hurried supervisor that is not yet started.
func killed(t *testing.T) (*supervisor, *transcript) {
	t.Helper()
	e, said := started(t), &transcript{}
	execute(t, e, "CREATE DATABASE kept")
	e.process.kill()
	return &supervisor{
		Engine: e, progress: said, firstPause: time.Millisecond, longestPause: 8 * time.Millisecond, probeTime: 5 * time.Second, diskIsFull: diskIsFull,
	}, said
}

// takePort makes every start fail.
func takePort(t *testing.T, port int) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", loopback(port))
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func TestADeadEngineIsStartedAgain(t *testing.T) {
	s, said := killed(t)
	log := filepath.Join(s.dir, "engine.log")
	must(t, os.WriteFile(log, []byte("last words"), 0o600))
	gaveUp := s.start()
	said.await(t, "running again")
	execute(t, s.Engine, "DROP DATABASE kept")
	if kept, err := os.ReadFile(log + ".1"); string(kept) != "last words" {
		t.Errorf("the dead engine's log: got %q, %v", kept, err)
	}

	s.Stop()
	want := "ClickHouse stopped (signal: killed). Starting it again in 1ms; its log is " + log + ".1\nClickHouse is running again.\n"
	if said.String() != want || len(gaveUp) != 0 {
		t.Errorf("got %q and %d errors, want %q and none", said, len(gaveUp), want)
	}
}

func TestAnEngineThatCannotStartIsGivenUp(t *testing.T) {
	s, _ := killed(t)
	takePort(t, s.ports.HTTP)
	select {
	case err := <-s.start():
		contains(t, err.Error(), "5 tries", "address already in use")
	case <-time.After(patience):
		t.Fatal("it never gave up")
	}
	if s.pause != s.longestPause {
		t.Errorf("the pause grew to %s, want %s", s.pause, s.longestPause)
	}
}

func TestAFullDiskIsWaitedOut(t *testing.T) {
	s, said := killed(t)
	obstacle := takePort(t, s.ports.Native)
	var failures atomic.Int32
	s.diskIsFull = func(string) bool { failures.Add(1); return true }
	s.start()
	eventually(t, "many failed starts", func() bool { return failures.Load() > 2*maxFailedStarts })
	must(t, obstacle.Close())
	said.await(t, "running again")
	if n := strings.Count(said.String(), "is full"); n != 1 {
		t.Errorf("the disk was named %d times in:\n%s", n, said)
	}
}

func TestStopDoesNotWaitForAPause(t *testing.T) {
	s, said := killed(t)
	s.firstPause = time.Hour
	gaveUp := s.start()
	said.await(t, "Starting it again")
	s.Stop()
	if len(gaveUp) != 0 {
		t.Errorf("a stop was reported as %v", <-gaveUp)
	}
}

func TestAFrozenEngineIsReplaced(t *testing.T) {
	e, said := started(t), &transcript{}
	execute(t, e, "CREATE DATABASE kept")
	freeze(t, e.process)
	s := &supervisor{
		Engine: e, progress: said, firstPause: time.Millisecond, longestPause: time.Millisecond, probeTime: 300 * time.Millisecond, diskIsFull: diskIsFull,
	}
	s.start()
	said.await(t, "has stopped answering")
	said.await(t, "running again")
	execute(t, e, "DROP DATABASE kept")
}
