package fetch

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"regexp"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/words"
)

// A challenge is a page that a guard in front of a site sends in its place, and that only a browser can pass.
// Medya says so, and treats it like any other refusal.

// challengeLength is as much of a refusal as is read, to see whether it is one.
const challengeLength = 32 << 10

// guards have the header by which each says that it has stepped in, and signs that are on its pages alone.
var guards = []struct {
	name, header string
	page         *regexp.Regexp
}{
	{"Cloudflare", "Cf-Mitigated", regexp.MustCompile(`_cf_chl_opt|cf-browser-verification|<title>(?:Just a moment|Attention Required! \| Cloudflare)`)},
	{"AWS WAF", "X-Amzn-Waf-Action", regexp.MustCompile(`AwsWafIntegration\.checkForceRefresh`)},
	{"Vercel", "X-Vercel-Mitigated", regexp.MustCompile(`<title>Vercel Security Checkpoint`)},
	{"SiteGround", "Sg-Captcha", regexp.MustCompile(`/\.well-known/sgcaptcha/`)},
	{"DDoS-Guard", "", regexp.MustCompile(`(?i)<title>DDoS-Guard|/\.well-known/ddos-guard/js-challenge`)},
	{"Sucuri", "", regexp.MustCompile(`sucuri_cloudproxy_js`)},
	{"DataDome", "", regexp.MustCompile(`captcha-delivery\.com/(?:captcha|[ci]\.js)`)},
	{"Imperva", "", regexp.MustCompile(`Incapsula incident ID`)},
	{"Anubis", "", regexp.MustCompile(`id="anubis_challenge"`)},
	{"", "", regexp.MustCompile(`(?i)<title>\s*(?:one moment, please|bot verification|checking your browser|verify(?:ing)? (?:that )?you are (?:a )?human|` +
		`bir dakika lütfen|tarayıcınız (?:kontrol ediliyor|doğrulanıyor)|güvenlik (?:kontrolü|doğrulaması)[.…\s]*<|robot olmadığınızı)`)},
}

// ErrChallenge is the failure of a request that was answered with one.
var ErrChallenge = words.Errorf("the site asks for a browser check, which Medya does not try to pass")

// challengeIn is nil for any other answer.
func challengeIn(header http.Header, body []byte) error {
	body = body[:min(len(body), challengeLength)]
	start := bytes.ToLower(bytes.TrimSpace(body[:min(len(body), 200)]))
	isPage := bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
	for _, guard := range guards {
		if header.Get(guard.header) == "" && (!isPage || !guard.page.Match(body)) {
			continue
		} else if guard.name == "" {
			return ErrChallenge
		}
		return words.Errorf("%s (%s)", ErrChallenge, guard.name)
	}
	return nil
}

// startOfRefusal reads what it can, since the status has said enough already.
func startOfRefusal(answer *http.Response) []byte {
	if applied := codings(answer.Header); len(applied) <= maxCodings {
		start, _ := decompress(io.NopCloser(answer.Body), applied, challengeLength)
		return start
	}
	return nil
}

func mayBeChallenge(status int) bool {
	return status == http.StatusForbidden || status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}

func faultOf(status int, err error) model.Fault {
	switch {
	case errors.Is(err, ErrChallenge):
		return model.Challenged
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusUnavailableForLegalReasons:
		return model.Refused
	case status == http.StatusTooManyRequests:
		return model.Throttled
	case status == http.StatusNotFound, status == http.StatusGone, errors.Is(err, feed.ErrNotFeed), errors.Is(err, feed.ErrWebPage):
		return model.Missing
	}
	return ""
}
