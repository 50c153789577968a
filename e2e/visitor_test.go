package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

const goodPassword = "doğru at pil zımba"

// visitor is a browser without a screen, or with a token a program. It follows no redirect.
type visitor struct {
	t      *testing.T
	client *http.Client
	// site may change, as when `up` restarts on another port. Cookies do not go by ports.
	site   *string
	header http.Header
	// host is sent in place of the site's, if it is set.
	host string
}

func (s *stack) visitor() *visitor {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	client := &http.Client{Jar: jar, Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &visitor{t: s.t, client: client, site: &s.addresses.Web, header: http.Header{}}
}

// withToken is a visitor with a new token.
func (s *stack) withToken(name string, flags ...string) *visitor {
	v := s.visitor()
	v.header.Set("Authorization", "Bearer "+lines[struct{ Token string }](s, append([]string{"token", "add", name}, flags...)...)[0].Token)
	return v
}

// invite adds a user, and returns the path of the link.
func (s *stack) invite(email string, flags ...string) string {
	link := lines[struct{ Link string }](s, append([]string{"user", "add", email}, flags...)...)[0].Link
	return link[strings.Index(link, "/password/"):]
}

// withAccount is a visitor who has taken up an invitation.
func (s *stack) withAccount(email string, flags ...string) *visitor {
	v := s.visitor()
	v.post(s.invite(email, flags...), "password", goodPassword).is(http.StatusSeeOther)
	return v
}

var admitted atomic.Int32

// admin is a visitor with an account of its own that may do everything.
func (s *stack) admin() *visitor {
	return s.withAccount(fmt.Sprint("yonetici", admitted.Add(1), "@example.com"), "--role=admin")
}

// adminsTab is a browser in which an admin is signed in.
func (s *stack) adminsTab() tab {
	b := openTab(s.t)
	b.open(s.addresses.Web + s.invite("sef@example.com", "--role=admin") + "?lang=en")
	b.submit("main form", "password", goodPassword, "again", goodPassword)
	return b
}

type answer struct {
	t      *testing.T
	asked  string
	status int
	header http.Header
	body   string
}

// upload is the body of a form with one file.
func upload(content string) string {
	return "--edge\r\nContent-Disposition: form-data; name=file; filename=list\r\n\r\n" + content + "\r\n--edge--\r\n"
}

// try sends JSON, a file or a form, as the body's first character and the path show.
func (v *visitor) try(method, path, body string) (answer, error) {
	request, err := http.NewRequestWithContext(v.t.Context(), method, *v.site+strings.ReplaceAll(path, " ", "%20"), strings.NewReader(body))
	must(v.t, err)
	request.Header, request.Host = v.header.Clone(), v.host
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	} else if strings.HasPrefix(body, "--edge") {
		request.Header.Set("Content-Type", "multipart/form-data; boundary=edge")
	} else if !strings.HasPrefix(path, "/api/") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := v.client.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return answer{v.t, method + " " + path, response.StatusCode, response.Header, string(text)}, err
}

func (v *visitor) send(method, path, body string) answer {
	v.t.Helper()
	a, err := v.try(method, path, body)
	must(v.t, err)
	return a
}

func (v *visitor) get(path string) answer { v.t.Helper(); return v.send(http.MethodGet, path, "") }

// post sends a form, given as names and values in turn.
func (v *visitor) post(path string, fields ...string) answer {
	v.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.send(http.MethodPost, path, form.Encode())
}

func (v *visitor) signIn(email, password string) answer {
	v.t.Helper()
	return v.post("/sign-in", "email", email, "password", password)
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: got %d, want %d:\n%s", a.asked, a.status, status, a.body[max(len(a.body)-1500, 0):])
	}
	return a
}

func (a answer) has(parts ...string) answer {
	a.t.Helper()
	contains(a.t, a.body, parts...)
	return a
}

func (a answer) lacks(parts ...string) answer {
	a.t.Helper()
	for _, part := range parts {
		if at := strings.Index(a.body, part); at >= 0 {
			a.t.Errorf("%s shows %q: %s", a.asked, part, a.body[max(at-200, 0):min(at+200, len(a.body))])
		}
	}
	return a
}

func (a answer) asksToSignIn() bool {
	return a.status == http.StatusSeeOther && strings.HasPrefix(a.header.Get("Location"), "/sign-in")
}

func decoded[T any](a answer) (value T) {
	a.t.Helper()
	must(a.t, json.Unmarshal([]byte(a.body), &value))
	return value
}
