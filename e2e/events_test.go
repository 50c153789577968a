package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"medya/internal/simulator"
)

func TestASpreadingEventEscalatesOnceAcrossAKill(t *testing.T) {
	s, hook := up(t), newReceiver(t)
	s.run("watch", "add", "kestane", `"Kestane Bank"`)
	s.run("alert", "add", "kestane", "--webhook", hook.url, "--per", "event", "--outlets", "2")
	contains(t, s.run("alert", "add", "kestane", "--webhook", hook.url, "--spike"), "tells of no spike before")
	published := 0
	spreadTo := func(outlets int) {
		for ; published < outlets; published++ {
			p, report := newSite(t), simulator.Crisis[published]
			feed, url := p.serve("/rss")
			item := p.story(report.Title)
			item.Summary = report.Summary
			feed.Publish(item)
			s.feed("add", url)
		}
	}
	spreadTo(1)
	hook.await(t, 1)
	spreadTo(2)
	hook.await(t, 2)
	// A kill between sending and recording would repeat a call, with the same ID, as it does for any alert.
	eventually(t, "the deliveries to be recorded", func() bool {
		var recorded uint64
		must(t, connect(t, s.addresses.ClickHouse).QueryRow(t.Context(), "SELECT count() FROM medya_data.deliveries").Scan(&recorded))
		return recorded == 2
	})
	hook.down.Store(true)
	spreadTo(4)
	eventually(t, "a refused call", func() bool { _, refused := hook.calls(); return len(refused) > 0 })
	spreadTo(5)
	s.signal(syscall.SIGKILL) // with one escalation owed, and the last report hardly stored
	hook.down.Store(false)
	s.start()
	hook.await(t, 3)
	spreadTo(8)
	s.await(1, "events WHERE outlets = 8 AND stories = 7")

	var got []string
	for _, call := range hook.await(t, 4) {
		got = append(got, fmt.Sprint(call.Type, " ", call.Outlets))
		equal(t, "the title", call.Title, simulator.Crisis[0].Title)
	}
	equal(t, "the calls", strings.Join(got, ", "), "event 1, spread 2, spread 4, spread 8")

	type eventJSON struct{ ID, Event string }
	whole := lines[eventJSON](s, "event", "list")[0].ID
	own := lines[eventJSON](s, "event", "detach", lines[eventJSON](s, "event", "show", whole)[7].ID)[0].Event
	s.expect(2, "events")
	s.run("event", "merge", own, whole)
	s.expect(8, "mentions WHERE event = ?", whole)
}
