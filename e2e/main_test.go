// Package e2e drives the real binary as a user would, against publishers simulated on loopback. It is for what
// only the binary can show: processes, Temporal, the network and the commands' own words. Rules are tested in their subjects.
package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	"medya/internal/embedded/engine"
	"medya/internal/embedded/engine/enginetest"
)

// binary is the program under test, and buildCache the folder that keeps it and the releases.
var binary, buildCache string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "100") // places sets the limit
	enginetest.KeepFilesInMemory()
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(installed.dir) }()
	m.Run()
}

// build puts the binary where the last run left it, so that go links it again only after a change.
func build() error {
	cache, cacheErr := os.UserCacheDir()
	checkout, checkoutErr := os.Getwd()
	_, libraryErr := engine.Library(context.Background(), os.Stderr)
	if err := errors.Join(cacheErr, checkoutErr, libraryErr); err != nil {
		return err
	}
	buildCache = filepath.Join(cache, "medya", "e2e")
	binary = filepath.Join(buildCache, fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(checkout))), "medya")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "..")
	build.Stderr = os.Stderr
	return build.Run()
}

// places bounds the tests that run at once. More would only make each wait longer, while its servers go on working.
var places = make(chan struct{}, 5)

// longest are the tests that get their places first, so that none is left to run alone at the end.
var longest = []string{
	"TestTheWholePressIsReadOrExplained", "TestEveryRouteAsEveryRole", "TestWorkersShareLanes", "TestAnAgencysDayInABrowser", "TestNoWorkHoldsUpTheRest",
}

// inParallel is t.Parallel within those bounds.
func inParallel(t *testing.T) {
	if slices.Contains(longest, t.Name()) && len(places) < cap(places) {
		places <- struct{}{}
		t.Parallel()
	} else {
		t.Parallel()
		places <- struct{}{}
	}
	t.Cleanup(func() { <-places })
}

// installed is a data folder in which `medya up` has run once.
var installed struct {
	sync.Mutex
	dir string
}

// installedFolder is a new data folder that has its tables already, which spares a test the migrations.
func installedFolder(t *testing.T) string {
	t.Helper()
	installed.Lock()
	defer installed.Unlock()
	if installed.dir == "" {
		dir, err := os.MkdirTemp("", "medya-installed")
		must(t, err)
		launch(t, nil, "up", "--random-ports", "--data", dir).signal(syscall.SIGINT)
		installed.dir = dir
	}
	dir := t.TempDir()
	must(t, exec.Command("cp", "-a", filepath.Join(installed.dir, "clickhouse"), dir).Run())
	return dir
}
