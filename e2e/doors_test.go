package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func (s *stack) setupPath() string {
	return strings.TrimPrefix(lines[struct {
		Link string `json:"setup_link"`
	}](s, "status")[0].Link, s.addresses.Web)
}

func TestNobodyGetsInByAccident(t *testing.T) {
	inParallel(t)
	s := &stack{t: t, dir: t.TempDir()}
	s.start()
	first, stranger, link := s.visitor(), s.visitor(), s.setupPath()
	contains(t, s.output.String(), s.addresses.Web+link)
	equal(t, "a stranger is asked to sign in", stranger.Get("/users").AsksToSignIn(), true)
	stranger.Get("/metrics").Is(http.StatusOK)
	stranger.Post("/setup/tahmin", "email", "davetsiz@example.com", "password", goodPassword).Is(http.StatusNotFound)
	first.Post(link, "email", "sef", "password", goodPassword).Is(http.StatusUnprocessableEntity).Has("not an e-mail address")
	first.Post(link, "email", "sef@example.com", "password", goodPassword).Is(http.StatusSeeOther)
	first.Get("/users").Is(http.StatusOK)
	stranger.Post(link, "email", "davetsiz@example.com", "password", goodPassword).Is(http.StatusNotFound)

	backup := filepath.Join(t.TempDir(), "medya.zip")
	s.run("backup", backup)
	for _, u := range lines[struct{ Email string }](s, "user", "list") {
		s.run("user", "remove", u.Email)
	}
	equal(t, "the link after the last user", s.setupPath(), "")
	equal(t, "a stranger is asked to sign in", stranger.Get("/users").AsksToSignIn(), true)
	stranger.Get(link).Is(http.StatusNotFound)
	stranger.Get("/metrics").Is(http.StatusUnauthorized)

	// Someone who is invited before the restore is still one user, with the password of the backup.
	s.signal(syscall.SIGKILL)
	s.dir = installedFolder(t)
	s.start()
	s.invite("SEF@example.com", "--role=admin")
	s.run("restore", backup)
	equal(t, "users of that address", strings.Count(strings.ToLower(s.run("user", "list")), "sef@example.com"), 1)
	first.SignIn("sef@example.com", goodPassword).Is(http.StatusSeeOther)
	s.run("user", "remove", "sef@example.com")
	equal(t, "the session has ended", first.Get("/").AsksToSignIn(), true)
}
