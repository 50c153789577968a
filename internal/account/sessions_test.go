package account_test

import (
	"net/http"
	"regexp"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
	"medya/internal/words"
)

func TestEditsReachOpenSessions(t *testing.T) {
	a := servicetest.Open(t)
	const email = "degisen@example.com"
	addCustomer(t, a, "Değişen")
	first, second := a.WithAccount(email, servicetest.As("analyst")), a.Visitor()
	second.SignIn(email, webtest.Password)
	first.Get("/feeds").Is(http.StatusOK)
	dbtest.Must(t, setUser(t, a, email, servicetest.As("client", "Değişen")))
	first.Get("/feeds").Is(http.StatusForbidden)

	first.Post("/account", "present", "yanlış", "password", "yepyeni bir parola").Is(http.StatusUnprocessableEntity)
	first.Post("/account", "present", webtest.Password, "password", "yepyeni bir parola").Is(http.StatusSeeOther)
	first.Get("/").Is(http.StatusOK)
	dbtest.Equal(t, "the other session has ended", second.Get("/").AsksToSignIn(), true)

	thief := a.Visitor()
	thief.Header.Set("Cookie", second.SignIn(email, "yepyeni bir parola").Header.Get("Set-Cookie"))
	thief.Get("/").Is(http.StatusOK)
	second.Post("/sign-out")
	dbtest.Equal(t, "signing out ends a copy of the cookie", thief.Get("/").AsksToSignIn(), true)
	_, err := a.Admin.Accounts.ResetUser(t.Context(), email, words.Turkish)
	dbtest.Must(t, err)
	dbtest.Equal(t, "a reset ends the session", first.Get("/").AsksToSignIn(), true)
}

func TestASecretIsShownToOneSession(t *testing.T) {
	a := servicetest.Open(t)
	admin, copied := a.WithAccount("cikan@example.com", servicetest.As("admin")), a.Visitor()
	copied.Header.Set("Cookie", admin.SignIn("cikan@example.com", webtest.Password).Header.Get("Set-Cookie"))
	send := func(v *webtest.Visitor) webtest.Answer {
		return v.Post("/tokens?do=add", "once", "aynı", "new_name", "bir kez", "role", "metrics")
	}
	secret := regexp.MustCompile(`medya_\w{20,}`).FindString(send(admin).Is(http.StatusOK).Body)
	send(admin).Has(secret)
	admin.Post("/sign-out")
	send(admin).Is(http.StatusSeeOther).Lacks(secret)
	send(copied).Is(http.StatusSeeOther).Lacks(secret)
	admin.SignIn("cikan@example.com", webtest.Password)
	send(admin).Is(http.StatusSeeOther).Lacks(secret)
	tokens, err := a.Admin.Accounts.Tokens(t.Context())
	dbtest.Must(t, err)
	dbtest.Equal(t, "tokens made", len(tokens), 1)
}
