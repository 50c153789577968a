package servicetest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/web/webtest"
	"medya/internal/words"
)

// As gives a role for some customers. An analyst without any has them all.
func As(role string, customers ...string) account.AccessEdit {
	edit := account.AccessEdit{Role: &role}
	if len(customers) > 0 {
		edit.Customers = &customers
	} else if role == caller.Analyst {
		edit.AllCustomers = new(true)
	}
	return edit
}

// Visitor is a stranger.
func (a *Agency) Visitor() *webtest.Visitor { return webtest.New(a.t, &a.Web) }

// Invite adds a user, and returns the path of the link.
func (a *Agency) Invite(email string, access account.AccessEdit) string {
	a.t.Helper()
	invited, err := a.Admin.Accounts.AddUser(a.t.Context(), email, access, words.Turkish)
	dbtest.Must(a.t, err)
	return strings.TrimPrefix(invited.Link, a.Web)
}

// WithAccount is a visitor who has taken up an invitation.
func (a *Agency) WithAccount(email string, access account.AccessEdit) *webtest.Visitor {
	a.t.Helper()
	v := a.Visitor()
	v.Post(a.Invite(email, access), "password", webtest.Password).Is(http.StatusSeeOther)
	return v
}

// WithToken is a program with a new token.
func (a *Agency) WithToken(name string, access account.AccessEdit) *webtest.Visitor {
	a.t.Helper()
	token, err := a.Admin.Accounts.AddToken(a.t.Context(), name, access)
	dbtest.Must(a.t, err)
	v := a.Visitor()
	v.Header.Set("Authorization", "Bearer "+token.Secret)
	return v
}

// Webhook adds an alert for a watch. told sends what the alert owes, and gives the type and the title of every call so far.
func (a *Agency) Webhook(w customer.Watch) (told func() []string) {
	a.t.Helper()
	return a.WebhookFor(alert.About{Watch: w}, alert.TriggerEdit{})
}

// WebhookFor does that for any alert.
func (a *Agency) WebhookFor(about alert.About, trigger alert.TriggerEdit) (told func() []string) {
	a.t.Helper()
	var mu sync.Mutex
	var calls []string
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var call struct{ Type, Title string }
		_ = json.NewDecoder(r.Body).Decode(&call) // an empty call fails the test
		mu.Lock()
		defer mu.Unlock()
		calls = append(calls, strings.TrimSpace(call.Type+" "+call.Title))
	}))
	a.t.Cleanup(receiver.Close)
	added, err := a.Admin.Alerts.Add(a.t.Context(), about, []alert.Receiver{{Channel: channel.Webhook, Target: receiver.URL}}, trigger, alert.QuietEdit{})
	dbtest.Must(a.t, err)
	courier := &alert.Courier{Outbox: a.Outbox()}
	return func() []string {
		a.t.Helper()
		_, escalateErr := (&alert.Escalator{DB: a.DB}).Run(a.t.Context(), time.Now().Add(-time.Hour), time.Now())
		_, err := courier.SendAlert(a.t.Context(), added[0].ID)
		dbtest.Must(a.t, cmp.Or(escalateErr, err))
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(calls)
	}
}
