package e2e

import (
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"medya/internal/embedded/datadir"
	"medya/internal/simulator"
)

// relay gives a server that restarts on other ports a lasting address.
type relay struct {
	address string
	target  atomic.Value
}

func newRelay(t *testing.T) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{address: listener.Addr().String()}
	pipe := func(from, to net.Conn) { _, _ = io.Copy(to, from); _ = to.Close() }
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", r.target.Load().(string)); err == nil {
				go pipe(client, server)
				go pipe(server, client)
			} else {
				_ = client.Close()
			}
		}
	}()
	return r
}

// cluster is a Temporal and a ClickHouse in processes of their own, with workers in others.
type cluster struct {
	*stack
	temporal, clickHouse *server
}

// server is a `medya up --servers-only`, of whose two servers one is used.
type server struct {
	*process
	*relay
	dir       string
	addresses datadir.Addresses
	pick      func(datadir.Addresses) string
}

func (s *server) start(t *testing.T) {
	s.process = launch(t, nil, "up", "--servers-only", "--no-backups", "--random-ports", "--data", s.dir)
	var err error
	s.addresses, err = datadir.Dir(s.dir).Running()
	must(t, err)
	s.target.Store(s.pick(s.addresses))
}

func ownServers(t *testing.T) *cluster {
	hostOf := func(a datadir.Addresses) string { return strings.TrimSuffix(strings.Split(a.ClickHouse, "@")[1], "/") }
	c := &cluster{
		temporal:   &server{relay: newRelay(t), dir: t.TempDir(), pick: func(a datadir.Addresses) string { return a.Temporal }},
		clickHouse: &server{relay: newRelay(t), dir: t.TempDir(), pick: hostOf},
	}
	c.temporal.start(t)
	c.clickHouse.start(t)
	relayed := strings.NewReplacer(hostOf(c.clickHouse.addresses), c.clickHouse.address).Replace
	c.stack = &stack{
		t: t, db: connect(t, relayed(c.clickHouse.addresses.Analyst)),
		env: []string{"MEDYA_CLICKHOUSE=" + relayed(c.clickHouse.addresses.ClickHouse), "TEMPORAL_ADDRESS=" + c.temporal.address},
	}
	return c
}

func (c *cluster) worker(flags ...string) *process {
	return launch(c.t, c.env, append([]string{"worker", "--allow-private", "--server-gap=0"}, flags...)...)
}

// busySites are publishers that keep publishing, and list everything they have published.
type busySites struct {
	sites     []site
	feeds     []*simulator.Feed
	published atomic.Int32
	stop      func()
}

func startBusySites(s *stack, servers, feedsEach int, pause time.Duration) *busySites {
	p := &busySites{}
	var urls []string
	for range servers {
		publisher := newSite(s.t)
		for i := range feedsEach {
			feed, url := publisher.serve(fmt.Sprint("/", i, ".xml"))
			p.feeds, urls = append(p.feeds, feed), append(urls, url)
		}
		p.sites = append(p.sites, publisher)
	}
	s.run("watch", "add", "haber", "haber")
	s.run("feed", "import", s.file("feeds.txt", strings.Join(urls, "\n")))
	stop, stopped := make(chan struct{}), make(chan struct{})
	p.stop = func() { close(stop); <-stopped }
	go func() {
		defer close(stopped)
		for i := 0; s.t.Context().Err() == nil; i++ {
			select {
			case <-stop:
				return
			case <-time.After(pause):
				p.feeds[i%len(p.feeds)].Publish(p.sites[0].story(fmt.Sprint("Haber ", i)))
				p.published.Add(1)
			}
		}
	}()
	return p
}

// caughtUp waits until every feed has been polled anew.
func (p *busySites) caughtUp(s *stack) {
	s.t.Helper()
	s.await(len(p.feeds), "feeds WHERE source IN ? AND last_poll > fromUnixTimestamp64Milli(?) AND failures = 0", p.sources(), time.Now().UnixMilli())
}

func (p *busySites) sources() (sources []string) {
	for _, publisher := range p.sites {
		sources = append(sources, publisher.source)
	}
	return sources
}

func (p *busySites) expectEachItemOnce(s *stack) {
	s.t.Helper()
	p.stop()
	published := int(p.published.Load())
	s.await(published, "items")
	s.await(published, "mentions")
	s.expect(published, "(SELECT DISTINCT link FROM items)")
	s.expect(0, "feeds WHERE source IN ? AND state != 'active'", p.sources())
}

func TestWorkersShareLanes(t *testing.T) {
	inParallel(t)
	c := ownServers(t)
	flags := []string{"--min-interval=3s", "--max-interval=3s", "--server-gap=500ms"}
	workers := []*process{c.worker(flags...), c.worker(flags...)}
	news := startBusySites(c.stack, 6, 2, time.Second)
	shared := func(want string) {
		t.Helper()
		eventually(t, "lanes shared as "+want, func() bool {
			stdout, _, _ := c.try("lanes")
			held := map[string]int{}
			for i, w := range workers {
				if n := strings.Count(stdout, "-"+strconv.Itoa(w.cmd.Process.Pid)+"-"); n > 0 {
					held[strconv.Itoa(i)] = n
				}
			}
			return fmt.Sprint(slices.Sorted(maps.Keys(held)), slices.Sorted(maps.Values(held))) == want
		})
		news.caughtUp(c.stack)
	}
	shared("[0] [1]")
	c.run("lanes", "6")
	shared("[0 1] [3 3]")
	workers = append(workers, c.worker(flags...), c.worker(flags...))
	workers[3].signal(syscall.SIGINT)
	shared("[0 1 2] [2 2 2]")

	lost := time.Now()
	workers[0].signal(syscall.SIGKILL)
	must(t, workers[1].cmd.Process.Signal(syscall.SIGSTOP))
	shared("[2] [6]")
	t.Logf("the lanes of a dead and a frozen worker were served again after %s", time.Since(lost))
	must(t, workers[1].cmd.Process.Signal(syscall.SIGCONT))
	c.run("lanes", "2")
	shared("[1 2] [1 1]")

	news.expectEachItemOnce(c.stack)
	for _, publisher := range news.sites {
		keepsGap(t, publisher.Requests(), 500*time.Millisecond)
	}
}

func TestServersMayDie(t *testing.T) {
	inParallel(t)
	c := ownServers(t)
	c.worker("--min-interval=1s", "--max-interval=1s")
	news := startBusySites(c.stack, 3, 1, time.Second)

	stalling := map[string]http.Handler{
		"never answers": simulator.Slow(time.Hour, nil),
		"drips": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			for ; r.Context().Err() == nil; time.Sleep(time.Second) {
				_, _ = io.WriteString(w, " ")
				_ = http.NewResponseController(w).Flush()
			}
		}),
	}
	for _, handler := range stalling {
		p := newSite(t)
		p.Handle("/rss", handler)
		c.run("feed", "import", c.file("feeds.txt", p.URL("/rss")))
	}
	news.caughtUp(c.stack)
	c.await(len(stalling), "(SELECT DISTINCT feed_url FROM polls WHERE error = 'no complete answer within 30s')")

	c.clickHouse.signal(syscall.SIGKILL)
	for away := news.published.Load() + 15; news.published.Load() < away; { // 15 polls' time
		time.Sleep(100 * time.Millisecond)
	}
	c.clickHouse.start(t)
	news.caughtUp(c.stack)

	for _, loseDatabase := range []bool{false, true} {
		c.temporal.signal(syscall.SIGKILL)
		if loseDatabase {
			must(t, os.Remove(datadir.Dir(c.temporal.dir).Path("temporal.db")))
		}
		c.temporal.start(t)
		news.caughtUp(c.stack)
	}
	news.expectEachItemOnce(c.stack)
	c.expect(0, "polls WHERE outcome = 'failed' AND feed_url LIKE '%.xml'")
}

func TestWaitingForAnImportEndsWithoutAWorker(t *testing.T) {
	inParallel(t)
	c := ownServers(t)
	c.worker().signal(syscall.SIGINT) // it has made the tables
	c.temporal.signal(syscall.SIGINT) // and Temporal would remember it for over a minute
	c.temporal.start(t)
	_, url := newSite(t).serve("/rss", "Köprü açıldı")
	c.refuses("no worker is running", "feed", "import", c.file("feeds.txt", url), "--wait")
	c.worker()
	c.await(1, "items WHERE feed_url = ?", url)
}
