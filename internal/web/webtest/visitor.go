// Package webtest visits the pages and the API, for tests.
package webtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"medya/internal/db/dbtest"
)

// Password is one that is long enough.
const Password = "doğru at pil zımba"

// patience only matters when a test is failing.
const patience = 150 * time.Second

// Visitor is a browser without a screen, or with a token a program. It follows no redirect.
type Visitor struct {
	t      testing.TB
	Client *http.Client
	// Site may change, as when `up` restarts on another port. Cookies do not go by ports.
	Site   *string
	Header http.Header
	// Host is sent in place of the site's, if it is set.
	Host string
}

// New makes a visitor of a site, who has no cookies yet.
func New(t testing.TB, site *string) *Visitor {
	jar, err := cookiejar.New(nil)
	dbtest.Must(t, err)
	client := &http.Client{Jar: jar, Timeout: patience, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Visitor{t: t, Client: client, Site: site, Header: http.Header{}}
}

// Answer is a response, with ways to check it.
type Answer struct {
	t      testing.TB
	Asked  string
	Status int
	Header http.Header
	Body   string
}

// Upload is the body of a form with one file.
func Upload(content string) string {
	return "--edge\r\nContent-Disposition: form-data; name=file; filename=list\r\n\r\n" + content + "\r\n--edge--\r\n"
}

// Try sends JSON, a file or a form, as the body's first character and the path show.
func (v *Visitor) Try(method, path, body string) (Answer, error) {
	request, err := http.NewRequestWithContext(v.t.Context(), method, *v.Site+strings.ReplaceAll(path, " ", "%20"), strings.NewReader(body))
	dbtest.Must(v.t, err)
	request.Header, request.Host = v.Header.Clone(), v.Host
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	} else if strings.HasPrefix(body, "--edge") {
		request.Header.Set("Content-Type", "multipart/form-data; boundary=edge")
	} else if !strings.HasPrefix(path, "/api/") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := v.Client.Do(request)
	if err != nil {
		return Answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return Answer{v.t, method + " " + path, response.StatusCode, response.Header, string(text)}, err
}

// Send is Try for a request that must be answered.
func (v *Visitor) Send(method, path, body string) Answer {
	v.t.Helper()
	a, err := v.Try(method, path, body)
	dbtest.Must(v.t, err)
	return a
}

// Get asks for a page.
func (v *Visitor) Get(path string) Answer { v.t.Helper(); return v.Send(http.MethodGet, path, "") }

// Post sends a form, given as names and values in turn.
func (v *Visitor) Post(path string, fields ...string) Answer {
	v.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	return v.Send(http.MethodPost, path, form.Encode())
}

// Finish follows a form's answer, and waits for the work that its page shows.
func (v *Visitor) Finish(sent Answer) Answer {
	v.t.Helper()
	for address := sent.Is(http.StatusSeeOther).Header.Get("Location"); ; {
		if page := v.Get(address); page.Header.Get("Refresh") == "" {
			return page
		}
	}
}

// SignIn sends the sign-in form.
func (v *Visitor) SignIn(email, password string) Answer {
	v.t.Helper()
	return v.Post("/sign-in", "email", email, "password", password)
}

// Is checks the status.
func (a Answer) Is(status int) Answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("%s: got %d, want %d:\n%s", a.Asked, a.Status, status, a.Body[max(len(a.Body)-1500, 0):])
	}
	return a
}

// Has checks that the body has each part.
func (a Answer) Has(parts ...string) Answer {
	a.t.Helper()
	dbtest.Contains(a.t, a.Body, parts...)
	return a
}

// Lacks checks that the body has none of the parts.
func (a Answer) Lacks(parts ...string) Answer {
	a.t.Helper()
	for _, part := range parts {
		if at := strings.Index(a.Body, part); at >= 0 {
			a.t.Errorf("%s shows %q: %s", a.Asked, part, a.Body[max(at-200, 0):min(at+200, len(a.Body))])
		}
	}
	return a
}

// AsksToSignIn reports whether the answer leads to the sign-in page.
func (a Answer) AsksToSignIn() bool {
	return a.Status == http.StatusSeeOther && strings.HasPrefix(a.Header.Get("Location"), "/sign-in")
}

// Decoded reads the body as JSON.
func Decoded[T any](a Answer) (value T) {
	a.t.Helper()
	dbtest.Must(a.t, json.Unmarshal([]byte(a.Body), &value))
	return value
}

var onceValue = regexp.MustCompile(`(once=|"once" value="|"at" value="|data-at=")\w+`)

// WithoutOnce takes out of a page the random text and the time that its forms have.
func WithoutOnce(page string) string { return onceValue.ReplaceAllString(page, "$1") }
