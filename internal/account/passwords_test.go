package account_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/web/webtest"
)

func TestALinkWorksOnce(t *testing.T) {
	a := servicetest.Open(t)
	link, v := a.Invite("davetli@example.com", servicetest.As("analyst")), a.Visitor()
	dbtest.Refused(t, addUser(t, a, "Davetli@example.com", servicetest.As("admin")), "exists already")
	dbtest.Refused(t, addUser(t, a, "baska@example.com", servicetest.As("client")), "needs a customer")
	v.SignIn("davetli@example.com", "").Is(http.StatusUnprocessableEntity)
	v.Get(link).Is(http.StatusOK)
	v.Post(link, "password", "kısa").Is(http.StatusUnprocessableEntity).Has("10 to 200 characters")
	v.Post(link, "password", webtest.Password, "again", "başka").Is(http.StatusUnprocessableEntity)
	v.Post(link, "password", webtest.Password).Is(http.StatusSeeOther)
	a.Visitor().Post(link, "password", "çalınmış bağlantı").Is(http.StatusNotFound)
	for next, want := range map[string]string{
		"/feeds?q=ege": "/feeds?q=ege", "//evil.example/x": "/x", `/\evil.example`: "/%5Cevil.example", "https://evil.example": "/",
	} {
		dbtest.Equal(t, "where "+next+" leads",
			v.Post("/sign-in", "email", "davetli@example.com", "password", webtest.Password, "next", next).Header.Get("Location"), want)
	}
}

func TestGuessesLockNobodyElseOut(t *testing.T) {
	a := servicetest.Open(t)
	const email = "hedef@example.com"
	known, stranger, elsewhere := a.WithAccount(email, servicetest.As("admin")), a.Visitor(), a.Visitor()
	known.Header.Set("X-Forwarded-For", "192.0.2.1")
	elsewhere.Header.Set("X-Forwarded-For", "192.0.2.2")
	for _, guessed := range []string{email, "yok@example.com"} {
		refused := 0
		for i := range 16 { // only the last address is the proxy's word
			stranger.Header.Set("X-Forwarded-For", fmt.Sprintf("198.51.100.%d, 192.0.2.1", i))
			if stranger.SignIn(guessed, fmt.Sprint("tahmin ", i)).Status == http.StatusTooManyRequests {
				refused++
			}
		}
		dbtest.Equal(t, "guesses at "+guessed+" are limited", refused >= 3 && refused <= 6, true)
	}
	known.SignIn(email, webtest.Password).Is(http.StatusSeeOther)
	elsewhere.Header.Set("X-Forwarded-Proto", "https")
	dbtest.Contains(t, elsewhere.SignIn(email, webtest.Password).Is(http.StatusSeeOther).Header.Get("Set-Cookie"), "HttpOnly", "Secure", "SameSite=Lax")
}

func TestTheSharedPasswordMakesAnAdmin(t *testing.T) {
	a := servicetest.Open(t)
	a.Invite("biri@example.com", servicetest.As("admin"))
	v := a.Visitor()
	v.Get("/sign-in").Has(`href="/admin"`)
	v.Get("/admin").Is(http.StatusUnauthorized)
	v.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("any:"+servicetest.SharedPassword)))
	v.Get("/feeds").Is(http.StatusOK)
	v.Get("/metrics").Is(http.StatusOK)
}
