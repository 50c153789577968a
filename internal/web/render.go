package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"medya/internal/caller"
	reports "medya/internal/deliver/report"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/words"
)

//go:embed templates
var templateFiles embed.FS

//go:embed site.css
var siteStyle string

//go:embed round.css
var roundStyle string

// styleSheet goes inside every page, so that the public listener has no files to serve. Browsers hash it
// without the carriage returns that a checkout may have added.
var styleSheet = strings.ReplaceAll(siteStyle+roundStyle, "\r", "")

// templates are parsed when they are first needed, which spares every command that time.
var templates = sync.OnceValue(func() map[words.Language]*template.Template {
	return map[words.Language]*template.Template{words.English: parseTemplates(words.English), words.Turkish: parseTemplates(words.Turkish)}
})

func parseTemplates(l words.Language) *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"t": l.Say, "number": l.Number, "duration": l.Duration, "exactly": l.ExactDuration,
		"message":     func(m words.Message) string { return m.In(l) },
		"standing":    func(s source.Standing) string { return l.Say(standingNames[s]) },
		"relative":    func(t time.Time) string { return l.Relative(t, time.Now()) },
		"seconds":     func(n uint32) time.Duration { return time.Duration(n) * time.Second },
		"style":       func() template.CSS { return template.CSS(styleSheet) }, //nolint:gosec // our own file
		"reportStyle": func() template.CSS { return reports.Style },
		"highlight":   watch.Highlight, "webLink": address.WebLink, "id": formatID, "join": strings.Join, "random": rand.Text,
	}).ParseFS(templateFiles, "templates/*.html"))
}

// visit is one request for a page. Templates reach it as the page's frame.
type visit struct {
	site *site
	w    http.ResponseWriter
	r    *http.Request
	zone *time.Location
	// retention is how long mentions are kept.
	retention time.Duration
	Language  words.Language
	IsDemo    bool
	// Actor is zero on pages that anyone may open. service acts for it, and so do analyst if it IsStaff and admin if it IsAdmin.
	Actor            caller.Actor
	IsStaff, IsAdmin bool
	service          *service.Service
	analyst          service.Analyst
	admin            service.Admin
	// Problem is why the form with the verb refused was not accepted, and typed is what it held.
	Problem, refused string
	typed            url.Values
	// shown is the address of the page, where that is not the request's.
	shown string
	// Title and Section are set by render. So is Agency, where a client or a stranger may be looking.
	Title, Section string
	// Guide is the part of the staff's guide that is about this page.
	Guide  string
	Agency settings.Letterhead
}

func (v *visit) say(text words.Text, args ...any) string { return v.Language.Say(text, args...) }

func (v *visit) word(m words.Message) string { return m.In(v.Language) }

func (v *visit) ctx() context.Context { return v.r.Context() }

func (v *visit) refuse(text words.Text, args ...any) error {
	return refusal{http.StatusBadRequest, v.say(text, args...)}
}

func notFound(*visit) error { return model.ErrNotFound }

// handle turns a page's error into a page.
func (s *site) handle(page handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, stop := s.whileClickHouseAnswers(r.Context())
		defer stop()
		if r.Method == http.MethodGet {
			ctx = service.OnlyReading(ctx)
		}
		v := &visit{
			site: s, w: w, r: r.WithContext(ctx), zone: s.zone(), retention: s.settings().Matched,
			Language: chooseLanguage(w, r, !s.public, s.isSecure(r)), IsDemo: len(s.DemoAccounts) > 0,
		}
		err := page(v)
		if err == nil || errors.Is(r.Context().Err(), context.Canceled) || turnAway(w, err) {
			return
		}
		v.Section = ""
		title, problem := words.Text("That did not work"), refusal{http.StatusInternalServerError, v.say("The worker’s log has the cause. Try again in a moment.")}
		if errors.Is(err, model.ErrNotFound) {
			title, problem = "Not found", refusal{http.StatusNotFound, v.say("There is nothing at this address. It may have been removed.")}
		} else if errors.Is(err, caller.ErrForbidden) {
			title, problem = "Not allowed", refusal{http.StatusForbidden, v.say("Your account may not do that.")}
		} else if tooFast, found := errors.AsType[*caller.TooFastError](err); found {
			w.Header().Set("Retry-After", strconv.Itoa(tooFast.Seconds()))
			problem = refusal{http.StatusTooManyRequests, v.say("There have been too many tries. Try again in %d seconds.", tooFast.Seconds())}
		} else if ctx.Err() != nil || errors.Is(err, os.ErrDeadlineExceeded) {
			problem = refusal{http.StatusServiceUnavailable, v.say("The database does not answer. Try again in a moment.")}
		} else if caller.IsOverLimit(err) {
			problem = refusal{http.StatusServiceUnavailable, v.say("That needs more memory or time than a page may take. Choose a shorter period, or one customer.")}
		} else if errors.As(err, new(*caller.InvalidError)) {
			problem.status = http.StatusBadRequest
			problem.message, _ = v.explain(err)
		} else if !errors.As(err, &problem) {
			// The pattern and not the address, which may hold a query or a token.
			s.Log.Error("a page failed", "page", r.Pattern, "error", err)
		}
		data := struct {
			*visit
			Message string
		}{v, problem.message}
		if err := v.render(problem.status, "error", v.say(title), data); err != nil {
			http.Error(w, problem.message, problem.status)
		}
	})
}

// whileClickHouseAnswers ends a slow page's context if that is because ClickHouse has stopped answering.
func (s *site) whileClickHouseAnswers(ctx context.Context) (context.Context, func()) {
	ctx, stop := context.WithCancel(ctx)
	go func() {
		defer stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(2 * time.Second):
			}
			if s.Service.System.PingDatabase(ctx) != nil {
				return
			}
		}
	}()
	return ctx, stop
}

// render writes nothing unless the whole page could be made.
func (v *visit) render(status int, name, title string, data any) error {
	v.Title, v.Section, v.Guide = title, cmp.Or(v.Section, name), guideLink(v.r.URL.Path)
	if !v.IsStaff && name != "owners" { // which is the crawler's own page
		v.Agency = v.site.letterhead(v.ctx(), status < http.StatusInternalServerError)
		allowStyle(v.w.Header(), string(v.AgencyStyle()))
	}
	var page bytes.Buffer
	if err := templates()[v.Language].ExecuteTemplate(&page, name+".html", data); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = page.WriteTo(v.w) // it fails only if the visitor has left
	return nil
}

// letterhead falls back on the last that was read, so that a page can still say that the database is down.
func (s *site) letterhead(ctx context.Context, mayRead bool) settings.Letterhead {
	if mayRead && s.Service != nil {
		if agency, err := s.Service.Settings.Agency(ctx); err == nil {
			s.agency.Store(&agency)
		}
	}
	return *cmp.Or(s.agency.Load(), &settings.Letterhead{})
}

// AgencyStyle gives the light pages the agency's colour, if text in that can be read.
func (v *visit) AgencyStyle() template.CSS {
	if v.Agency.Colour == "" || !v.Agency.IsDark() {
		return ""
	}
	style := fmt.Sprintf("@media (prefers-color-scheme: light) { :root { --accent: %[1]s; --tint: %[1]s1a; } }", v.Agency.Colour)
	return template.CSS(style) //nolint:gosec // the colour was checked when it was stored
}

// Clock gives a moment in the workers' zone.
func (v *visit) Clock(t time.Time) string {
	return v.Language.Date(t.In(v.zone), "2 Jan 2006 15:04:05")
}

// Moment is shorter, and has the year only if that is not this one.
func (v *visit) Moment(t time.Time) string {
	t = t.In(v.zone)
	if t.Year() != time.Now().In(v.zone).Year() {
		return v.Language.Date(t, "2 Jan 2006 15:04")
	}
	return v.Language.Date(t, "2 Jan 15:04")
}

// Zone names the zone in which times are shown.
func (v *visit) Zone() string { return v.zone.String() }

// In is this page's address in another language.
func (v *visit) In(l words.Language) string {
	shown, _ := url.Parse(v.shown) // link has made it
	switch {
	case v.Section == "error":
		return link("/", nil, "lang", string(l))
	case v.shown != "":
		return link(shown.Path, shown.Query(), "lang", string(l))
	}
	return link(v.r.URL.Path, v.r.URL.Query(), "lang", string(l))
}

// link makes an address from a query and pairs of names and values that change it. Empty values are left out.
func link(path string, query url.Values, changes ...string) string {
	changed := url.Values{}
	set := func(name, value string) {
		changed.Set(name, value)
		if value == "" {
			changed.Del(name)
		}
	}
	for name := range query {
		set(name, query.Get(name))
	}
	for i := 0; i+1 < len(changes); i += 2 {
		set(changes[i], changes[i+1])
	}
	return (&url.URL{Path: path, RawQuery: changed.Encode()}).String()
}

func formatID(id uint64) string { return fmt.Sprintf("%016x", id) }

func parseID(text string) (uint64, error) {
	id, err := strconv.ParseUint(text, 16, 64)
	if err != nil || id == 0 {
		return 0, model.ErrNotFound
	}
	return id, nil
}

// pager leads to the pages beside this one.
type pager struct {
	Number         int
	Previous, Next string
}

const maxPage = 10_000

func pageNumber(query url.Values) int {
	n, _ := strconv.Atoi(query.Get("page"))
	return min(max(n, 1), maxPage)
}

func newPager(path string, query url.Values, number int, more bool) pager {
	p := pager{Number: number}
	if number > 1 {
		p.Previous = link(path, query, "page", strconv.Itoa(number-1))
	}
	if more && number < maxPage {
		p.Next = link(path, query, "page", strconv.Itoa(number+1))
	}
	return p
}
