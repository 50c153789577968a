package e2e

import (
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"medya/internal/web/webtest"
)

func TestAGeneratedClient(t *testing.T) {
	s := up(t)
	_, url := newSite(t).serve("/rss", "Zeytinyağına zam", "Başka bir haber")
	s.feed("add", url)
	admin, dir := s.withToken("üretilen", "--role=admin"), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/apiclient")))
	description := admin.Get("/api/v1/openapi.json").Has(`"openapi":"3.1.0"`).Body
	must(t, os.WriteFile(filepath.Join(dir, "openapi.json"), []byte(description), 0o600))
	goRun := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "MEDYA_API="+s.addresses.Web+"/api/v1", "AUTHORIZATION="+admin.Header.Get("Authorization"))
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args, err, output)
		}
		return string(output)
	}
	goRun("tool", "oapi-codegen", "-generate", "types,client", "-package", "main", "-o", "generated.go", "openapi.json")
	contains(t, goRun("run", "."), "customer Zeytin Birliği on free\n", "watch zeytin found 1\n", "mention Zeytinyağına zam\n", "problem 409\n", "feeds 1\n")

	reference := admin.Get("/api/v1/docs").Is(http.StatusOK).Lacks("<script", "http://", "https://")
	for _, route := range describedRoutes(admin) {
		reference.Has(route)
	}
}

// follower keeps a copy of the mentions as a customer's system would.
type follower struct {
	*webtest.Visitor
	t      *testing.T
	cursor string
	ids    map[string]bool
}

// read takes a page, and reports whether that was all for now. It gets none while the servers are down.
func (f *follower) read() (caughtUp bool) {
	got, err := f.Try(http.MethodGet, "/api/v1/mentions?limit=25&after="+f.cursor, "")
	if err != nil || got.Status >= 500 {
		return false
	}
	page := webtest.Decoded[struct {
		Mentions []struct{ ID string }
		Removed  []string
		Next     string
		More     bool
	}](got.Is(http.StatusOK))
	for _, id := range page.Removed {
		delete(f.ids, id)
	}
	for _, m := range page.Mentions {
		equal(f.t, m.ID+" is repeated", f.ids[m.ID], false)
		f.ids[m.ID] = true
	}
	f.cursor = page.Next
	return !page.More
}

func (f *follower) readUntil(what string, holds func() bool) {
	eventually(f.t, what, func() bool { f.read(); return holds() })
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheCursorEndsWithExactlyTheMentions(t *testing.T) {
	quick := []string{"--min-interval=1s", "--max-interval=1s"}
	s := up(t, append(quick, "--web-listen="+freeAddress(t))...)
	secondsPages := freeAddress(t)
	startSecond := func() *process {
		return launch(t, s.env, append([]string{"worker", "--allow-private", "--server-gap=0", "--web-listen=" + secondsPages}, quick...)...)
	}
	second := startSecond()
	s.run("lanes", "2")
	press := startBusySites(s, 6, 1, 250*time.Millisecond)
	f := &follower{t: t, Visitor: s.withToken("okur", "--role=analyst"), ids: map[string]bool{}}
	grow := func() {
		enough := len(f.ids) + 15
		f.readUntil("more mentions", func() bool { return len(f.ids) >= enough })
	}
	grow()

	signedIn := s.withAccount("okur@example.com", "--role=analyst", "--all-customers")
	signedIn.Site = new("http://" + secondsPages)
	signedIn.Get("/").Is(http.StatusOK)

	f.Site = signedIn.Site
	lookedBack := make(chan error, 1)
	go func() { _, _, err := s.try("watch", "add", "geriye", "haber"); lookedBack <- err }()
	f.readUntil("the look back", func() bool { return len(lookedBack) > 0 })
	must(t, <-lookedBack)
	s.run("item", "erase", "--query", `"Haber 3"`, "--yes")
	hidden := lines[struct{ ID string }](s, "mentions", "--limit", "2")
	s.run("mention", "hide", hidden[0].ID)
	s.run("mention", "hide", hidden[1].ID)
	grow()

	s.signal(syscall.SIGKILL)
	second.signal(syscall.SIGKILL) // the servers come back on other ports
	s.start()
	startSecond()
	f.Site = &s.addresses.Web
	s.run("mention", "unhide", hidden[0].ID)
	grow()
	press.stop()
	const watches, erased, stillHidden = 2, 1, 1
	s.await(watches*(int(press.published.Load())-erased)-stillHidden, "mentions")

	eventually(t, "the end", f.read)
	equal(t, "the mentions read", len(f.ids), s.count("mentions"))
	s.expect(len(f.ids), "mentions WHERE id IN ?", slices.Collect(maps.Keys(f.ids)))
	equal(t, "a new reader's count", strings.Count(f.Get("/api/v1/mentions?limit=1000").Body, `"id"`), len(f.ids))
}
