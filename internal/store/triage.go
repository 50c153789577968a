package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"medya/internal/model"
)

// Triaged is a mention's keys, with what has been said of it.
type Triaged struct {
	WatchID   uint64    `ch:"watch_id"`
	Article   uint64    `ch:"article"`
	LinkKey   uint64    `ch:"link_key"`
	FirstSeen time.Time `ch:"first_seen"`
	model.Triage
	Hidden  bool  `ch:"hidden"`
	Version int64 `ch:"version"`
}

// ByRule is the version of what a rule says of a new mention.
const ByRule = 1

func keysOf(ids []string) (keys []uint64) {
	for _, id := range ids {
		if key, ok := model.MentionKey(id); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *Store) triaged(ctx context.Context, c conditions, limit int) ([]Triaged, error) {
	return all[Triaged](forReport(ctx), s, `SELECT watch_id, article, link_key, first_seen, tags, tone, marked, note, is_hidden AS hidden, triage_version AS version
		FROM (SELECT * FROM medya_data.held_event_matches`+c.where()+"LIMIT 1 BY watch_id, article LIMIT "+strconv.Itoa(limit)+") AS m"+withTriage, c.args...)
}

// Selected returns up to limit of the mentions that a selection names and a filter picks, hidden ones too.
func (s *Store) Selected(ctx context.Context, filter model.MentionFilter, selection model.Selection, limit int) ([]Triaged, error) {
	const among = " IN (SELECT arrayJoin(CAST(? AS Array(UInt64))))"
	c := mentionConditions(filter)
	c.add(true, "(bitXor(watch_id, article)"+among+" OR bitXor(watch_id, story)"+among+" OR event_key IN (SELECT "+mergedEvent("arrayJoin(CAST(? AS Array(UInt64)))")+"))",
		keysOf(selection.Mentions), keysOf(selection.Stories), keysOf(selection.Events))
	return s.triaged(ctx, c, limit)
}

// TriageOfArticles returns a customer's mentions of some articles, hidden ones too.
func (s *Store) TriageOfArticles(ctx context.Context, customerID string, articles []uint64, limit int) ([]Triaged, error) {
	c := mentionConditions(model.MentionFilter{Scope: model.Scope{Limited: true, CustomerIDs: []string{customerID}}})
	c.add(true, "article IN ?", append(articles, 0))
	return s.triaged(ctx, c, limit)
}

// Mention finds a mention that a filter picks, whether or not it is hidden.
func (s *Store) Mention(ctx context.Context, filter model.MentionFilter, id string) (m model.Mention, hidden bool, err error) {
	selected, err := s.Selected(ctx, filter, model.Selection{Mentions: []string{id}}, 1)
	if err != nil || len(selected) == 0 {
		return m, false, errors.Join(err, model.ErrNotFound)
	}
	t := selected[0]
	err = s.visitMentions(forReport(ctx), func(found model.Mention) error { m = found; return nil },
		selectMentions("SELECT * FROM medya_data.held_event_matches WHERE toDate(first_seen) = ? AND watch_id = ? AND article = ?"),
		t.FirstSeen.UTC().Format(time.DateOnly), t.WatchID, t.Article)
	if err == nil && m.ID == "" { // it has been taken down meanwhile
		err = model.ErrNotFound
	}
	return m, t.Hidden, err
}

// SaveTriage stores what is said of mentions, but for whether they are hidden.
func (s *Store) SaveTriage(ctx context.Context, mentions []Triaged) error {
	for i := range mentions {
		mentions[i].Version = nextVersion(mentions[i].Version)
	}
	return insert(ctx, s, "triage", mentions...)
}

// SaveLookedAt notes that someone has looked at mentions.
func (s *Store) SaveLookedAt(ctx context.Context, mentions []Triaged) error {
	return insert(ctx, s, "looked_at", mentions...)
}

// SaveHidden hides mentions, or puts them back. The stamp finds just these again.
func (s *Store) SaveHidden(ctx context.Context, mentions []Triaged, hidden bool) (stamp int64, err error) {
	latest, err := value[int64](ctx, s, "SELECT max(version) AS value FROM medya_data.hidden")
	if err != nil {
		return 0, err
	}
	stamp, rows := nextVersion(latest), make([]Triaged, len(mentions))
	for i, m := range mentions {
		rows[i] = Triaged{WatchID: m.WatchID, Article: m.Article, Hidden: hidden, Version: stamp}
	}
	return stamp, insert(ctx, s, "hidden", rows...)
}

// HiddenWith returns the mentions that were hidden with a stamp, and are hidden still.
func (s *Store) HiddenWith(ctx context.Context, scope model.Scope, stamp int64) ([]Triaged, error) {
	c := mentionConditions(model.MentionFilter{Scope: scope})
	c.add(true, "hidden AND version = ? AND version != ?", stamp, ByRule)
	return all[Triaged](ctx, s, "SELECT watch_id, article FROM medya_data.hidden FINAL"+c.where(), c.args...)
}

// Rules lists the rules of the customers that exist, oldest first.
func (s *Store) Rules(ctx context.Context) ([]model.Rule, error) {
	return all[model.Rule](ctx, s, `SELECT r.*, label AS customer_name FROM medya_data.rules AS r FINAL
		JOIN (SELECT name, label FROM medya_data.customers FINAL WHERE NOT removed) AS c ON c.name = r.customer WHERE NOT removed ORDER BY added_at, id`)
}

// SaveRules stores new and removed rules.
func (s *Store) SaveRules(ctx context.Context, rules ...model.Rule) error {
	for i := range rules {
		rules[i].Version = nextVersion(rules[i].Version)
	}
	return insert(ctx, s, "rules", rules...)
}
