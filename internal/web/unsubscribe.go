package web

import (
	"net/http"

	"medya/internal/service"
)

type unsubscribePage struct {
	*visit
	Subscription service.Subscription
}

// unsubscribeForm only asks, because mail scanners open every link.
func (s *site) unsubscribeForm(v *visit) error {
	subscription, err := s.Service.Subscription(v.r.Context(), v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return v.showSubscription(subscription)
}

// unsubscribe also answers a mail program's one click, which has no session and may not be redirected (RFC 8058).
func (s *site) unsubscribe(v *visit) error {
	subscription, err := s.Service.Unsubscribe(v.r.Context(), v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return v.showSubscription(subscription)
}

// showSubscription speaks the language of the mail, unless another is asked for.
func (v *visit) showSubscription(subscription service.Subscription) error {
	if mailed := language(subscription.Language); templates[mailed] != nil && !v.r.URL.Query().Has("lang") {
		v.Language = mailed
	}
	v.w.Header().Set("X-Robots-Tag", "noindex")
	return v.render(http.StatusOK, "unsubscribe", v.Language.say("Unsubscribe"), unsubscribePage{v, subscription})
}
