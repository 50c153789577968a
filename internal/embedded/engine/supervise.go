package engine

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	// maxFailedStarts is how many starts in a row may fail before the supervisor gives up.
	maxFailedStarts = 5
	// steadyAfter is how long an engine must have run for its death to count as a new incident.
	steadyAfter = time.Minute
	// frozenAfter is how many probes in a row an engine must leave unanswered to be killed. They are counted,
	// and not timed, so that a machine that wakes from sleep does not take its engine for frozen.
	frozenAfter = 6
)

// supervisor starts a dead or frozen engine again. The pause before a start doubles until an engine has run steadily.
type supervisor struct {
	*Engine
	progress                 io.Writer
	firstPause, longestPause time.Duration
	// probeTime is both the pause before a probe and the time that it may take.
	probeTime  time.Duration
	diskIsFull func(dir string) bool

	pause time.Duration
}

// Supervise starts the engine again whenever it dies or freezes before Stop, on the same ports and with the same passwords,
// and says so on progress. The channel receives the cause if it gives up. Call it at most once.
func (e *Engine) Supervise(progress io.Writer) <-chan error {
	s := &supervisor{Engine: e, progress: progress, firstPause: time.Second, longestPause: 30 * time.Second, probeTime: 5 * time.Second, diskIsFull: diskIsFull}
	return s.start()
}

func (s *supervisor) start() <-chan error {
	gaveUp := make(chan error, 1)
	s.supervising.Go(func() {
		if err := s.run(); s.life.Err() == nil {
			gaveUp <- err
		}
	})
	return gaveUp
}

func (s *supervisor) run() error {
	s.pause = s.firstPause
	for {
		started := time.Now()
		if err := s.awaitEnd(); err != nil {
			return err
		}
		if time.Since(started) >= steadyAfter {
			s.pause = s.firstPause
		}
		fmt.Fprintf(s.progress, "ClickHouse stopped (%v). Starting it again in %s; its log is %s\n", s.process.cause, s.pause, s.keepLog())
		if err := s.restart(); err != nil {
			return err
		}
		fmt.Fprintln(s.progress, "ClickHouse is running again.")
	}
}

// awaitEnd returns once the engine has died, or has been killed for not answering.
func (s *supervisor) awaitEnd() error {
	for unanswered := 0; unanswered < frozenAfter; {
		select {
		case <-s.life.Done():
			return s.life.Err()
		case <-s.process.ended:
			return nil
		case <-time.After(s.probeTime):
		}
		if unanswered++; s.answers(s.probeTime) {
			unanswered = 0
		}
	}
	fmt.Fprintln(s.progress, "ClickHouse has stopped answering, and is replaced.")
	s.process.kill()
	return nil
}

// keepLog saves the dead engine's log from the next start, and returns where it is.
func (s *supervisor) keepLog() string {
	log := filepath.Join(s.dir, logFile)
	if err := os.Rename(log, log+".1"); err != nil {
		return log
	}
	return log + ".1"
}

func (s *supervisor) restart() error {
	failures, toldOfDisk := 0, false
	for {
		err := s.pauseAndStart()
		if err == nil || s.life.Err() != nil {
			return err
		}
		if s.diskIsFull(s.dir) { // space may return at any time, so this failure does not count
			if !toldOfDisk {
				fmt.Fprintf(s.progress, "ClickHouse cannot start while the disk of %s is full. Waiting for space.\n", s.dir)
			}
			failures, toldOfDisk = 0, true
			continue
		}
		failures++
		if failures == maxFailedStarts {
			return fmt.Errorf("ClickHouse stopped, and %d tries to start it again failed: %w", failures, err)
		}
	}
}

func (s *supervisor) pauseAndStart() error {
	select {
	case <-s.life.Done():
		return s.life.Err()
	case <-time.After(s.pause):
	}
	s.pause = min(2*s.pause, s.longestPause)
	// A program that has taken a port meanwhile would answer in the engine's place.
	if err := s.ports.checkFree(s.life); err != nil {
		return err
	}
	next, err := startProcess(s.life, s.library, s.dir, s.ports)
	if err != nil {
		return err
	}
	s.process = next
	return nil
}

// diskIsFull tries a write, which unlike the count of free blocks also meets quotas and a lack of inodes.
// The engine's log cannot tell, because it is on the same disk.
func diskIsFull(dir string) bool {
	probe := filepath.Join(dir, "space.probe")
	defer os.Remove(probe)
	err := os.WriteFile(probe, make([]byte, 1<<20), 0o600)
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
