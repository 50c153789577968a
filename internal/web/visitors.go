package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/model/address"
)

// The ways in which a stranger is turned away.
var (
	errSignIn         = errors.New("sign in first")
	errSharedPassword = errors.New("the password is needed, and any user name will do")
	errNotLocal       = errors.New("without a user or MEDYA_WEB_PASSWORD, the metrics are served only as localhost or a loopback address")
)

// identify finds out who sent a request: a user, someone with the shared password, or a visitor of the demo.
func (s *site) identify(r *http.Request) (caller.Actor, error) {
	actor, err := s.signedIn(r)
	if !errors.Is(err, account.ErrUnknownActor) && !errors.Is(err, account.ErrPaused) {
		return actor, err
	}
	if _, _, given := r.BasicAuth(); given && s.Password != "" {
		return s.checkSharedPassword(r)
	}
	signInIsOn, err := s.Service.Gate.SignInIsOn(r.Context())
	switch {
	case err != nil:
		return caller.Actor{}, err
	case s.Password != "" && !signInIsOn:
		return caller.Actor{}, errSharedPassword
	case s.isOpenDemo(r) && cookieValue(r, sessionCookie) == "": // a user whose session has ended must not go on as an admin
		return caller.WebActor, nil
	}
	return caller.Actor{}, errSignIn
}

func (s *site) isOpenDemo(r *http.Request) bool { return len(s.DemoAccounts) > 0 && s.isLocal(r) }

// isLocal reports whether a request comes from this machine, as far as that can be told, to pages without a password.
// It checks Host, or any site could point a name of its own at 127.0.0.1 and read through its visitor's browser.
func (s *site) isLocal(r *http.Request) bool {
	pages, _ := url.Parse(s.WebURL) // the settings have been checked
	hasProxy := len(s.TrustedProxies) > 0 || s.WebURL != "" && !address.IsLoopback(pages.Hostname())
	isForwarded := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP"},
		func(name string) bool { return r.Header.Get(name) != "" })
	return s.Password == "" && !s.Exposed && !hasProxy && !isForwarded && address.IsLoopback((&url.URL{Host: r.Host}).Hostname())
}

// viewerOf differs for any two browsers, and changes when one's session ends or its role changes.
func (s *site) viewerOf(r *http.Request) viewer {
	actor, _ := s.identify(r) // a stranger has neither a name nor a role
	return viewer{actor.Name, actor.Role, cookieValue(r, sessionCookie)}
}

func (s *site) checkSharedPassword(r *http.Request) (caller.Actor, error) {
	_, password, given := r.BasicAuth()
	if !given {
		return caller.Actor{}, errSharedPassword
	}
	actor, err := s.Service.Gate.CheckSharedPassword(r.Context(), s.Password, account.Attempt{Password: password, From: visitorAddress(r, s.TrustedProxies)})
	if errors.Is(err, account.ErrWrongPassword) {
		err = errSharedPassword
	}
	return actor, err
}

// turnAway answers a stranger in plain text, and reports whether the error was of that kind.
func turnAway(w http.ResponseWriter, err error) bool {
	switch {
	case errors.Is(err, errSharedPassword):
		w.Header().Set("WWW-Authenticate", `Basic realm="Medya", charset="UTF-8"`)
		http.Error(w, "The password is needed. Any user name will do.", http.StatusUnauthorized)
	case errors.Is(err, errNotLocal):
		http.Error(w, "Without a user or MEDYA_WEB_PASSWORD, the metrics are served only as localhost or a loopback address, and through no proxy.",
			http.StatusMisdirectedRequest)
	default:
		return false
	}
	return true
}

// forReaders serves a page to every role, with a service that acts for the visitor.
func (s *site) forReaders(page handler) http.Handler {
	return s.handle(func(v *visit) error {
		actor, err := s.identify(v.r)
		if errors.Is(err, errSignIn) {
			return toSignIn(v)
		} else if err != nil {
			return err
		}
		v.Actor = actor
		v.service, err = s.Service.WithActor(actor).Reader()
		if err != nil {
			return err
		}
		v.analyst, err = v.service.Analyst()
		v.IsStaff = err == nil
		v.admin, err = v.service.Admin()
		v.IsAdmin = err == nil
		done, err := v.service.Admit(v.ctx())
		if err != nil {
			return err
		}
		defer done()
		if v.r.Method == http.MethodPost { // on Back, Chrome shows even a no-store page as it was before the edit, unless a cookie has changed
			http.SetCookie(v.w, yearlyCookie("edited", rand.Text(), s.isSecure(v.r)))
		}
		return page(v)
	})
}

// forAnalysts serves a page to analysts and admins.
func (s *site) forAnalysts(page handler) http.Handler {
	return s.forReaders(func(v *visit) error {
		if !v.IsStaff {
			return caller.ErrForbidden
		}
		return page(v)
	})
}

// forAdmins serves a page to admins.
func (s *site) forAdmins(page handler) http.Handler {
	return s.forReaders(func(v *visit) error {
		if !v.IsAdmin {
			return caller.ErrForbidden
		}
		return page(v)
	})
}

// forMetrics also takes a token, and does not wait long for ClickHouse, whose troubles the metrics are there to show.
func (s *site) forMetrics(metrics http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := s.mayReadMetrics(r)
		tooFast, isTooFast := errors.AsType[*caller.TooFastError](err)
		switch {
		case err == nil:
			metrics.ServeHTTP(w, r)
		case turnAway(w, err):
		case errors.Is(err, errSignIn), errors.Is(err, account.ErrUnknownActor):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "A token is needed: `medya token add NAME --role metrics` makes one.", http.StatusUnauthorized)
		case errors.Is(err, caller.ErrForbidden), errors.Is(err, account.ErrPaused):
			http.Error(w, "Only the roles admin and metrics may read this.", http.StatusForbidden)
		case isTooFast:
			w.Header().Set("Retry-After", strconv.Itoa(tooFast.Seconds()))
			http.Error(w, err.Error(), http.StatusTooManyRequests)
		default:
			http.Error(w, "The database does not answer.", http.StatusServiceUnavailable)
		}
	})
}

func (s *site) mayReadMetrics(r *http.Request) (err error) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	var actor caller.Actor
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		actor, err = s.Service.Gate.ActorOfToken(ctx, strings.TrimSpace(token))
	} else {
		actor, err = s.identify(r.WithContext(ctx))
	}
	if errors.Is(err, errSignIn) {
		return s.mayAnyoneReadMetrics(ctx, r)
	} else if err != nil {
		return err
	}
	return s.Service.WithActor(actor).MayReadMetrics()
}

// mayAnyoneReadMetrics lets this machine read them until there has been a user.
func (s *site) mayAnyoneReadMetrics(ctx context.Context, r *http.Request) error {
	signInIsOn, err := s.Service.Gate.SignInIsOn(ctx)
	switch {
	case err != nil || signInIsOn:
		return cmp.Or(err, errSignIn)
	case !s.isLocal(r):
		return errNotLocal
	}
	return nil
}
