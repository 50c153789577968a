package dossier

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/turkish"
	"medya/internal/match/watch"
	"medya/internal/model"
)

// The kinds of dossier.
const Release, Crisis = "release", "crisis"

// Dossier is what a person has said of one.
type Dossier struct {
	ID         model.SenderID     `json:"id"`
	CustomerID string             `json:"-"`
	Customer   string             `json:"customer"`
	Name       string             `json:"name"`
	Kind       string             `json:"kind" enum:"release,crisis"`
	Query      string             `json:"query,omitempty" doc:"All that it finds is taken in. Not for clients."`
	Release    string             `json:"release,omitempty" doc:"Its first line is the headline."`
	Began      time.Time          `json:"began" doc:"When the release went out, or from when on articles are looked for."`
	Embargo    time.Time          `json:"embargo,omitzero"`
	Messages   []customer.Message `json:"messages,omitempty" doc:"Not for clients."`
	SentTo     []string           `json:"sent_to,omitempty" doc:"Outlets, by name, domain or mail address. Not for clients."`
	Shared     bool               `json:"shared" doc:"Set if the customer's clients see it."`
	Closed     bool               `json:"closed" doc:"Set if it takes in no more."`
	AddedAt    time.Time          `json:"added_at"`
	Removed    bool               `json:"-"`
	Version    int64              `json:"-"`
}

// Ref is for a filter.
func (d Dossier) Ref() coverage.DossierRef {
	return coverage.DossierRef{ID: d.ID, CustomerID: d.CustomerID, Name: d.Name}
}

const (
	day = 24 * time.Hour
	// A release is looked for from leakReach before its time, and until releaseLife after. An affair is followed for affairLife.
	leakReach, releaseLife, affairLife = 3 * day, 30 * day, 90 * day
)

// window is the time in which articles are looked for.
func (d Dossier) window() model.Span {
	if d.Kind == Release {
		return model.Span{Since: d.Began.Add(-leakReach), Until: d.Began.Add(releaseLife)}
	}
	return model.Span{Since: d.Began.Add(-leakReach), Until: slices.MaxFunc([]time.Time{d.Began, d.AddedAt}, time.Time.Compare).Add(affairLife)}
}

// IsOver reports whether it takes in no more news, by a person's choice or by its age.
func (d Dossier) IsOver(now time.Time) bool { return d.Closed || now.After(d.window().Until) }

// Edit names what to set. A nil field stays, and an empty one is cleared.
type Edit struct {
	Name     *string             `json:"name,omitempty"`
	Query    *string             `json:"query,omitempty"`
	Release  *string             `json:"release,omitempty"`
	Began    *time.Time          `json:"began,omitempty"`
	Embargo  *time.Time          `json:"embargo,omitempty"`
	Messages *[]customer.Message `json:"messages,omitempty"`
	SentTo   *[]string           `json:"sent_to,omitempty"`
	Shared   *bool               `json:"shared,omitempty"`
	Closed   *bool               `json:"closed,omitempty"`
}

const longestRelease, mostSentTo = 30_000, 2000

func (e Edit) apply(d *Dossier, now time.Time) error {
	caller.SetIfGiven(&d.Name, e.Name)
	caller.SetIfGiven(&d.Query, e.Query)
	caller.SetIfGiven(&d.Release, e.Release)
	caller.SetIfGiven(&d.Embargo, e.Embargo)
	caller.SetIfGiven(&d.Messages, e.Messages)
	caller.SetIfGiven(&d.SentTo, e.SentTo)
	caller.SetIfGiven(&d.Shared, e.Shared)
	caller.SetIfGiven(&d.Closed, e.Closed)
	if e.Began != nil && !e.Began.IsZero() {
		d.Began = e.Began.Truncate(time.Millisecond)
	}
	if utf8.RuneCountInString(d.Release) > longestRelease {
		return caller.Invalid("a release has at most %d characters", longestRelease)
	} else if len(d.SentTo) > mostSentTo {
		return caller.Invalid("a release goes to at most %d outlets", mostSentTo)
	}
	d.Name, d.Query, d.SentTo = strings.Join(strings.Fields(d.Name), " "), strings.TrimSpace(d.Query), model.Tags(d.SentTo)
	d.Release = strings.TrimSpace(turkish.Clean(strings.ReplaceAll(strings.ToValidUTF8(d.Release, ""), "\r\n", "\n")))
	isPlausible := func(t time.Time) bool { return t.Year() >= coverage.FirstYear && t.Before(now.AddDate(1, 0, 0)) }
	switch _, queryErr := watch.Parse(d.Query); {
	case d.Query != "" && queryErr != nil:
		return queryErr
	case d.Kind == Release && len(strings.Fields(d.Release)) < 3:
		return caller.Invalid("the release is empty: paste its headline and its text")
	case d.Kind == Crisis && (d.Release != "" || len(d.SentTo) > 0 || !d.Embargo.IsZero()):
		return caller.Invalid("a crisis file has no release, embargo or list of outlets")
	case !isPlausible(d.Began) || !d.Embargo.IsZero() && !isPlausible(d.Embargo):
		return caller.Invalid("that time cannot be right")
	}
	return cmp.Or(caller.CheckName(d.Name), customer.CheckMessages(d.Messages))
}

var mailDomain = regexp.MustCompile(`@([\pL\d-]+(?:\.[\pL\d-]+)+)`)

// ParseOutlets reads a list as it is pasted: a column of a sheet, or the recipients of a mail. Of those it keeps only the domains,
// so that no journalist is named on a receipt.
func ParseOutlets(pasted string) []string {
	var outlets []string
	for part := range strings.FieldsFuncSeq(pasted, func(r rune) bool { return strings.ContainsRune("\r\n\t;", r) }) {
		addresses := mailDomain.FindAllStringSubmatch(part, -1)
		if addresses == nil || strings.Contains(part, "/@") {
			outlets, addresses = append(outlets, strings.Split(part, ",")...), nil
		}
		for _, address := range addresses {
			outlets = append(outlets, address[1])
		}
	}
	return model.Tags(outlets)
}

// The kinds of Note. Clients never see a call.
const Statement, Call = "statement", "call"

// Note is something that the agency did.
type Note struct {
	ID   model.SenderID `json:"id"`
	At   time.Time      `json:"at"`
	Kind string         `json:"kind" enum:"statement,call"`
	Text string         `json:"text"`
	Who  string         `json:"who,omitempty" doc:"Not for clients."`
}
