package fetch

import (
	"cmp"
	"net/http"
	"time"
)

// trustLimit is how long a run of 304s is believed before one poll checks it.
const trustLimit = 24 * time.Hour

// Validators are what makes a feed's next request conditional. They are stored as JSON.
type Validators struct {
	// Bytes, because JSON would replace whatever in a header is not UTF-8.
	ETag         []byte `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
	// LastBody is when the server last sent a body, and Unchanged whether it has answered 304 since.
	LastBody  time.Time `json:"last_body,omitzero"`
	Unchanged bool      `json:"unchanged,omitempty"`
	// Distrusted is set for a server that has hidden news behind a 304, until its validators change with its news.
	Distrusted bool `json:"distrusted,omitempty"`
}

func (v Validators) checkDue(now time.Time) bool {
	return v.Unchanged && now.Sub(v.LastBody) >= trustLimit
}

// Apply makes the request conditional, unless the server's 304s are distrusted or due for a check.
func (v Validators) Apply(request Request, now time.Time) Request {
	if !v.Distrusted && !v.checkDue(now) {
		request.ETag, request.LastModified = string(v.ETag), v.LastModified
	}
	return request
}

// After takes in a response to a request made at now, whose items have been stored.
func (v Validators) After(response Response, foundNews bool, now time.Time) Validators {
	next := Validators{ETag: []byte(response.Header.Get("ETag")), LastModified: response.Header.Get("Last-Modified"), LastBody: now}
	if response.Status == http.StatusNotModified {
		// RFC 9111, 4.3.4: the validators that a 304 brings replace the stored ones, and the others stay.
		if len(next.ETag) > 0 {
			v.ETag = next.ETag
		}
		v.LastModified, v.Unchanged = cmp.Or(next.LastModified, v.LastModified), true
		return v
	}
	switch {
	case !foundNews:
		next.Distrusted = v.Distrusted
	case next.deciding() == v.deciding():
		next.Distrusted = v.Distrusted || v.checkDue(now)
	}
	return next
}

// deciding is the validator that a server goes by: with an ETag it ignores the date (RFC 9110, 13.1.3).
func (v Validators) deciding() string { return cmp.Or(string(v.ETag), v.LastModified) }
