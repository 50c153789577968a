package coverage

import (
	"context"
	"errors"
	"strconv"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
)

// countHidden counts the articles that are hidden from a watch, whether or not they are still held.
func countHidden(ctx context.Context, conn *db.DB, watchID uint64) (int, error) {
	counts, err := db.Column[uint64](ctx, conn, "SELECT count() AS value FROM medya_data.hidden FINAL WHERE watch_id = ? AND hidden", watchID)
	if err != nil {
		return 0, err
	}
	return int(counts[0]), nil
}

// readMentionItems returns the items of a watch's latest mentions: either the hidden ones or the others.
func readMentionItems(ctx context.Context, conn *db.DB, watchID uint64, hidden bool, limit int) ([]Text, error) {
	return db.All[Text](db.ForReport(ctx), conn, `
		SELECT *
		FROM medya_data.kept_text FINAL
		WHERE (feed_id, item_key) IN (
			SELECT feed_id, item_key
			FROM medya_data.held_matches
			WHERE watch_id = $1 AND (article IN (SELECT article FROM medya_data.hidden FINAL WHERE watch_id = $1 AND hidden)) = $2
			ORDER BY first_seen DESC
			LIMIT $3
		)`, watchID, hidden, limit)
}

// Triaged is a mention's keys, with what has been said of it.
type Triaged struct {
	WatchID   uint64    `ch:"watch_id"`
	Article   uint64    `ch:"article"`
	LinkKey   uint64    `ch:"link_key"`
	FirstSeen time.Time `ch:"first_seen"`
	Triage
	Hidden  bool  `ch:"hidden"`
	Version int64 `ch:"version"`
}

// ByRule is the version of what a rule says of a new mention.
const ByRule = 1

func keysOf(ids []string) (keys []uint64) {
	for _, id := range ids {
		if key, ok := MentionKey(id); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

func queryTriaged(ctx context.Context, conn *db.DB, c db.Conditions, limit int) ([]Triaged, error) {
	return db.All[Triaged](db.ForReport(ctx), conn, `
		SELECT watch_id, article, link_key, first_seen, tags, tone, marked, note, is_hidden AS hidden, triage_version AS version
		FROM (
			SELECT *
			FROM medya_data.held_event_matches
			`+c.Where()+`
			LIMIT 1 BY watch_id, article
			LIMIT `+strconv.Itoa(limit)+`
		) AS m`+withTriage, c.Args...)
}

// readSelected returns up to limit of the mentions that a selection names and a filter picks, hidden ones too.
func readSelected(ctx context.Context, conn *db.DB, filter MentionFilter, selection Selection, limit int) ([]Triaged, error) {
	const among = " IN (SELECT arrayJoin(CAST(? AS Array(UInt64))))"
	c := MentionConditions(filter)
	c.Add(true, "(bitXor(watch_id, article)"+among+" OR bitXor(watch_id, story)"+among+" OR event_key IN (SELECT "+
		MergedEvent("arrayJoin(CAST(? AS Array(UInt64)))")+"))",
		keysOf(selection.Mentions), keysOf(selection.Stories), keysOf(selection.Events))
	return queryTriaged(ctx, conn, c, limit)
}

// readTriageOfArticles returns a customer's mentions of some articles, hidden ones too.
func readTriageOfArticles(ctx context.Context, conn *db.DB, customerID string, articles []uint64, limit int) ([]Triaged, error) {
	c := MentionConditions(MentionFilter{Scope: caller.Scope{Limited: true, CustomerIDs: []string{customerID}}})
	c.Add(true, "article IN ?", append(articles, 0))
	return queryTriaged(ctx, conn, c, limit)
}

// readMention finds a mention that a filter picks, whether or not it is hidden.
func readMention(ctx context.Context, conn *db.DB, filter MentionFilter, id string) (m Mention, hidden bool, err error) {
	selected, err := readSelected(ctx, conn, filter, Selection{Mentions: []string{id}}, 1)
	if err != nil || len(selected) == 0 {
		return m, false, errors.Join(err, model.ErrNotFound)
	}
	t := selected[0]
	err = visitMentions(db.ForReport(ctx), conn, func(found Mention) error { m = found; return nil },
		selectMentions("SELECT * FROM medya_data.held_event_matches WHERE toDate(first_seen) = ? AND watch_id = ? AND article = ?"),
		t.FirstSeen.UTC().Format(time.DateOnly), t.WatchID, t.Article)
	if err == nil && m.ID == "" { // it has been taken down meanwhile
		err = model.ErrNotFound
	}
	return m, t.Hidden, err
}

// saveTriage stores what is said of mentions, but for whether they are hidden.
func saveTriage(ctx context.Context, conn *db.DB, mentions []Triaged) error {
	for i := range mentions {
		mentions[i].Version = db.NextVersion(mentions[i].Version)
	}
	return db.Insert(ctx, conn, "triage", mentions...)
}

// saveLookedAt notes that someone has looked at mentions.
func saveLookedAt(ctx context.Context, conn *db.DB, mentions []Triaged) error {
	return db.Insert(ctx, conn, "looked_at", mentions...)
}

// SaveHidden hides mentions, or puts them back. The stamp finds just these again.
func SaveHidden(ctx context.Context, conn *db.DB, mentions []Triaged, hidden bool) (stamp int64, err error) {
	latest, err := db.Value[int64](ctx, conn, "SELECT max(version) AS value FROM medya_data.hidden")
	if err != nil {
		return 0, err
	}
	stamp, rows := db.NextVersion(latest), make([]Triaged, len(mentions))
	for i, m := range mentions {
		rows[i] = Triaged{WatchID: m.WatchID, Article: m.Article, Hidden: hidden, Version: stamp}
	}
	return stamp, db.Insert(ctx, conn, "hidden", rows...)
}

// readHiddenWith returns the mentions that were hidden with a stamp, and are hidden still.
func readHiddenWith(ctx context.Context, conn *db.DB, scope caller.Scope, stamp int64) ([]Triaged, error) {
	c := MentionConditions(MentionFilter{Scope: scope})
	c.Add(true, "hidden AND version = ? AND version != ?", stamp, ByRule)
	return db.All[Triaged](ctx, conn, "SELECT watch_id, article FROM medya_data.hidden FINAL"+c.Where(), c.Args...)
}

// ReadRules lists the rules of the customers that exist, oldest first.
func ReadRules(ctx context.Context, conn *db.DB) ([]Rule, error) {
	return db.AllAs[ruleRow](ctx, conn, `
		SELECT r.*, label AS customer_name
		FROM medya_data.rules AS r FINAL
		JOIN (SELECT name, label FROM medya_data.customers FINAL WHERE NOT removed) AS c ON c.name = r.customer
		WHERE NOT removed
		ORDER BY added_at, id`)
}

// SaveRules stores new and removed rules.
func SaveRules(ctx context.Context, conn *db.DB, rules ...Rule) error {
	for i := range rules {
		rules[i].Version = db.NextVersion(rules[i].Version)
	}
	return db.InsertAs(ctx, conn, "rules", newRuleRow, rules...)
}
