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
)

func TestAGeneratedClient(t *testing.T) {
	s := up(t)
	_, url := newSite(t).serve("/rss", "Zeytinyağına zam", "Başka bir haber")
	s.feed("add", url)
	admin, dir := s.withToken("üretilen", "--role=admin"), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/apiclient")))
	description := admin.get("/api/v1/openapi.json").has(`"openapi":"3.1.0"`).body
	must(t, os.WriteFile(filepath.Join(dir, "openapi.json"), []byte(description), 0o600))
	goRun := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "MEDYA_API="+s.addresses.Web+"/api/v1", "AUTHORIZATION="+admin.header.Get("Authorization"))
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("go %s: %v\n%s", args, err, output)
		}
		return string(output)
	}
	goRun("tool", "oapi-codegen", "-generate", "types,client", "-package", "main", "-o", "generated.go", "openapi.json")
	contains(t, goRun("run", "."), "customer Zeytin Birliği on free\n", "watch zeytin found 1\n", "mention Zeytinyağına zam\n", "problem 409\n", "feeds 1\n")

	reference := admin.get("/api/v1/docs").is(http.StatusOK).lacks("<script", "http://", "https://")
	for _, route := range describedRoutes(admin) {
		reference.has(route)
	}
	for path, status := range map[string]int{
		"/nowhere": 404, "/mentions?limit=1001": 422, "/mentions?after=null": 422, "/mentions?from=1.2.2026": 422, "/mentions?custommer=x": 422,
	} {
		equal(t, "the type of an error", admin.get("/api/v1"+path).is(status).header.Get("Content-Type"), "application/problem+json")
	}
	admin.send(http.MethodPost, "/api/v1/watches", `{"name": "x", "query": "(açık"}`).is(422).has("not closed")
	admin.send(http.MethodPost, "/api/v1/watches", `{"name": "x", "query": "`+strings.Repeat("a", 1<<20)+`"}`).is(413)
	admin.send(http.MethodPatch, "/api/v1/settings", `{"keep_unmatched_seconds": 60}`).is(422).has("deletes")
}

// follower keeps a copy of the mentions as a customer's system would.
type follower struct {
	*visitor
	cursor string
	ids    map[string]bool
}

// read takes a page, and reports whether that was all for now. It gets none while the servers are down.
func (f *follower) read() (caughtUp bool) {
	got, err := f.try(http.MethodGet, "/api/v1/mentions?limit=25&after="+f.cursor, "")
	if err != nil || got.status >= 500 {
		return false
	}
	page := decoded[struct {
		Mentions []struct{ ID string }
		Removed  []string
		Next     string
		More     bool
	}](got.is(http.StatusOK))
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
	press := startPress(s, 6, 1)
	f := &follower{visitor: s.withToken("okur", "--role=analyst"), ids: map[string]bool{}}
	grow := func() {
		enough := len(f.ids) + 15
		f.readUntil("more mentions", func() bool { return len(f.ids) >= enough })
	}
	grow()

	signedIn := s.withAccount("okur@example.com", "--role=analyst", "--all-customers")
	signedIn.site = new("http://" + secondsPages)
	signedIn.get("/").is(http.StatusOK)

	f.site = signedIn.site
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
	f.site = &s.addresses.Web
	s.run("mention", "unhide", hidden[0].ID)
	grow()
	press.stop()
	const watches, erased, stillHidden = 2, 1, 1
	s.await(watches*(int(press.published.Load())-erased)-stillHidden, "mentions")

	eventually(t, "the end", f.read)
	equal(t, "the mentions read", len(f.ids), s.count("mentions"))
	s.expect(len(f.ids), "mentions WHERE id IN ?", slices.Collect(maps.Keys(f.ids)))
	equal(t, "a new reader's count", strings.Count(f.get("/api/v1/mentions?limit=1000").body, `"id"`), len(f.ids))
}
