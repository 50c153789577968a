package fetch

import (
	"encoding/json"
	"errors"
	"net/http"
	"testing"
	"time"
)

var (
	firstPoll   = time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	notModified = Response{Status: http.StatusNotModified}
	withBody    = Response{Status: http.StatusOK, Header: http.Header{"Etag": {"W/\"g\xfcndem\""}, "Last-Modified": {"15 Mart 2026"}}}
)

func TestValidatorsGoBackAsTheyCameEvenAfterBeingStored(t *testing.T) {
	var loaded Validators
	stored, err := json.Marshal(Validators{}.After(withBody, true, firstPoll).After(notModified, false, firstPoll))
	if err := errors.Join(err, json.Unmarshal(stored, &loaded)); err != nil {
		t.Fatal(err)
	}
	if got := loaded.Apply(Request{}, firstPoll); got.ETag != withBody.Header.Get("ETag") || got.LastModified != withBody.Header.Get("Last-Modified") {
		t.Errorf("got %q and %q", got.ETag, got.LastModified)
	}
}

func TestA304ReplacesOnlyTheValidatorsThatItBrings(t *testing.T) {
	stored := Validators{}.After(withBody, true, firstPoll)
	for _, tt := range []struct {
		header             http.Header
		etag, lastModified string
	}{
		{http.Header{"Etag": {`"2"`}}, `"2"`, "15 Mart 2026"},
		{http.Header{"Last-Modified": {"16 Mart 2026"}}, withBody.Header.Get("ETag"), "16 Mart 2026"},
	} {
		after := stored.After(Response{Status: http.StatusNotModified, Header: tt.header}, false, firstPoll.Add(time.Hour))
		if got := after.Apply(Request{}, firstPoll.Add(2*time.Hour)); got.ETag != tt.etag || got.LastModified != tt.lastModified {
			t.Errorf("%v: got %q and %q", tt.header, got.ETag, got.LastModified)
		}
		if got := after.Apply(Request{}, firstPoll.Add(trustLimit)); got.ETag != "" {
			t.Errorf("%v put off the daily check", tt.header)
		}
	}
}

func TestADayOf304sIsCheckedOnce(t *testing.T) {
	hour := func(n time.Duration) time.Time { return firstPoll.Add(n * time.Hour) }
	fresh := Validators{}.After(withBody, true, hour(0))
	quiet := fresh.After(notModified, false, hour(1))
	caught := quiet.After(withBody, true, hour(24))
	newETag := Response{Status: http.StatusOK, Header: http.Header{"Etag": {`"2"`}, "Last-Modified": {"15 Mart 2026"}}}
	newDate := Response{Status: http.StatusOK, Header: http.Header{"Etag": withBody.Header["Etag"], "Last-Modified": {"16 Mart 2026"}}}
	for name, tt := range map[string]struct {
		validators  Validators
		at          time.Time
		conditional bool
	}{
		"less than a day of 304s":        {quiet, hour(23), true},
		"a day of 304s":                  {quiet, hour(24), false},
		"a day without polls":            {fresh, hour(24), true},
		"news from a conditional poll":   {quiet.After(withBody, true, hour(2)), hour(3), true},
		"the check found nothing":        {quiet.After(withBody, false, hour(24)), hour(25), true},
		"the check found news":           {caught, hour(25), false},
		"distrust outlasts a quiet poll": {caught.After(withBody, false, hour(25)), hour(26), false},
		"news under a new ETag":          {quiet.After(newETag, true, hour(24)), hour(25), true},
		"news under the old ETag":        {quiet.After(newDate, true, hour(24)), hour(25), false},
		"more news under the old ETag":   {caught.After(withBody, true, hour(25)), hour(26), false},
		"the ETag changes with the news": {caught.After(newETag, true, hour(25)), hour(26), true},
	} {
		got := tt.validators.Apply(Request{}, tt.at)
		if (got.ETag != "") != tt.conditional || (got.LastModified != "") != tt.conditional {
			t.Errorf("%s: got %+v, want conditional: %v", name, got, tt.conditional)
		}
	}
}
