package coverage

import (
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
)

// NewMention is one that is about to be stored, with those of its customer's rules that its item matches.
type NewMention struct {
	Match
	CustomerID string
	Rules      []Rule
}

// DecideNew adds to some findings what is decided of their new mentions already: by rules, or by an analyst of earlier
// copies of the same report. It takes no lock. Each row has the version after the one that it was made from, so an
// analyst's edit of the same moment outranks it.
func DecideNew(ctx context.Context, conn *db.DB, news []NewMention, findings *Findings) error {
	news = slices.DeleteFunc(news, func(m NewMention) bool { return len(m.Rules) == 0 && m.Story == m.Article })
	if len(news) == 0 {
		return nil
	}
	scope, since, hasRules := caller.Scope{Limited: true}, time.Now(), false
	var owners, stories, articles []uint64
	for _, m := range news {
		if !scope.Has(m.CustomerID) {
			scope.CustomerIDs, owners = append(scope.CustomerIDs, m.CustomerID), append(owners, customer.Key(m.CustomerID))
		}
		stories, articles, since, hasRules = append(stories, m.Story), append(articles, m.Article), earlier(since, m.FirstSeen), hasRules || len(m.Rules) > 0
	}
	since = since.Add(-eventReach)
	hasDecided, err := hasDecisionsSince(ctx, conn, owners, since)
	if err != nil || !hasDecided && !hasRules {
		return err
	}
	q, err := NewQuery(ctx, conn, Filter{Scope: scope, WithHidden: true, Since: since})
	if err != nil {
		return err
	}
	h := heir{Query: q, copies: map[uint64][]chosenRow{}, changed: map[uint64]bool{}, stored: decided{map[uint64]Decision{}, map[uint64]Hiding{}}}
	if hasDecided {
		if err := h.read(ctx, caller.WithoutRepeats(stories), articles); err != nil {
			return err
		}
	}
	for _, m := range news {
		h.decide(m)
	}
	for key := range h.changed {
		d := h.stored.decisions[key]
		d.Version++
		findings.Decisions = append(findings.Decisions, d)
	}
	findings.Hidden = append(findings.Hidden, h.hidings...)
	return nil
}

// heir decides the new mentions of one batch.
type heir struct {
	Query
	// copies are the stored mentions of each story, by the customer's key mixed with the story's number.
	copies  map[uint64][]chosenRow
	stored  decided
	changed map[uint64]bool
	hidings []Hiding
}

func (h *heir) read(ctx context.Context, stories, articles []uint64) error {
	copies, err := h.readChosen(ctx, "true", "story IN "+db.Keys(stories))
	if err != nil {
		return err
	}
	for _, m := range copies {
		key := h.facts.customerOf(m.WatchID) ^ m.Story
		h.copies[key], articles = append(h.copies[key], m), append(articles, m.Article)
	}
	h.stored, err = h.readDecided(ctx, caller.WithoutRepeats(articles))
	return err
}

func (h *heir) decide(m NewMention) {
	w := h.facts.directory.Watch(m.WatchID)
	if w.CustomerID != m.CustomerID { // it has just been moved or removed
		return
	}
	owner := customer.Key(w.CustomerID)
	before, copies := h.stored.of(owner, chosenRow{Article: m.Article, LinkKey: m.LinkKey, FirstSeen: m.FirstSeen}), h.copies[owner^m.Story]
	d := before
	// An article that the customer has already keeps what was said of it. Only its new voice may lack a tone.
	isKnown := slices.ContainsFunc(copies, func(c chosenRow) bool { return c.Article == m.Article })
	if !isKnown {
		d = h.inherit(d, w, copies)
	}
	for _, rule := range m.Rules {
		if isKnown {
			rule.Tag, rule.Hide = "", false
		}
		d = rule.apply(d, h.facts.directory, []customer.Watch{w})
		if rule.Hide {
			h.hidings = append(h.hidings, Hiding{Owner: owner, Article: m.Article, Hidden: true, Who: ByRule, Version: firstVersion})
		}
	}
	if !d.saysTheSame(before) || d.LookedAt != before.LookedAt {
		h.stored.decisions[d.key()], h.changed[d.key()] = d, true
	}
}

// inherit gives a reprint what analysts have said alike of all its earlier copies. A note stays with the copy that it was written for,
// and a rule's work is not passed on, since it may have gone by the site.
func (h *heir) inherit(d Decision, w customer.Watch, copies []chosenRow) Decision {
	hiddenByAnalyst := func(owner uint64) func(chosenRow) bool {
		return func(c chosenRow) bool {
			hiding := h.stored.hidden[owner^c.Article]
			return hiding.Hidden && hiding.Who != ByRule && hiding.Version != firstVersion
		}
	}
	copies = slices.DeleteFunc(slices.Clone(copies), func(c chosenRow) bool {
		return h.stored.isHidden(d.CustomerKey, c.Article) && !hiddenByAnalyst(d.CustomerKey)(c)
	})
	ofWatch := slices.DeleteFunc(slices.Clone(copies), func(c chosenRow) bool { return c.WatchID != w.ID })
	for owner, among := range map[uint64][]chosenRow{d.CustomerKey: copies, w.ID: ofWatch} {
		if len(among) > 0 && holdsForAll(among, hiddenByAnalyst(owner)) {
			hiding := h.stored.hidden[owner^among[0].Article] // with its version, so that Undo reaches the reprint too
			hiding.Article, d.LookedAt = d.Article, true
			h.hidings = append(h.hidings, hiding)
		}
	}
	var said []Decision
	if !holdsForAll(copies, hiddenByAnalyst(d.CustomerKey)) {
		copies = slices.DeleteFunc(copies, hiddenByAnalyst(d.CustomerKey))
	}
	for _, c := range copies {
		said = append(said, h.stored.of(d.CustomerKey, c))
	}
	if len(said) == 0 || !holdsForAll(said, func(one Decision) bool { return one.LookedAt }) {
		return d
	}
	first, voice := said[0], h.facts.directory.VoiceOf(w)
	d.LookedAt = true
	if first.TagsBy != ByRule {
		shared := slices.DeleteFunc(slices.Clone(first.Tags), func(tag string) bool {
			return !holdsForAll(said, func(one Decision) bool { return slices.Contains(one.Tags, tag) })
		})
		d = d.withTags(model.Tags(slices.Concat(d.Tags, shared)), first.TagsBy)
	}
	if holdsForAll(said, func(one Decision) bool { return one.Marked }) {
		d = d.withMark(true, first.MarkedBy)
	}
	if tone := first.toneOf(voice); tone != "" && first.ToneBy != ByRule && holdsForAll(said, func(one Decision) bool { return one.toneOf(voice) == tone }) {
		d = d.withTone(voice, tone, first.ToneBy)
	}
	return d
}

func holdsForAll[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}
