package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/simulator"
	"medya/internal/source"
	"medya/internal/source/press"
)

// pressOnLoopback serves the built-in list under invented names, with the faults that such a list has.
type pressOnLoopback struct {
	crowded site
	rows    []press.Row
	// want has the reception of each outlet.
	want map[string]source.Reception
	// sound has those whose listed feed works.
	sound map[string]bool
}

func newPressOnLoopback(t *testing.T) *pressOnLoopback {
	builtIn, err := press.Read(press.BuiltIn)
	must(t, err)
	l := &pressOnLoopback{crowded: siteOn(t, "127.0.0.1"), want: map[string]source.Reception{}, sound: map[string]bool{}}
	met := map[string]bool{}
	for _, row := range builtIn.Rows {
		if !met[row.Domain] {
			met[row.Domain] = true
			l.add(t, len(l.rows), row)
		}
	}
	return l
}

func (l *pressOnLoopback) add(t *testing.T, n int, row press.Row) {
	name := fmt.Sprint("yayin", n)
	p, host := l.crowded, name+".localhost"
	at := func(path string) string { return p.NamedURL(name, path) }
	if n%5 != 0 {
		host = fmt.Sprintf("127.9.%d.%d", n/200, 1+n%200)
		p = siteOn(t, host)
		at = p.URL
	}
	hasFeed := row.Feed != ""
	row.Domain, row.Home, row.Feed = host, at("/"), ""
	if hasFeed {
		row.Feed = at("/rss")
	}
	feed := &simulator.Feed{Title: fmt.Sprint("Son Dakika | Yayın ", n)}
	story := simulator.Item{Title: fmt.Sprint("Haber ", n), Link: at("/haber/1"), Published: time.Now()}
	home := func(head string) http.Handler {
		return simulator.File("text/html; charset=utf-8", fmt.Sprintf("<html><title>Yayın %d - Haberler</title>%s", n, head))
	}
	announcing, want := home(`<link rel="alternate" type="application/rss+xml" href="/akis.xml">`), source.Read
	switch fault := n % 97; {
	case fault == 1 && n%5 != 0: // dead
		row.Home, row.Feed, want = "http://"+host+":9/", "http://"+host+":9/rss", source.Failing
	case fault == 2: // without any feed
		p.Handle(host+"/", home(""))
		want = source.WithoutFeed
	case fault == 3:
		for _, path := range []string{"/", "/rss", "/feed"} {
			p.Handle(host+path, simulator.Status(http.StatusForbidden, "Cf-Mitigated", "challenge"))
		}
		want = source.Refusing
	case fault == 4: // moved, with its old addresses leading to the new home page
		moved := newSite(t)
		story.Link = moved.URL("/haber/1")
		moved.Handle("/", announcing)
		moved.Handle("/akis.xml", feed)
		p.Handle(host+"/", simulator.Status(http.StatusMovedPermanently, "Location", moved.URL("/")))
		p.Handle(host+"/rss", simulator.Status(http.StatusMovedPermanently, "Location", moved.URL("/")))
	case fault == 5: // the listed address is a page of feeds
		p.Handle(host+"/", home(""))
		p.Handle(host+"/rss", home(`<a href="/rss/gundem.xml">Gündem RSS</a>`))
		p.Handle(host+"/rss/gundem.xml", feed)
	case fault == 6 || !hasFeed:
		p.Handle(host+"/", announcing)
		p.Handle(host+"/akis.xml", feed)
	case fault == 7:
		story.Published, want = time.Now().AddDate(-1, 0, 0), source.FallenSilent
		fallthrough
	default:
		p.Handle(host+"/rss", feed)
		l.sound[host] = true
	}
	feed.Publish(story)
	l.rows, l.want[host] = append(l.rows, row), want
}

func TestTheWholePressIsReadOrExplained(t *testing.T) {
	s := up(t, "--public-listen=127.0.0.1:0", "--public-url=https://ajans.localhost")
	l := newPressOnLoopback(t)
	var list strings.Builder
	must(t, press.Write(&list, l.rows))
	equal(t, "the list has another host", strings.Count(list.String(), "://"), strings.Count(list.String(), "://127.")+strings.Count(list.String(), ".localhost:"))
	contains(t, s.run("press", "add", "--from", s.file("basin.csv", list.String())), "Added 1537 outlets")
	for deadline := time.Now().Add(3 * patience); strings.Contains(s.run("press", "gaps"), "waiting"); time.Sleep(5 * time.Second) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for every outlet to be tried")
		}
	}
	s.run("press", "add", "--from", s.file("basin.csv", list.String()), "--wait")
	s.await(0, "outlets WHERE feeds > 0 AND kind = ''") // those that have moved are merged

	var refusing string
	outlets := lines[struct{ Domain, Name, Reception, Cause, Advice string }](s, "press", "gaps", "--all")
	equal(t, "outlets", len(outlets), len(l.want))
	for _, o := range outlets {
		reception := source.Reception(o.Reception)
		isNamed, isExplained := o.Name != o.Domain, o.Advice != "" && (o.Cause != "" || reception == source.FallenSilent)
		if reception != l.want[o.Domain] || reception == source.Read && !isNamed || reception != source.Read && !isExplained {
			t.Errorf("got %+v, want %s", o, l.want[o.Domain])
		} else if reception == source.Refusing {
			refusing = o.Domain
		}
	}
	s.expect(0, "(SELECT source FROM medya.feeds GROUP BY source HAVING countIf(state = 'active') > 0 AND countIf(state != 'active') > 0)")
	requests := l.crowded.Requests()
	for i, request := range requests {
		if i > 0 && request.Start.Before(requests[i-1].End) || request.Header.Get("Signature-Agent") != `"https://ajans.localhost"` {
			t.Fatalf("a request overlaps the one before, or is not signed: %+v", request)
		}
	}
	equal(t, "a home page was requested whose feed works", slices.ContainsFunc(l.crowded.Requests("/"), func(r simulator.Request) bool {
		return l.sound[r.Host]
	}), false)

	admin := s.admin()
	admin.Get("/gaps").Has("Refuses us", "browser check", "Has no feed", "Bursa: ")
	admin.Get("/gaps/letter?domain="+refusing).Has("Sayın", "Dear", "MedyaFeedReader", "https://ajans.localhost/.well-known/http-message-signatures-directory")
	s.run("watch", "add", "haber", "hiçyok")
	watched := 0
	for _, reception := range l.want {
		if reception == source.Read || reception == source.FallenSilent {
			watched++
		}
	}
	contains(t, s.run("report", "default", "--json"), fmt.Sprintf(`"outlets_watched":%d,`, watched))
}
