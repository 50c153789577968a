package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"testing"

	"medya/internal/simulator/chats"
	"medya/internal/web/webtest"
)

func TestABurstReachesEveryChatOnceAcrossAKill(t *testing.T) {
	const burst = 200
	server := chats.Start()
	t.Cleanup(server.Close)
	s, p := up(t, "--telegram-api="+server.URL), newSite(t)
	s.run("settings", "telegram", s.file("token.txt", chats.Token+"\n"))
	s.run("watch", "add", "kestane", "kestane")
	s.run("alert", "add", "kestane", "--teams", server.URL+"/teams/gizliadres1")
	s.run("alert", "add", "kestane", "--discord", server.URL+"/discord/gizliadres2")
	telegram := s.added("alert", "add", "kestane", "--telegram", "new")
	var code string
	eventually(t, "the bot's link", func() bool {
		for _, a := range lines[struct{ Connect struct{ Group string } }](s, "alert", "list") {
			if _, found, hasLink := strings.Cut(a.Connect.Group, chats.BotName+"?startgroup="); hasLink {
				code = found
			}
		}
		return code != ""
	})
	s.refuses("no chat is connected", "alert", "test", telegram)
	server.Type(7, "/start yanlis")
	server.Type(-1, "/start@"+chats.BotName+" "+code) // a group that gets a new number at once
	eventually(t, "the test in the group", func() bool { messages, _ := server.Accepted("-100"); return len(messages) == 1 })

	var titles []string
	for i := range burst {
		titles = append(titles, headline("Kestane", i))
	}
	_, address := p.serve("/rss", titles...)
	s.feed("add", address)
	all := []string{"gizliadres1", "gizliadres2", "-100"}
	have := func(least int) func() bool {
		return func() bool {
			return !slices.ContainsFunc(all, func(chat string) bool { return len(linksIn(server, chat)) < least })
		}
	}
	eventually(t, "the first messages", have(1))
	// A kill between posting and recording would repeat that message, since no chat takes an ID. So it comes while all are told to wait.
	server.SetBusy(true)
	eventually(t, "three refusals", func() bool { return server.SetBusy(true) == len(all) })
	s.signal(syscall.SIGKILL)
	server.SetBusy(false)
	s.start()
	eventually(t, "the whole burst", have(burst))
	for _, chat := range all {
		links := linksIn(server, chat)
		equal(t, chat+": links, and different ones", fmt.Sprint(len(links), len(slices.Compact(slices.Sorted(slices.Values(links))))), fmt.Sprint(burst, burst))
	}
	_, faults := server.Accepted("")
	equal(t, "limits that were broken", strings.Join(faults, ", "), "")
	told := s.output.String() + s.run("alert", "list", "--json") + s.run("query", "SELECT * FROM medya.changes")
	equal(t, "a secret is told", strings.Contains(told, "gizli"), false)
}

func linksIn(server *chats.Server, chat string) (links []string) {
	messages, _ := server.Accepted(chat)
	for _, m := range messages {
		links = append(links, m.Links...)
	}
	return links
}

func TestAnAdminSetsTheMailServerInThePages(t *testing.T) {
	s, box := up(t), listenSMTP(t)
	admin := s.withAccount("sef@example.com", "--role=admin")
	server, err := url.Parse(box.URL())
	must(t, err)
	save := func(host string, fields ...string) webtest.Answer {
		return admin.Post("/outgoing?do=mail", append([]string{"host", host, "port", server.Port(), "from", "medya@example.com"}, fields...)...)
	}
	save("localhost", "user", "medya", "password", "gizliparola").Is(http.StatusSeeOther)
	admin.Get("/outgoing").Has("never shown").Lacks("gizliparola")
	save(server.Hostname(), "user", "medya").Is(http.StatusUnprocessableEntity).Has("the password again")
	save(server.Hostname(), "to", "sef@example.com").Is(http.StatusSeeOther)
	s.run("user", "add", "yeni@example.com", "--role=admin")
	eventually(t, "the test and the invitation", func() bool { return len(box.Letters()) == 2 })
	equal(t, "the password is told", strings.Contains(s.output.String()+s.run("query", "SELECT * FROM medya.changes"), "gizliparola"), false)
}
