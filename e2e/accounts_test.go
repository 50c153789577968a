package e2e

import (
	"archive/zip"
	"encoding/base64"
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"medya/internal/simulator/mailbox"
	"medya/internal/web/webtest"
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
	b.shows("Medya özeti", "1 yayında 1 haber")

	b.follow(".who button")
	b.MustElement("[name=email]").MustInput("Basin@Kestane.example")
	b.MustElement("[name=password]").MustInput(goodPassword)
	b.follow("button.primary")
	contains(t, b.text(".stories"), "Kestane temettüsü")
	equal(t, "the sections", strings.Join(strings.Fields(b.text(".masthead nav")), " "), "Özet Yansımalar Rapor Dosyalar Arşiv")

	s.run("user", "remove", "basin@kestane.example")
	b.follow(".brand")
	equal(t, "the heading after removal", b.text("h1"), "Giriş yap")
}

func TestAccountsOutliveAKillAndLeaveNoSecret(t *testing.T) {
	inParallel(t)
	box := listenSMTP(t)
	s := &stack{t: t, dir: installedFolder(t), env: []string{"MEDYA_WEB_PASSWORD=ortak parola"}}
	s.flags = []string{"--allow-private", "--server-gap=0", "--smtp-url=" + box.URL()}
	s.start()
	staying := s.withAccount("kalan@example.com", "--role=analyst", "--all-customers")
	program := s.withToken("kalan", "--role=analyst")
	shared := s.visitor()
	shared.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("any:ortak parola")))
	shared.Get("/feeds").Is(http.StatusOK)

	user, stranger := s.withAccount("unutan@example.com", "--role=admin"), s.visitor()
	unknown := stranger.Post("/forgot", "email", "kimse@example.com").Is(http.StatusOK)
	equal(t, "the answer for a user", webtest.WithoutOnce(stranger.Post("/forgot", "email", "unutan@example.com").Body), webtest.WithoutOnce(unknown.Body))
	link := linkIn(awaitLetter(t, box, "unutan@example.com", 2))
	user.Get("/").Is(http.StatusOK)
	stranger.Post(strings.TrimPrefix(link, s.addresses.Web), "password", "yepyeni bir parola").Is(http.StatusSeeOther)
	equal(t, "the old session has ended", user.Get("/").AsksToSignIn(), true)

	s.signal(syscall.SIGKILL)
	s.start()
	staying.Get("/").Is(http.StatusOK)
	for _, secret := range []string{goodPassword, strings.TrimPrefix(program.Header.Get("Authorization"), "Bearer "), filepath.Base(linkIn(box.Letters()[0]))} {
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
	s.dir = installedFolder(t)
	s.start()
	s.run("restore", path)
	equal(t, "a session outlives a restore", !staying.Get("/").AsksToSignIn(), false)
	staying.SignIn("kalan@example.com", goodPassword).Is(http.StatusSeeOther)
	program.Get("/api/v1/me").Is(http.StatusOK)
	contains(t, s.run("token", "list", "--json"), `"last_used"`)
	s.run("token", "remove", "kalan")
	program.Get("/api/v1/me").Is(http.StatusUnauthorized)
}
