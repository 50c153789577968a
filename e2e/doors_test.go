package e2e

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func (s *stack) setupPath() string {
	return strings.TrimPrefix(lines[struct {
		Link string `json:"setup_link"`
	}](s, "status")[0].Link, s.addresses.Web)
}

func TestNobodyGetsInByAccident(t *testing.T) {
	s := up(t)
	first, stranger, link := s.visitor(), s.visitor(), s.setupPath()
	contains(t, s.output.String(), s.addresses.Web+link)
	equal(t, "a stranger is asked to sign in", stranger.get("/users").asksToSignIn(), true)
	stranger.get("/metrics").is(http.StatusOK)
	stranger.post("/setup/tahmin", "email", "davetsiz@example.com", "password", goodPassword).is(http.StatusNotFound)
	first.post(link, "email", "sef", "password", goodPassword).is(http.StatusUnprocessableEntity).has("not an e-mail address")
	first.post(link, "email", "sef@example.com", "password", goodPassword).is(http.StatusSeeOther)
	first.get("/users").is(http.StatusOK)
	stranger.post(link, "email", "davetsiz@example.com", "password", goodPassword).is(http.StatusNotFound)

	s.together(map[string]func(*testing.T, *stack){
		"two admins cannot remove each other": twoAdminsCannotRemoveEachOther,
		"all customers is a choice":           allCustomersIsAChoice,
		"what is too large is refused":        whatIsTooLargeIsRefused,
		"a long erasure is read to its end":   aLongErasureIsReadToItsEnd,
		"a secret is shown to one session":    aSecretIsShownToOneSession,
	})

	backup := filepath.Join(t.TempDir(), "medya.zip")
	s.run("backup", backup)
	for _, u := range lines[struct{ Email string }](s, "user", "list") {
		s.run("user", "remove", u.Email)
	}
	equal(t, "the link after the last user", s.setupPath(), "")
	equal(t, "a stranger is asked to sign in", stranger.get("/users").asksToSignIn(), true)
	stranger.get(link).is(http.StatusNotFound)
	stranger.get("/metrics").is(http.StatusUnauthorized)

	// Someone who is invited before the restore is still one user, with the password of the backup.
	s.signal(syscall.SIGKILL)
	s.dir = t.TempDir()
	s.start()
	s.invite("SEF@example.com", "--role=admin")
	s.run("restore", backup)
	equal(t, "users of that address", strings.Count(strings.ToLower(s.run("user", "list")), "sef@example.com"), 1)
	first.signIn("sef@example.com", goodPassword).is(http.StatusSeeOther)
	s.run("user", "remove", "sef@example.com")
	equal(t, "the session has ended", first.get("/").asksToSignIn(), true)
}

func twoAdminsCannotRemoveEachOther(t *testing.T, s *stack) {
	admins := map[string]*visitor{
		"bir@ikili.example": s.withAccount("iki@ikili.example", "--role=admin"), "iki@ikili.example": s.withAccount("bir@ikili.example", "--role=admin"),
	}
	var removing sync.WaitGroup
	for other, admin := range admins {
		removing.Go(func() { _, _ = admin.try(http.MethodPost, "/user?do=remove&email="+other, "") })
	}
	removing.Wait()
	equal(t, "admins left", strings.Count(s.run("user", "list"), "@ikili.example"), 1)
}

func allCustomersIsAChoice(t *testing.T, s *stack) {
	const save = "/user?do=save&email=tek@example.com"
	s.run("customer", "add", "Tek")
	s.run("customer", "add", "Gizli")
	pages, program, analyst := s.admin(), s.withToken("secim", "--role=admin"), s.withAccount("tek@example.com", "--role=analyst", "--customer=Tek")
	s.refuses("--all-customers", "user", "add", "herkes@example.com", "--role=analyst")
	pages.post("/users?do=add", "new_email", "herkes@example.com", "role", "analyst").is(http.StatusUnprocessableEntity)
	program.send(http.MethodPatch, "/api/v1/users/tek@example.com", `{"customers": []}`).is(http.StatusUnprocessableEntity)
	s.run("customer", "remove", "Tek", "--yes")
	pages.post(save, "role", "analyst").is(http.StatusSeeOther)
	analyst.get("/customers").lacks("Gizli")
	s.run("user", "set", "tek@example.com", "--role=admin")
	s.refuses("--all-customers", "user", "set", "tek@example.com", "--role=analyst")
	pages.post(save, "role", "analyst", "all_customers", "true", "customers", "Gizli").is(http.StatusUnprocessableEntity)
	pages.post(save, "role", "analyst", "all_customers", "true").is(http.StatusSeeOther)
	analyst.get("/customers").has("Gizli")
	equal(t, "mentions of the refused user", strings.Count(s.run("user", "list"), "herkes@"), 0)
}

func aSecretIsShownToOneSession(t *testing.T, s *stack) {
	admin, copied := s.withAccount("cikan@example.com", "--role=admin"), s.visitor()
	copied.header.Set("Cookie", admin.signIn("cikan@example.com", goodPassword).header.Get("Set-Cookie"))
	send := func(v *visitor) answer {
		return v.post("/tokens?do=add", "once", "aynı", "new_name", "bir kez", "role", "metrics")
	}
	secret := regexp.MustCompile(`medya_\w{20,}`).FindString(send(admin).is(http.StatusOK).body)
	send(admin).has(secret)
	admin.post("/sign-out")
	send(admin).is(http.StatusSeeOther).lacks(secret)
	send(copied).is(http.StatusSeeOther).lacks(secret)
	admin.signIn("cikan@example.com", goodPassword)
	send(admin).is(http.StatusSeeOther).lacks(secret)
	equal(t, "tokens made", strings.Count(s.run("token", "list"), "bir kez"), 1)
}

func whatIsTooLargeIsRefused(t *testing.T, s *stack) {
	s.run("watch", "add", "sınır", "sınır", "--customer=Sınır")
	pages, program := s.admin(), s.withToken("sınır", "--role=admin")
	var many []string
	for i := range 101 {
		many = append(many, fmt.Sprint("kisi", i, "@example.com"))
	}
	pages.post("/digests/new?do=save&customer=Sınır", "emails", strings.Join(many, ",")).is(http.StatusUnprocessableEntity).has("at most 100 recipients")
	program.send(http.MethodPatch, "/api/v1/mentions", `{"mentions": ["0"], "remove_tags": ["`+strings.Join(many, `", "`)+`"]}`).has("at most 100 tags")
	s.refuses("at most 100 tags", "feed", "add", newSite(t).URL("/rss"), "--tag="+strings.Join(many, ","))
	s.refuses("at most 100 tags", "feed", "import", s.file("liste.txt", newSite(t).URL("/rss")), "--tag="+strings.Join(many, ","))
	s.refuses("could not approve", "digest", "add", "Sınır", "--email=a@example.com", "--approver=hesapsiz@example.com")
	program.get("/api/v1/report?customer=Sınır&from=1999-01-01").is(http.StatusOK)
	program.get("/api/v1/report?customer=Sınır&from=1900-01-01").has("years 1971 to 2100")
	var logo bytes.Buffer
	must(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 1, 1))))
	program.send(http.MethodPatch, "/api/v1/settings", `{"agency_logo": "`+base64.StdEncoding.EncodeToString(logo.Bytes())+`"}`).has(`"has_logo":true`)
	program.send(http.MethodPatch, "/api/v1/settings", `{"agency_logo": ""}`).has(`"has_logo":false`)
}

func aLongErasureIsReadToItsEnd(t *testing.T, s *stack) {
	var titles []string
	for i := range 501 {
		titles = append(titles, fmt.Sprint("Poyraz davası ", i))
	}
	p, pages := newSite(t), s.admin()
	feed, url := p.serve("/rss", titles...)
	s.feed("add", url)
	shown := regexp.MustCompile(`name="shown" value="(\d+)"`).
		FindStringSubmatch(pages.post("/erasures?do=preview", "by", "query", "what", "poyraz").has("page=2").body)[1]
	feed.Publish(p.story("Poyraz dindi"))
	s.feed("poll", url)
	last := pages.post("/erasures?do=preview&page=2", "by", "query", "what", "poyraz", "shown", shown)
	equal(t, "headlines on the last page", strings.Count(last.body, "Poyraz d"), 1)
	record := pages.post("/erasures?do=erase", "by", "query", "what", "poyraz", "shown", shown).is(http.StatusSeeOther).header.Get("Location")
	pages.get(record).has("501", "Who has been sent them")
	s.expect(1, "items WHERE title LIKE 'Poyraz%'")
}
