package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/alexedwards/scs/v2"

	"medya/internal/account"
	"medya/internal/caller"
)

const (
	sessionCookie = "medya_session"
	// browserCookie outlives signing out. It holds a service.Ticket's Browser.
	browserCookie = "medya_browser"
	sessionLife   = 14 * day
)

func newSessions(store scs.Store) map[bool]*scs.SessionManager {
	managers := map[bool]*scs.SessionManager{}
	for _, secure := range []bool{false, true} {
		manager := scs.New()
		manager.Store, manager.Lifetime, manager.Cookie.Name, manager.Cookie.Secure = store, sessionLife, sessionCookie, secure
		managers[secure] = manager
	}
	return managers
}

// isSecure reports whether the browser speaks HTTPS, to us or to a proxy.
func (s *site) isSecure(r *http.Request) bool {
	viaProxy := isTrusted(peerOf(r), s.TrustedProxies) && r.Header.Get("X-Forwarded-Proto") == "https"
	return r.TLS != nil || viaProxy || strings.HasPrefix(s.WebURL, "https://")
}

func cookieValue(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (s *site) loadSession(r *http.Request) (*scs.SessionManager, context.Context, error) {
	manager := s.sessions[s.isSecure(r)]
	ctx, err := manager.Load(r.Context(), cookieValue(r, sessionCookie))
	return manager, ctx, err
}

// signedIn gives the user of a request's session.
func (s *site) signedIn(r *http.Request) (caller.Actor, error) {
	manager, ctx, err := s.loadSession(r)
	if err != nil {
		return caller.Actor{}, err
	} else if !manager.Exists(ctx, "user") {
		return caller.Actor{}, account.ErrUnknownActor
	}
	return s.Service.Gate.ActorOfSession(ctx, account.Ticket{UserID: manager.GetString(ctx, "user"), Stamp: manager.GetString(ctx, "stamp")})
}

// beginSession replaces whatever session the browser came with, which someone else may have planted.
func beginSession(v *visit, ticket account.Ticket) error {
	manager, ctx, err := v.site.loadSession(v.r)
	if err != nil {
		return err
	}
	if err := manager.RenewToken(ctx); err != nil {
		return err
	}
	manager.Put(ctx, "user", ticket.UserID)
	manager.Put(ctx, "stamp", ticket.Stamp)
	token, expires, err := manager.Commit(ctx)
	if err != nil {
		return err
	}
	manager.WriteSessionCookie(ctx, v.w, token, expires)
	http.SetCookie(v.w, yearlyCookie(browserCookie, ticket.Browser, v.site.isSecure(v.r)))
	return nil
}

func yearlyCookie(name, value string, secure bool) *http.Cookie {
	return &http.Cookie{Name: name, Value: value, Path: "/", MaxAge: 365 * 24 * 3600, HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
}

func endSession(v *visit) error {
	manager, ctx, err := v.site.loadSession(v.r)
	if err != nil {
		return err
	}
	if manager.Exists(ctx, "user") {
		if err := manager.Destroy(ctx); err != nil {
			return err
		}
	}
	manager.WriteSessionCookie(ctx, v.w, "", time.Time{})
	return nil
}
