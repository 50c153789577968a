package web

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"strings"

	reports "medya/internal/deliver/report"
	"medya/internal/model/address"
)

const (
	// maxForm has room for the longest query, escaped.
	maxForm   = 1 << 20
	maxUpload = 50 << 20
)

// CheckListen refuses to put the private pages on anything but loopback without a password. Once there is a user, it need not be asked.
func CheckListen(listen, password string) error {
	host, _, err := net.SplitHostPort(listen)
	if err != nil {
		return fmt.Errorf("%q is no address to listen on: write it like 127.0.0.1:8080", listen)
	}
	if password == "" && !address.IsLoopback(host) {
		return fmt.Errorf("other machines could reach the pages at %s: set MEDYA_WEB_PASSWORD, or listen on 127.0.0.1 until you have added a user", listen)
	}
	return nil
}

// The private pages may run the list's script, which talks to them. The public ones have none.
const ownScript, noScript = "; script-src 'self'; connect-src 'self'", ""

func allowed(style string) string {
	hash := sha256.Sum256([]byte(style))
	return " 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

// allowStyle adds a style sheet to one answer's policy.
func allowStyle(header http.Header, style string) {
	if style != "" {
		header.Set("Content-Security-Policy", strings.Replace(header.Get("Content-Security-Policy"), "style-src", "style-src"+allowed(style), 1))
	}
}

// withPolicy allows a page its own style sheets and icon, and nothing from elsewhere.
func withPolicy(scripts string, next http.Handler) http.Handler {
	policy := "default-src 'none'; style-src" + allowed(styleSheet) + allowed(string(reports.Style)) + scripts +
		"; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer, browsers would blank the Origin of the site's own forms.
		header.Set("Referrer-Policy", "same-origin")
		// A takedown must not live on in a cache.
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}
