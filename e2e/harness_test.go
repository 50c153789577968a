package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ClickHouse/ch-go/compress"
	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"medya/internal/db/dbtest"
	"medya/internal/embedded/datadir"
	"medya/internal/simulator"
)

// patience bounds every wait. It is long because it only matters when a test is failing.
const patience = 150 * time.Second

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// process is a long-running medya command.
type process struct {
	cmd    *exec.Cmd
	output syncBuffer
	ended  chan struct{}
}

// launch starts a command and waits for its "ready".
func launch(t *testing.T, env []string, args ...string) *process {
	t.Helper()
	return launchProgram(t, binary, env, args...)
}

func launchProgram(t *testing.T, program string, env []string, args ...string) *process {
	t.Helper()
	p := &process{cmd: exec.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(os.Environ(), env...), &p.output, &p.output
	must(t, p.cmd.Start())
	go func() { _ = p.cmd.Wait(); close(p.ended) }()
	t.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		if t.Failed() {
			output := p.output.String()
			t.Logf("medya %s printed:\n%s", args[0], output[max(0, len(output)-3000):])
		}
	})
	eventually(t, "ready", func() bool {
		select {
		case <-p.ended:
			t.Fatal("it ended before it was ready")
		default:
		}
		return strings.Contains(p.output.String(), "\nready\n")
	})
	return p
}

// signal waits for the process to end.
func (p *process) signal(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal)
	<-p.ended
}

// stack is a running `medya up`.
type stack struct {
	*process
	t *testing.T
	// program is empty for the binary under test.
	program   string
	dir       string
	flags     []string
	env       []string
	addresses datadir.Addresses
	db        driver.Conn
}

// up starts the product in a parallel test, with no pause between requests and no backups unless the flags say so.
func up(t *testing.T, flags ...string) *stack {
	t.Helper()
	inParallel(t)
	s := &stack{t: t, dir: installedFolder(t), flags: append([]string{"--allow-private", "--server-gap=0", "--no-backups"}, flags...)}
	s.start()
	return s
}

func (s *stack) start() {
	s.t.Helper()
	s.env = append(s.env, "MEDYA_DATA="+s.dir)
	s.process = launchProgram(s.t, cmp.Or(s.program, binary), s.env, append([]string{"up", "--random-ports"}, s.flags...)...)
	var err error
	s.addresses, err = datadir.Dir(s.dir).Running()
	must(s.t, err)
	s.db = connect(s.t, s.addresses.Analyst)
}

func connect(t *testing.T, dsn string) driver.Conn {
	t.Helper()
	options, err := clickhouse.ParseDSN(dsn)
	must(t, err)
	db, err := clickhouse.Open(options)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// in gives a subtest its own handle on the stack.
func (s *stack) in(t *testing.T) *stack {
	shared := *s
	shared.t = t
	return &shared
}

// subtests can share a stack, so they count only what is their own.
type subtests map[string]func(*testing.T, *stack)

// together runs subtests at once, without taking the places of other parallel tests.
func (s *stack) together(groups ...subtests) {
	var running sync.WaitGroup
	for _, group := range groups {
		for name, subtest := range group {
			running.Go(func() { s.t.Run(name, func(t *testing.T) { subtest(t, s.in(t)) }) })
		}
	}
	running.Wait()
}

func (s *stack) try(args ...string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(ctx, cmp.Or(s.program, binary), args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = slices.Concat(os.Environ(), s.env, []string{"GOGC=400"}), &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

// run returns the output of a command that must succeed.
func (s *stack) run(args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.try(args...)
	if err != nil {
		s.t.Fatalf("medya %q: %v\n%s%s", args, err, stdout, stderr)
	}
	return stdout
}

// refuses runs a command that must fail and name its cause.
func (s *stack) refuses(cause string, args ...string) {
	s.t.Helper()
	if stdout, stderr, err := s.try(args...); err == nil || !strings.Contains(stderr, cause) {
		s.t.Fatalf("medya %q should fail with %q, and gave %v\n%s%s", args, cause, err, stdout, stderr)
	}
}

func lines[Row any](s *stack, args ...string) []Row {
	s.t.Helper()
	var rows []Row
	for line := range strings.Lines(s.run(append(args, "--json")...)) {
		var row Row
		must(s.t, json.Unmarshal([]byte(line), &row))
		rows = append(rows, row)
	}
	return rows
}

type feedJSON struct {
	URL, State, Reason, Error, Outcome string
	IntervalSeconds                    int `json:"interval_seconds"`
	Failures, Status                   int
	New, Updated, Removed              int
	NextPoll                           time.Time `json:"next_poll"`
	WorkflowID                         string    `json:"workflow_id"`
	Warnings, Tags                     []string
}

func (s *stack) feed(verb, url string, flags ...string) feedJSON {
	s.t.Helper()
	return lines[feedJSON](s, append([]string{"feed", verb, url}, flags...)...)[0]
}

// count counts rows as the analyst.
func (s *stack) count(from string, args ...any) int {
	s.t.Helper()
	var n uint64
	must(s.t, s.db.QueryRow(s.t.Context(), "SELECT count() FROM "+from, args...).Scan(&n))
	return int(n)
}

func (s *stack) expect(want int, from string, args ...any) {
	s.t.Helper()
	if got := s.count(from, args...); got != want {
		s.t.Fatalf("%s %v: got %d rows, want %d", from, args, got, want)
	}
}

func (s *stack) await(want int, from string, args ...any) {
	s.t.Helper()
	eventually(s.t, fmt.Sprint(want, " rows in ", from, args), func() bool { return s.count(from, args...) == want })
}

func (s *stack) awaitState(url, state string) {
	s.t.Helper()
	s.await(1, "feeds WHERE url = ? AND state = ?", url, state)
}

// onDisk searches every file of the data folder, and the inside of ClickHouse's compressed blocks.
func (s *stack) onDisk(text string) (found bool) {
	for vanished := true; vanished && !found; { // a merge may move the text behind the search
		vanished = false
		_ = filepath.WalkDir(s.dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && !found {
				var content []byte
				content, err = os.ReadFile(path)
				if filepath.Ext(path) == ".bin" {
					plain, _ := io.ReadAll(compress.NewReader(bytes.NewReader(content))) // it ends with an error
					content = append(content, plain...)
				}
				found = bytes.Contains(content, []byte(text))
			}
			vanished = vanished || err != nil
			return nil
		})
	}
	return found
}

func (s *stack) awaitOffDisk(text string) {
	s.t.Helper()
	eventually(s.t, text+" to leave the disk", func() bool { time.Sleep(time.Second); return !s.onDisk(text) })
}

func (s *stack) file(name, content string) string {
	path := filepath.Join(s.t.TempDir(), name)
	must(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// eventually asks seldom what is costly to ask, so that waiting takes little of the machine.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for asked := time.Now(); !holds(); asked = time.Now() {
		if asked.After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(min(50*time.Millisecond+10*time.Since(asked), 1500*time.Millisecond))
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// site is a publisher with a loopback address of its own.
type site struct {
	*simulator.Server
	t      *testing.T
	source string
}

var sites atomic.Int32

func newSite(t *testing.T) site {
	n := sites.Add(1)
	return siteOn(t, fmt.Sprintf("127.0.%d.%d", 1+n/200, 1+n%200))
}

func siteOn(t *testing.T, ip string) site {
	t.Helper()
	server, err := simulator.Listen(t.Context(), ip)
	must(t, err)
	return site{server, t, ip}
}

var stories atomic.Int32

func (p site) story(title string) simulator.Item {
	id := fmt.Sprint(stories.Add(1))
	return simulator.Item{ID: id, Title: title, Link: p.URL("/haber/" + id), Image: p.URL("/resim/" + id), Published: time.Now()}
}

// serve publishes a feed with the headlines.
func (p site) serve(path string, titles ...string) (feed *simulator.Feed, url string) {
	feed = &simulator.Feed{Title: "Deneme Gazetesi"}
	for _, title := range titles {
		feed.Publish(p.story(title))
	}
	p.Handle(path, feed)
	return feed, p.URL(path)
}

func (p site) awaitRequests(path string, n int) []simulator.Request {
	p.t.Helper()
	eventually(p.t, fmt.Sprint(n, " requests for ", path), func() bool {
		requests := p.Requests(path)
		return len(requests) >= n && requests[n-1].Status != 0
	})
	return p.Requests(path)
}

// passTime returns after some polls of a feed of its own, for showing that something does not happen.
func (s *stack) passTime(polls int) {
	s.t.Helper()
	clock := newSite(s.t)
	_, url := clock.serve("/rss")
	s.feed("add", url)
	clock.awaitRequests("/rss", 1+polls)
	s.run("feed", "remove", url)
}

var must, contains = dbtest.Must, dbtest.Contains
