package coverage

import (
	"context"
	"iter"

	"medya/internal/customer"
	"medya/internal/db"
)

// ByUpload stands in SetBy for a tone that a spreadsheet gave.
const ByUpload = "import"

// Uploaded is a spreadsheet's row that is about to be stored.
type Uploaded struct {
	// Matches has the leading watch's first, to whose voice the Tone belongs.
	Matches []Match
	Tone    string
	Rules   []Rule
}

// SaveUploaded stores the rows of a customer's articles as looked at, with their tones and what its rules say. The mentions go in last and with one write,
// so all of them appear or none. The caller holds the customer's lock.
func SaveUploaded(ctx context.Context, conn *db.DB, customerID string, articles []uint64, rows iter.Seq[Uploaded]) error {
	q, stored, err := readDecidedOf(ctx, conn, customerID, articles)
	if err != nil {
		return err
	}
	owner, directory := customer.Key(customerID), q.facts.directory
	findings := Findings{Matches: make([]Match, 0, len(articles)), Decisions: make([]Decision, 0, len(articles))}
	for row := range rows {
		lead := row.Matches[0]
		var watches []customer.Watch
		for _, m := range row.Matches {
			watches = append(watches, directory.Watch(m.WatchID))
		}
		d := stored.of(owner, chosenRow{Article: lead.Article, LinkKey: lead.LinkKey})
		if voice := directory.VoiceOf(watches[0]); d.toneOf(voice) == "" {
			d = d.withTone(voice, row.Tone, ByUpload)
		}
		for _, rule := range row.Rules {
			if d = rule.apply(d, directory, watches); rule.Hide {
				findings.Hidden = append(findings.Hidden, Hiding{Owner: owner, Article: lead.Article, Hidden: true, Who: ByRule, Version: firstVersion})
			}
		}
		d.FirstSeen, d.LookedAt, d.Version = lead.FirstSeen, true, db.NextVersion(d.Version)
		findings.Matches, findings.Decisions = append(findings.Matches, row.Matches...), append(findings.Decisions, d)
	}
	return SaveFindings(ctx, conn, findings)
}

// ForgetUploaded takes back what spreadsheets have said of some articles, for the day when a feed or another file brings them.
func ForgetUploaded(ctx context.Context, conn *db.DB, customerID string, articles []uint64) error {
	_, stored, err := readDecidedOf(ctx, conn, customerID, articles)
	if err != nil {
		return err
	}
	var forgotten []Decision
	for _, d := range stored.decisions {
		if d.ToneBy == ByUpload {
			d.Negative, d.Positive, d.Neutral = nil, nil, nil
		}
		d.LookedAt, d.Version = false, db.NextVersion(d.Version)
		forgotten = append(forgotten, d)
	}
	return db.Insert(ctx, conn, "decisions", forgotten...)
}

func readDecidedOf(ctx context.Context, conn *db.DB, customerID string, articles []uint64) (Query, decided, error) {
	q, err := NewQuery(ctx, conn, OfCustomer(customerID))
	if err != nil {
		return q, decided{}, err
	}
	stored, err := q.readDecided(ctx, articles)
	return q, stored, err
}
