package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// output runs a command that must succeed.
func output(cmd *exec.Cmd) (string, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, lastPart(complaints.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

func lastPart(log []byte) []byte { return log[max(0, len(log)-2000):] }

// server is a long-running child.
type server struct {
	cmd     *exec.Cmd
	logPath string
	ended   chan struct{}
}

func startServer(cmd *exec.Cmd, logPath string) (*server, error) {
	log, err := os.Create(logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	s := &server{cmd: cmd, logPath: logPath, ended: make(chan struct{})}
	go func() { _ = cmd.Wait(); close(s.ended) }()
	return s, nil
}

// await gives up at once if the server ends.
func (s *server) await(ctx context.Context, what string, every time.Duration, holds func() (bool, error)) error {
	return await(ctx, what, every, func() (bool, error) {
		if err := s.died(); err != nil {
			return false, err
		}
		return holds()
	})
}

func (s *server) died() error {
	select {
	case <-s.ended:
		log, _ := os.ReadFile(s.logPath)
		return fmt.Errorf("%s ended (%v):\n%s", filepath.Base(s.cmd.Path), s.cmd.ProcessState, lastPart(log))
	default:
		return nil
	}
}

func (s *server) isReady() (bool, error) {
	log, err := os.ReadFile(s.logPath)
	return slices.Contains(strings.Split(string(log), "\n"), "ready"), err
}

func (s *server) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGINT)
	kill := time.AfterFunc(time.Minute, func() { _ = s.cmd.Process.Kill() })
	defer kill.Stop()
	<-s.ended
}

// usage is what a process has cost so far.
type usage struct {
	cpu                time.Duration
	rssMB, anonymousMB float64
}

func (u usage) plus(other usage) usage {
	return usage{u.cpu + other.cpu, u.rssMB + other.rssMB, u.anonymousMB + other.anonymousMB}
}

// Positions in /proc/PID/stat, counted from after the command's name, and the unit of its times.
const (
	statParent, statUserTime, statSystemTime = 1, 11, 12
	clockTick                                = 10 * time.Millisecond
)

func statOf(pid int) ([]string, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])), err
}

func usageOf(pid int) (usage, error) {
	stat, err := statOf(pid)
	if err != nil {
		return usage{}, err
	}
	userTicks, _ := strconv.Atoi(stat[statUserTime])
	systemTicks, _ := strconv.Atoi(stat[statSystemTime])
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	megabytes := func(name string) float64 {
		var kilobytes int
		_, rest, _ := strings.Cut(string(status), "\n"+name+":")
		_, _ = fmt.Sscan(rest, &kilobytes)
		return float64(kilobytes / 1024)
	}
	return usage{cpu: time.Duration(userTicks+systemTicks) * clockTick, rssMB: megabytes("VmRSS"), anonymousMB: megabytes("RssAnon")}, err
}

func childrenOf(parent int) (children []int, err error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if stat, err := statOf(pid); err == nil && stat[statParent] == strconv.Itoa(parent) {
				children = append(children, pid)
			}
		}
	}
	if children == nil {
		return nil, fmt.Errorf("process %d has no child", parent)
	}
	return children, nil
}
