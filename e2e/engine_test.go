package e2e

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"medya/internal/embedded/datadir"
)

func TestUpOutlivesADeadEngineAndADamagedSchedule(t *testing.T) {
	s := up(t, "--min-interval=1s", "--max-interval=1s")
	dir := datadir.Dir(s.dir)
	p := newSite(t)
	feed, url := p.serve("/rss", "İlk haber")
	s.feed("add", url)
	s.await(1, "items")

	engines := processesUsing(s.dir)
	equal(t, "engines", len(engines), 1)
	engineID, err := strconv.Atoi(engines[0])
	must(t, err)
	must(t, syscall.Kill(engineID, syscall.SIGKILL))
	eventually(t, "a new engine", func() bool { return strings.Contains(s.output.String(), "ClickHouse is running again") })
	contains(t, s.output.String(), "ClickHouse stopped (signal: killed)", dir.Path("clickhouse/engine.log.1"))
	s.db = connect(t, s.addresses.Analyst) // the same address and password, without the dead connections
	feed.Publish(p.story("İkinci haber"))
	s.await(2, "items")

	s.signal(syscall.SIGINT)
	equal(t, "exit status", s.cmd.ProcessState.ExitCode(), 0)
	equal(t, "engines", len(processesUsing(s.dir)), 0)
	// A young database is mostly in its -wal, from which SQLite might make up for the cut.
	must(t, os.RemoveAll(dir.Path("temporal.db-wal")))
	info, err := os.Stat(dir.Path("temporal.db"))
	must(t, err)
	must(t, os.Truncate(dir.Path("temporal.db"), info.Size()/2))
	s.start()
	contains(t, s.output.String(), dir.Path("temporal.db")+" was damaged")
	feed.Publish(p.story("Üçüncü haber"))
	s.await(3, "items")
	s.expect(0, "polls WHERE outcome = 'failed'")
}
