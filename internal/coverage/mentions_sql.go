package coverage

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/concern"
	"medya/internal/source"
)

type mentionRow struct {
	WatchID      uint64     `ch:"watch_id"`
	Number       uint64     `ch:"number"`
	Story        uint64     `ch:"story"`
	EventKey     uint64     `ch:"event_key"`
	Source       string     `ch:"source"`
	Outlet       string     `ch:"outlet"`
	Title        string     `ch:"title"`
	Link         string     `ch:"link"`
	Words        []string   `ch:"words"`
	Published    *time.Time `ch:"published"`
	Seen         time.Time  `ch:"seen"`
	FoundAt      time.Time  `ch:"found_at"`
	Dated        time.Time  `ch:"dated"`
	Appeared     time.Time  `ch:"appeared"`
	Updated      time.Time  `ch:"updated"`
	NameRemoved  bool       `ch:"name_removed"`
	IsShown      bool       `ch:"is_shown"`
	FeedID       uint64     `ch:"feed_id"`
	ItemKey      uint64     `ch:"item_key"`
	InHeadline   bool       `ch:"in_headline"`
	Concern      string     `ch:"concern"`
	ConcernWords string     `ch:"concern_words"`
	ImportID     uint64     `ch:"import_id"`
	Medium       string     `ch:"medium"`
	Place        string     `ch:"place"`
	Audience     uint64     `ch:"audience"`
	Value        uint64     `ch:"value"`
	// Order is highest for the row that FINAL would keep. One that has been given its event has the version of the one that had none.
	Order int64 `ch:"row_order"`
	Decision
}

const decisionColumns = "tags, note, marked, looked_at, negative, positive, neutral, tags_by, note_by, marked_by, tone_by"

// mentionColumns are those of a mentionRow but for its Decision. A match's version is the time at which its text was read.
func (s SQL) mentionColumns() string {
	return `watch_id, article AS number, story, source, outlet, title, link, words, published, first_seen AS seen, found_at, dated, name_removed,
		feed_id, item_key, in_headline, concern, concern_words, import_id, medium, place, audience, value,
		if(revised, greatest(first_seen, fromUnixTimestamp64Micro(version, 'UTC')), first_seen) AS updated,
		` + s.EventKey() + " AS event_key, " + s.Appeared() + " AS appeared"
}

// streamMentions reads any number of the picked mentions, with their decisions. It takes an ORDER BY and further conditions.
func (q Query) streamMentions(ctx context.Context, visit func(Mention) error, order string, conditions ...string) error {
	names, err := q.OutletNames()
	if err != nil {
		return err
	}
	s := q.SQL()
	return db.Each(db.ForReport(ctx), q.db, func(r mentionRow) error { return visit(q.mentionOf(r, names)) }, `
		SELECT * EXCEPT (article_key, decided)
		FROM (`+s.Select(s.mentionColumns()+", "+s.ArticleKey()+" AS article_key", conditions...)+`) AS m
		ANY LEFT JOIN (`+s.decisions(decidedKey+" AS decided, "+decisionColumns, hasContent)+`) AS d ON decided = article_key `+order)
}

// readMentions returns the picked mentions of some articles, in no order. It chooses among a row's versions itself, because FINAL
// would read the text of all their neighbours.
func (q Query) readMentions(ctx context.Context, articles []uint64, days ...string) (mentions []Mention, err error) {
	if len(q.watches) == 0 || len(articles) == 0 {
		return nil, nil
	}
	isAmong := "article IN " + db.Keys(articles)
	conditions := []string{isAmong}
	if len(days) > 0 {
		conditions = append(conditions, onDays(days))
		q.filter.Since, _ = time.Parse(time.DateOnly, slices.Min(days)) // which spares the earlier months' decisions
	}
	s := q.SQL()
	newest, decisions := map[uint64]mentionRow{}, map[uint64]Decision{}
	var names *source.OutletLabels
	reads, ctx := errgroup.WithContext(db.ForReport(ctx))
	reads.Go(func() error {
		return db.Each(ctx, q.db, func(r mentionRow) error {
			if known, found := newest[r.WatchID^r.Number]; !found || r.Order > known.Order {
				newest[r.WatchID^r.Number] = r
			}
			return nil
		}, `
			SELECT `+s.mentionColumns()+`, toBool(`+s.isShown()+`) AS is_shown, version * 2 + (event != 0) AS row_order
			FROM medya_data.matches PREWHERE `+s.isAmong(conditions))
	})
	reads.Go(func() (err error) {
		if names, err = q.OutletNames(); err != nil {
			return err
		}
		return q.eachDecision(ctx, isAmong, func(d Decision) { decisions[d.key()] = d })
	})
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	for _, r := range newest {
		if r.Decision = decisions[q.facts.customerOf(r.WatchID)^r.Number]; r.IsShown {
			mentions = append(mentions, q.mentionOf(r, names))
		}
	}
	return mentions, nil
}

func (q Query) mentionOf(r mentionRow, names *source.OutletLabels) Mention {
	w := q.facts.directory.Watch(r.WatchID)
	m := Mention{
		ID: MentionID(w.ID, r.Number), Customer: w.Customer, Watch: w.Name, Source: r.Source, Title: r.Title, Link: r.Link, Published: r.Published,
		FirstSeen: r.Seen, Words: r.Words, Outlet: q.facts.outlets.Of(r.Outlet).Domain, Story: FormatKey(w.ID ^ r.Story), Event: FormatKey(r.EventKey),
		Appeared: r.Appeared, NameRemoved: r.NameRemoved, WatchID: w.ID, Number: r.Number, Report: r.Story, Dated: r.Dated, FoundAt: r.FoundAt, Updated: r.Updated,
		Triage:     Triage{Tags: append([]string{}, r.Tags...), Tone: r.toneOf(q.facts.directory.VoiceOf(w)), Marked: r.Marked},
		InHeadline: r.InHeadline, FeedID: r.FeedID, ItemKey: r.ItemKey,
		Clipping: Clipping{Medium: cmp.Or(r.Medium, Online), Imported: r.ImportID != 0, Place: r.Place, Audience: r.Audience, Value: float64(r.Value) / 100},
	}
	if q.showsConcerns && w.Role != customer.Topic && (m.Tone == "" || m.Tone == Negative) {
		m.Concern, m.ConcernWords = concern.Kind(r.Concern), r.ConcernWords
	}
	if m.OutletName = names.Of(m.Outlet); !q.filter.ForClient {
		m.Note, m.SetBy, m.LookedAt = r.Note, r.SetBy, r.LookedAt
	}
	return m
}

// hasContent leaves out the many decisions that say only that someone has looked.
const hasContent = "(tags_by != '' OR note_by != '' OR marked_by != '' OR tone_by != '')"

// EachMention visits the picked mentions, oldest first.
func (q Query) EachMention(ctx context.Context, visit func(Mention) error) error {
	if q.filter.Limit == 0 {
		return q.streamMentions(ctx, visit, "ORDER BY seen, published, reinterpretAsFixedString(bitXor(watch_id, number)) LIMIT 1 BY watch_id, number")
	}
	keys, err := nearestFirst(q, q.filter.Limit, func(since time.Time) ([]RowKey, error) {
		return db.All[RowKey](db.ForReport(ctx), q.db, q.SQL().Select("watch_id, article, "+Day+" AS day", "first_seen >= "+db.Moment(since))+`
			ORDER BY first_seen DESC, published DESC
			LIMIT `+strconv.Itoa(q.filter.Limit))
	})
	if err != nil || len(keys) == 0 {
		return err
	}
	isLatest := map[uint64]bool{}
	for _, key := range keys {
		isLatest[key.WatchID^key.Article] = true
	}
	mentions, err := q.unfiltered().readMentions(ctx, articlesOf(keys), daysOf(keys)...)
	mentions = slices.DeleteFunc(mentions, func(m Mention) bool { return !isLatest[m.WatchID^m.Number] })
	slices.SortFunc(mentions, func(a, b Mention) int {
		return cmp.Or(a.FirstSeen.Compare(b.FirstSeen), cmp.Or(a.Published, &a.FirstSeen).Compare(*cmp.Or(b.Published, &b.FirstSeen)), cmp.Compare(a.ID, b.ID))
	})
	for i := 0; err == nil && i < len(mentions); i++ {
		err = visit(mentions[i])
	}
	return err
}

// RowKey finds a mention by the table's key.
type RowKey struct {
	WatchID uint64 `ch:"watch_id"`
	Article uint64 `ch:"article"`
	// Day is as the SQL of that name gives it.
	Day string `ch:"day"`
}

func watchesOfKeys(keys []RowKey) (watchIDs []uint64) {
	for _, key := range keys {
		watchIDs = append(watchIDs, key.WatchID)
	}
	return watchIDs
}

func articlesOf(keys []RowKey) (articles []uint64) {
	for _, key := range keys {
		articles = append(articles, key.Article)
	}
	return articles
}

func daysOf(keys []RowKey) (days []string) {
	for _, key := range keys {
		days = append(days, key.Day)
	}
	return days
}

// nearestFirst reads the latest of something from ever further back, until there is enough. So a long period costs
// a busy filter no more than a short one.
func nearestFirst[T any](q Query, enough int, read func(since time.Time) ([]T, error)) ([]T, error) {
	const day = 24 * time.Hour
	end, spans := time.Now(), []time.Duration{14 * day}
	if !q.filter.Until.IsZero() {
		end = earlier(end, q.filter.Until)
	}
	if len(q.customerKeys) > 1 && q.filter.Outlet == "" {
		spans = []time.Duration{day, 14 * day}
	}
	for _, span := range spans {
		if since := end.Add(-span); since.After(q.filter.Since) && !q.filter.OwnFirst {
			if found, err := read(since); err != nil || len(found) >= enough {
				return found, err
			}
		}
	}
	return read(time.Time{})
}

// CountMentions counts the picked mentions.
func (q Query) CountMentions(ctx context.Context) (int, error) {
	return q.db.Count(db.ForReport(ctx), "("+q.SQL().Select("1")+")")
}

// RecordsBegin is when the oldest stored mention of the picked watches was first seen, or the zero time. An uploaded one counts from its day.
func (q Query) RecordsBegin(ctx context.Context) (time.Time, error) {
	begin, err := db.Value[time.Time](ctx, q.db, "SELECT min(first_seen) AS value FROM medya_data.matches WHERE "+q.SQL().isPicked())
	for _, w := range q.watches {
		if w.UploadedFrom != 0 {
			begin = earlier(begin, time.UnixMicro(w.UploadedFrom))
		}
	}
	return db.TimeOrZero(begin), err
}

// DaysBegin is the moment of the oldest article of a customer, or with no name of all, or the zero time if there is none. It stops
// at any article or watch that is over a week old.
func (s Reader) DaysBegin(ctx context.Context, customer string) (time.Time, error) {
	q, err := s.Articles(ctx, Filter{Customer: customer})
	if err != nil {
		return time.Time{}, err
	}
	for _, w := range q.watches {
		if added := time.UnixMicro(w.Added); w.Added > 0 && time.Since(added) > 7*24*time.Hour {
			return added, nil
		}
	}
	of := " FROM medya_data.matches WHERE " + q.SQL().isPicked()
	begin, err := db.Value[time.Time](ctx, q.db,
		"SELECT dated AS value"+of+" AND dated < now() - INTERVAL 7 DAY LIMIT 1 SETTINGS max_threads = 1, max_block_size = 1024")
	if err == nil && begin.IsZero() {
		begin, err = db.Value[time.Time](ctx, q.db, "SELECT min(dated) AS value"+of)
	}
	return db.TimeOrZero(begin), err
}
