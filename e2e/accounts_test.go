package e2e

import (
	"archive/zip"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"medya/internal/simulator/mailbox"
)

func linkIn(letter mailbox.Letter) string {
	return regexp.MustCompile(`http\S+/password/\w+`).FindString(letter.Text)
}

func TestAClientInABrowser(t *testing.T) {
	box := listenSMTP(t)
	s := up(t, "--smtp-url="+box.URL())
	s.run("watch", "add", "kestane", "kestane", "--customer", "Kestane Bank")
	s.run("watch", "add", "lodos", "lodos", "--customer", "Lodos")
	_, url := newSite(t).serve("/rss", "Kestane temettüsü", "Lodos seferleri")
	s.feed("add", url)
	s.await(2, "mentions")
	_, notes, err := s.try("user", "add", "basin@kestane.example", "--role", "client", "--customer", "kestane bank")
	must(t, err)
	contains(t, notes, "the first user", "mailed")

	b := openTab(t)
	b.MustNavigate(s.addresses.Web + "/?lang=tr").MustWaitLoad()
	equal(t, "the heading for a stranger", b.text("h1"), "Giriş yap")
	b.MustNavigate(linkIn(awaitLetter(t, box, "basin@kestane.example", 1))).MustWaitLoad()
	b.MustElement("[name=password]").MustInput(goodPassword)
	b.MustElement("[name=again]").MustInput(goodPassword)
	b.follow("button.primary")
	equal(t, "mentions", b.text("#total"), "1")

	b.follow(".who button")
	b.MustElement("[name=email]").MustInput("Basin@Kestane.example")
	b.MustElement("[name=password]").MustInput(goodPassword)
	b.follow("button.primary")
	contains(t, b.text(".stories"), "Kestane temettüsü")
	equal(t, "the sections", strings.Join(strings.Fields(b.text(".masthead nav")), " "), "Yansımalar Rapor")

	s.run("user", "remove", "basin@kestane.example")
	b.follow(".brand")
	equal(t, "the heading after removal", b.text("h1"), "Giriş yap")
}

func TestAccounts(t *testing.T) {
	box := listenSMTP(t)
	s := &stack{t: t, dir: t.TempDir(), env: []string{"MEDYA_WEB_PASSWORD=ortak parola"}}
	s.flags = []string{"--allow-private", "--server-gap=0", "--smtp-url=" + box.URL(), "--trusted-proxy=127.0.0.1"}
	t.Parallel()
	s.start()
	staying := s.withAccount("kalan@example.com", "--role=analyst", "--all-customers")
	program := s.withToken("kalan", "--role=analyst")
	s.together(map[string]func(*testing.T, *stack){
		"a link works once":                    aLinkWorksOnce,
		"edits reach open sessions":            editsReachOpenSessions,
		"guesses lock nobody else out":         guessesLockNobodyElseOut,
		"the shared password makes an admin":   theSharedPasswordMakesAnAdmin,
		"a paused customer is sent nothing":    aPausedCustomerIsSentNothing,
		"a removed customer's name is no heir": aRemovedCustomersNameIsNoHeir,
		"a forgotten password": func(t *testing.T, s *stack) {
			user, stranger := s.withAccount("unutan@example.com", "--role=admin"), s.visitor()
			unknown := stranger.post("/forgot", "email", "kimse@example.com").is(http.StatusOK)
			equal(t, "the answer for a user", withoutOnce(stranger.post("/forgot", "email", "unutan@example.com").body), withoutOnce(unknown.body))
			link := linkIn(awaitLetter(t, box, "unutan@example.com", 2))
			user.get("/").is(http.StatusOK)
			stranger.post(strings.TrimPrefix(link, s.addresses.Web), "password", "yepyeni bir parola").is(http.StatusSeeOther)
			equal(t, "the old session has ended", user.get("/").asksToSignIn(), true)
		},
	})

	s.signal(syscall.SIGKILL)
	s.start()
	staying.get("/").is(http.StatusOK)
	for _, secret := range []string{goodPassword, strings.TrimPrefix(program.header.Get("Authorization"), "Bearer "), filepath.Base(linkIn(box.Letters()[0]))} {
		equal(t, "a secret is on disk or in the log", s.onDisk(secret) || strings.Contains(s.output.String(), secret), false)
	}

	path := filepath.Join(t.TempDir(), "medya.zip")
	s.run("backup", path)
	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	inBackup, _ := fs.Glob(archive, "*sessions*")
	equal(t, "sessions in a backup", len(inBackup), 0)
	s.signal(syscall.SIGKILL)
	s.dir = t.TempDir()
	s.start()
	s.run("restore", path)
	equal(t, "a session outlives a restore", !staying.get("/").asksToSignIn(), false)
	staying.signIn("kalan@example.com", goodPassword).is(http.StatusSeeOther)
	program.get("/api/v1/me").is(http.StatusOK)
	contains(t, s.run("token", "list", "--json"), `"last_used"`)
	s.run("token", "remove", "kalan")
	program.get("/api/v1/me").is(http.StatusUnauthorized)
}

func aLinkWorksOnce(t *testing.T, s *stack) {
	link, v := s.invite("davetli@example.com", "--role=analyst", "--all-customers"), s.visitor()
	s.refuses("exists already", "user", "add", "Davetli@example.com", "--role=admin")
	s.refuses("needs a customer", "user", "add", "baska@example.com", "--role=client")
	v.signIn("davetli@example.com", "").is(http.StatusUnprocessableEntity)
	v.get(link).is(http.StatusOK)
	v.post(link, "password", "kısa").is(http.StatusUnprocessableEntity).has("10 to 200 characters")
	v.post(link, "password", goodPassword, "again", "başka").is(http.StatusUnprocessableEntity)
	v.post(link, "password", goodPassword).is(http.StatusSeeOther)
	s.visitor().post(link, "password", "çalınmış bağlantı").is(http.StatusNotFound)
	for next, want := range map[string]string{
		"/feeds?q=ege": "/feeds?q=ege", "//evil.example/x": "/x", `/\evil.example`: "/%5Cevil.example", "https://evil.example": "/",
	} {
		equal(t, "where "+next+" leads", v.post("/sign-in", "email", "davetli@example.com", "password", goodPassword, "next", next).header.Get("Location"), want)
	}
}

func editsReachOpenSessions(t *testing.T, s *stack) {
	const email = "degisen@example.com"
	s.run("customer", "add", "Değişen")
	first, second := s.withAccount(email, "--role=analyst", "--all-customers"), s.visitor()
	second.signIn(email, goodPassword)
	first.get("/feeds").is(http.StatusOK)
	s.run("user", "set", email, "--role=client", "--customer=Değişen")
	first.get("/feeds").is(http.StatusForbidden)

	first.post("/account", "present", "yanlış", "password", "yepyeni bir parola").is(http.StatusUnprocessableEntity)
	first.post("/account", "present", goodPassword, "password", "yepyeni bir parola").is(http.StatusSeeOther)
	first.get("/").is(http.StatusOK)
	equal(t, "the other session has ended", second.get("/").asksToSignIn(), true)

	thief := s.visitor()
	thief.header.Set("Cookie", second.signIn(email, "yepyeni bir parola").header.Get("Set-Cookie"))
	thief.get("/").is(http.StatusOK)
	second.post("/sign-out")
	equal(t, "signing out ends a copy of the cookie", thief.get("/").asksToSignIn(), true)
	s.run("user", "reset", email)
	equal(t, "a reset ends the session", first.get("/").asksToSignIn(), true)
}

func guessesLockNobodyElseOut(t *testing.T, s *stack) {
	const email = "hedef@example.com"
	known, stranger, elsewhere := s.withAccount(email, "--role=admin"), s.visitor(), s.visitor()
	known.header.Set("X-Forwarded-For", "192.0.2.1")
	elsewhere.header.Set("X-Forwarded-For", "192.0.2.2")
	for _, guessed := range []string{email, "yok@example.com"} {
		refused := 0
		for i := range 16 { // only the last address is the proxy's word
			stranger.header.Set("X-Forwarded-For", fmt.Sprintf("198.51.100.%d, 192.0.2.1", i))
			if stranger.signIn(guessed, fmt.Sprint("tahmin ", i)).status == http.StatusTooManyRequests {
				refused++
			}
		}
		equal(t, "guesses at "+guessed+" are limited", refused >= 3 && refused <= 6, true)
	}
	known.signIn(email, goodPassword).is(http.StatusSeeOther)
	elsewhere.header.Set("X-Forwarded-Proto", "https")
	contains(t, elsewhere.signIn(email, goodPassword).is(http.StatusSeeOther).header.Get("Set-Cookie"), "HttpOnly", "Secure", "SameSite=Lax")
}

func theSharedPasswordMakesAnAdmin(t *testing.T, s *stack) {
	v := s.visitor()
	v.get("/sign-in").has(`href="/admin"`)
	v.get("/admin").is(http.StatusUnauthorized)
	v.header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("any:ortak parola")))
	v.get("/feeds").is(http.StatusOK)
	v.get("/metrics").is(http.StatusOK)
}

func aPausedCustomerIsSentNothing(t *testing.T, s *stack) {
	p, paused, active := newSite(t), newReceiver(t), newReceiver(t)
	for customer, hook := range map[string]*receiver{"Duran": paused, "Süren": active} {
		s.run("watch", "add", "vapur", "vapur", "--customer", customer)
		s.run("alert", "add", "vapur", "--customer", customer, "--webhook", hook.url)
	}
	s.run("digest", "add", "Duran", "--email", "ozet@duran.example")
	client, program := s.withAccount("duran@example.com", "--role=client", "--customer=Duran"), s.withToken("duran", "--role=client", "--customer=Duran")
	s.run("customer", "pause", "duran")
	equal(t, "the session has ended", client.get("/").asksToSignIn(), true)
	client.signIn("duran@example.com", goodPassword).is(http.StatusForbidden).has("paused")
	program.get("/api/v1/mentions").is(http.StatusForbidden)
	s.refuses("paused", "digest", "send", "Duran")
	feed, url := p.serve("/rss", "Vapur seferleri durdu")
	s.feed("add", url)
	active.await(t, 1)

	s.run("customer", "resume", "duran")
	feed.Publish(p.story("Vapur seferleri başladı"))
	s.feed("poll", url)
	active.await(t, 2)
	equal(t, "what the paused customer was sent", summarise(paused.await(t, 1)), "mention Vapur seferleri başladı")
	client.get("/").has(`id="total">2<`)
}

func aRemovedCustomersNameIsNoHeir(t *testing.T, s *stack) {
	s.run("watch", "add", "eski", "eski", "--customer", "Giden")
	client, analyst := s.withToken("giden", "--role=client", "--customer=Giden"), s.withToken("gidenin analisti", "--role=analyst", "--customer=Giden")
	s.run("customer", "remove", "Giden", "--yes")
	s.run("watch", "add", "yeni", "yeni", "--customer", "Giden")
	client.get("/api/v1/watches").is(http.StatusForbidden)
	analyst.get("/api/v1/watches").has(`"watches":[]`)
}
