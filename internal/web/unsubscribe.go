package web

import (
	"net/http"

	"medya/internal/deliver/unsubscribe"
	"medya/internal/words"
)

type unsubscribePage struct {
	*visit
	Subscription unsubscribe.Subscription
}

// unsubscribeForm only asks, because mail scanners open every link.
func unsubscribeForm(v *visit) error {
	subscription, err := v.site.Service.Subscriptions.Find(v.r.Context(), v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return showSubscription(v, subscription)
}

// confirmUnsubscribe also answers a mail program's one click, which has no session and may not be redirected (RFC 8058).
func confirmUnsubscribe(v *visit) error {
	subscription, err := v.site.Service.Subscriptions.Unsubscribe(v.r.Context(), v.r.PathValue("token"))
	if err != nil {
		return err
	}
	return showSubscription(v, subscription)
}

// showSubscription speaks the language of the mail, unless another is asked for.
func showSubscription(v *visit, subscription unsubscribe.Subscription) error {
	if mailed := words.Language(subscription.Language); templates()[mailed] != nil && !v.r.URL.Query().Has("lang") {
		v.Language = mailed
	}
	v.w.Header().Set("X-Robots-Tag", "noindex")
	return v.render(http.StatusOK, "unsubscribe", v.say("Unsubscribe"), unsubscribePage{v, subscription})
}
