package check

import (
	"slices"
	"testing"
)

// The dates of the first item of msn.xml, and others to put in their place.
const (
	modified, later, earlier = "2026-03-16T10:00:00+03:00", "2026-03-16T11:00:00+03:00", "2026-03-16T09:45:00+03:00"
	expiry, past             = "2027-01-01T00:00:00Z", "2026-03-01T00:00:00Z"
)

func TestMSN(t *testing.T) {
	runVariants(t, "msn.xml", optionsFor(MSN), "msn", map[string]variant{
		"a sound feed":             {},
		"no ID":                    {edits{"k-2", ""}, "error msn-id"},
		"one ID twice":             {edits{"k-2", "k-1"}, "error msn-id"},
		"an expiry alone":          {edits{modified, ""}, "error msn-expiry"},
		"MSN's own expiry element": {edits: edits{"dcterms:valid", "mi:expirationDate"}},
		"MSN's own expiry alone":   {edits{"dcterms:valid", "mi:expirationDate", modified, ""}, "error msn-expiry"},
		"a period":                 {edits: edits{expiry, "start=" + past + "; end=2027-01-01T00:00+01:00; scheme=W3C-DTF"}},
		"a start is no expiry":     {edits: edits{expiry, "start=" + past, modified, ""}},
		"an unreadable end":        {edits{expiry, "start=" + past + ";end=yakında"}, "error msn-date"},
		"an unreadable expiry":     {edits{expiry, "yakında"}, "error msn-date"},
		"an unreadable pubDate":    {edits{"Mon, 16 Mar 2026 08:30:00 +0300", "dün"}, "error msn-date"},
		"an unreadable update":     {edits{modified, "dün", expiry, ""}, "error msn-date"},
		"a date in a local form":   {edits{modified, "16.03.2026 10:00"}, "warning msn-date"},
	})
}

func TestMSNOnAJSONFeed(t *testing.T) {
	for date, want := range map[string]string{modified: "", "dün": "error msn-date"} {
		body := `{"version":"https://jsonfeed.org/version/1.1","items":[{"id":"1","title":"İskele","url":"https://korfez.example/1","date_published":"` +
			date + `"}]}`
		wantFaults(t, checkFile(t, []byte(body), optionsFor(MSN)), "msn", want)
	}
}

func TestPrevious(t *testing.T) {
	another := edits{"k-1", "k-3", "Limana yeni iskele", "Fener onarıldı", "/iskele<", "/fener<"}
	for name, tt := range map[string]struct {
		edits      edits
		fate, want string
	}{
		"nothing changed":           {nil, "no newer. It is kept until its expiry, then taken down. [k-1]", ""},
		"a new item":                {another, "Created: the item is new. It is kept until its expiry, then taken down. [k-3]", ""},
		"an item drops off":         {another, "and stays. Only an expiry takes it down. [k-1]", ""},
		"a new item that expired":   {slices.Concat(another, edits{expiry, past}), "already expired. [k-3]", ""},
		"an edit":                   {edits{"yeni", "ikinci", modified, later}, "Updated", ""},
		"an edit of the full text":  {edits{"yaza", "güze", modified, later}, "Updated", ""},
		"an edit of an undated one": {edits{"artıyor", "azalıyor"}, "matched again. [k-2]", ""},
		"an edit with a new image":  {edits{"yeni", "ikinci", ".jpg", "-2.jpg", modified, later}, "Updated", ""},
		"a takedown":                {edits{expiry, past, modified, later}, "Taken down", ""},
		"a new ID":                  {edits{"k-1", "k-9"}, "Skipped", "warning previous-id"},
		"a new ID and a new link":   {edits{"k-1", "k-9", "/iskele<", "/9<"}, "Created", "warning previous-id"},
		"only the date moves":       {edits{modified, later}, "Updated", "warning previous-update-date"},
		"only an image moves":       {edits{".jpg", ".jpg?t=2"}, "Skipped", "warning previous-media"},
		"only a video moves":        {edits{".mp4", ".mp4?t=2"}, "Skipped", "warning previous-media"},
		"an edit, same date":        {edits{"yeni", "ikinci"}, "Skipped", "warning previous-ignored-edit"},
		"an edit, older date":       {edits{"yeni", "ikinci", modified, earlier}, "Skipped", "warning previous-ignored-edit"},
		"new full text, same date":  {edits{"yaza", "güze"}, "Skipped", "warning previous-ignored-edit"},
		"an expiry, same date":      {edits{expiry, past}, "Skipped", "warning previous-ignored-expiry"},
	} {
		t.Run(name, func(t *testing.T) {
			options := optionsFor(MSN)
			options.Previous = fixture(t, "msn.xml")
			findings := checkFile(t, fixture(t, "msn.xml", tt.edits...), options)
			wantFaults(t, findings, "", tt.want)
			wantSaid(t, findings, "previous-fate", tt.fate)
		})
	}
}

func TestAnUnreadablePreviousCopyIsNoFinding(t *testing.T) {
	options := optionsFor(MSN)
	options.Previous = []byte("<html></html>")
	if findings, err := File(fixture(t, "msn.xml"), options); err == nil {
		t.Errorf("got %v, want an error", findings)
	}
}
