package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"medya/internal/embedded/datadir"
)

// processesUsing lists the processes whose arguments name the folder, as the engine's do.
func processesUsing(dir string) (ids []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if arguments, _ := os.ReadFile(path); strings.Contains(string(arguments), dir) {
			ids = append(ids, filepath.Base(filepath.Dir(path)))
		}
	}
	return ids
}

func TestDemoShowsMentionsAndStopsCleanly(t *testing.T) {
	inParallel(t)
	s := &stack{t: t, dir: t.TempDir()}
	s.env = []string{"MEDYA_DATA=" + s.dir}
	demo := launch(t, s.env, "up", "--demo", "--random-ports")
	eventually(t, "a mention", func() bool { return strings.Contains(demo.output.String(), "[kestane]") })
	equal(t, "feeds", len(lines[feedJSON](s, "feed", "list")), 12)
	entries, _ := os.ReadDir(s.dir)
	equal(t, "what the demo left beside real data", fmt.Sprint(len(entries), entries[0].Name()), "1demo")
	equal(t, "engines", len(processesUsing(s.dir)), 1)

	demo.signal(syscall.SIGINT)
	equal(t, "exit status", demo.cmd.ProcessState.ExitCode(), 0)
	equal(t, "engines", len(processesUsing(s.dir)), 0)
	s.refuses("no `medya up` is running", "status")
}

func TestUpGuardsItsFolderPortsAndData(t *testing.T) {
	s := up(t, "--allow-private=false")
	s.refuses("already running", "up", "--random-ports")
	s.refuses("shorter than --min-interval", "up", "--max-interval=1s")
	if taken, err := net.Listen("tcp", "127.0.0.1:7233"); err == nil { // otherwise it is taken already
		defer taken.Close()
	}
	s.refuses("port 7233, for Temporal, is taken", "up", "--data", t.TempDir())

	status := lines[struct{ Temporal, ClickHouse string }](s, "status")[0]
	equal(t, "the DSN", status.ClickHouse, s.addresses.Analyst)
	contains(t, status.Temporal, "127.0.0.1:")
	password := strings.FieldsFunc(status.ClickHouse, func(r rune) bool { return r == ':' || r == '@' })[2]
	equal(t, "the password is in the output", strings.Contains(s.output.String(), password), false)
	contains(t, s.run("query", "SELECT 1 + 1 AS n, NULL AS none;", "--json"), `{"n":2,"none":null}`)
	for _, sql := range []string{"DROP VIEW medya.items", "SELECT * FROM medya_data.watches"} {
		s.refuses("Not enough privileges", "query", sql)
	}
	anonymous := connect(t, "clickhouse://"+strings.Split(status.ClickHouse, "@")[1])
	if err := anonymous.Exec(t.Context(), "SELECT 1"); err == nil {
		t.Error("ClickHouse lets someone in without a password")
	}
	other := s.visitor()
	other.Site = new(strings.TrimSuffix(s.addresses.Console, "/play"))
	equal(t, "a query over HTTP that lifts the limit on sessions", other.Get("/?query=SELECT+1&max_sessions_for_user=0").Status == http.StatusOK, false)
	other.Site = &s.addresses.TemporalUI
	other.Get("/api/v1/namespaces").Is(http.StatusOK)
	other.Host = "rebound.example"
	other.Get("/api/v1/namespaces").Is(http.StatusMisdirectedRequest)
	files, err := filepath.Glob(filepath.Join(s.dir, "temporal.db*"))
	must(t, err)
	for _, file := range files {
		info, err := os.Stat(file)
		must(t, err)
		equal(t, "the mode of "+file, info.Mode().Perm(), 0o600)
	}

	private := newSite(t)
	_, url := private.serve("/rss", "Özel ağdaki haber")
	s.refuses("--allow-private", "feed", "add", url)
	equal(t, "requests to a private address", len(private.Requests()), 0)
	s.expect(0, "feeds")
}

func TestNothingIsLostOrDoubledByKill(t *testing.T) {
	s := up(t, "--min-interval=1s", "--max-interval=1s")
	s.run("watch", "add", "liman", "liman")
	var publishers []func()
	for range 4 {
		p := newSite(t)
		feed, url := p.serve("/rss")
		s.feed("add", url)
		publishers = append(publishers, func() { feed.Publish(p.story("Liman genişliyor"), p.story("Başka bir haber")) })
	}
	rounds := 0
	publish := func() {
		for _, publish := range publishers {
			publish()
		}
		rounds++
	}
	for _, loseTemporal := range []bool{false, true} {
		for target := s.count("items") + 20; s.count("items") < target; time.Sleep(100 * time.Millisecond) {
			publish()
		}
		s.signal(syscall.SIGKILL)
		eventually(t, "the engine to follow its parent", func() bool { return len(processesUsing(s.dir)) == 0 })
		publish()
		if loseTemporal {
			must(t, os.Remove(datadir.Dir(s.dir).Path("temporal.db")))
		}
		s.start()
		publish()
		s.await(8*rounds, "items")
		s.await(4*rounds, "mentions")
		s.expect(8*rounds, "(SELECT DISTINCT link FROM items)")
		s.expect(0, "polls WHERE outcome = 'failed'")
	}
	equal(t, "all feeds are active", slices.ContainsFunc(lines[feedJSON](s, "feed", "list"), func(f feedJSON) bool { return f.State != "active" }), false)
}
