package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"medya/internal/web/webtest"
)

const goodPassword = webtest.Password

func (s *stack) visitor() *webtest.Visitor { return webtest.New(s.t, &s.addresses.Web) }

// withToken is a visitor with a new token.
func (s *stack) withToken(name string, flags ...string) *webtest.Visitor {
	v := s.visitor()
	v.Header.Set("Authorization", "Bearer "+lines[struct{ Token string }](s, append([]string{"token", "add", name}, flags...)...)[0].Token)
	return v
}

// invite adds a user, and returns the path of the link.
func (s *stack) invite(email string, flags ...string) string {
	link := lines[struct{ Link string }](s, append([]string{"user", "add", email}, flags...)...)[0].Link
	return link[strings.Index(link, "/password/"):]
}

// withAccount is a visitor who has taken up an invitation.
func (s *stack) withAccount(email string, flags ...string) *webtest.Visitor {
	v := s.visitor()
	v.Post(s.invite(email, flags...), "password", goodPassword).Is(http.StatusSeeOther)
	return v
}

var admitted atomic.Int32

// admin is a visitor with an account of its own that may do everything.
func (s *stack) admin() *webtest.Visitor {
	return s.withAccount(fmt.Sprint("yonetici", admitted.Add(1), "@example.com"), "--role=admin")
}

// adminsTab is a browser in which an admin is signed in.
func (s *stack) adminsTab() tab {
	b := openTab(s.t)
	b.open(s.addresses.Web + s.invite("sef@example.com", "--role=admin") + "?lang=en")
	b.submit("main form", "password", goodPassword, "again", goodPassword)
	return b
}
