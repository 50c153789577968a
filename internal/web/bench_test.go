package web

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"medya/internal/account"
	"medya/internal/api"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
)

// decideOf gives a tone to the articles that meet a condition, and some of those a tag, a note or a mark.
func decideOf(condition string) string {
	return `INSERT INTO medya_data.decisions (customer_key, article, link_key, first_seen, looked_at, negative, positive, neutral, tone_by, tags, tags_by,
		note, note_by, marked, marked_by, version)
	SELECT xxHash64(customer), article, link_key, first_seen, true, if(link_key % 3 = 0, [watch_id], []), if(link_key % 3 = 1, [watch_id], []),
		if(link_key % 3 = 2, [watch_id], []), 'a', if(link_key % 10 = 0, ['kriz'], []) AS tags, if(empty(tags), '', 'a'),
		if(link_key % 200 = 0, 'Muhabir arandı', '') AS note, if(note = '', '', 'a'), link_key % 500 = 0 AS marked, if(marked, 'a', ''), 2
	FROM medya_data.matches AS m JOIN medya_data.watches AS w ON w.id = m.watch_id WHERE ` + condition
}

// aYearOfUse is 10 million mentions of 200 customers' 2,000 watches in 5,000 outlets, and 100,000 feeds polled hourly for
// two days. Low numbers are the busy watches and outlets. A tenth of the mentions are an article's second, and a fifth are triaged.
var aYearOfUse = []string{
	`INSERT INTO medya_data.watches (id, customer, name, query, role, version)
	SELECT number + 1, 'customer' || toString(number % 200), 'watch' || toString(number), 'Lodos',
		multiIf(number < 400, 'own', number < 1200, 'competitor', 'topic'), 1 FROM numbers(2000)`,

	`INSERT INTO medya_data.customers (name, plan, active, version) SELECT 'customer' || toString(number), 'free', true, 1 FROM numbers(200)`,

	`INSERT INTO medya_data.matches (watch_id, article, link_key, story, source, title, link, words, first_seen, found_at, version, outlet)
	WITH number % 10 = 9 AS is_second, number - is_second AS nth
	SELECT 1 + (toUInt64(2000 * pow(cityHash64(story, 1) % 1000000 / 1e6, 3)) + 200 * is_second) % 2000, cityHash64(nth) AS article, cityHash64(nth, 2),
		cityHash64(intDiv(nth, 3), 3) AS story, 'outlet' || toString(toUInt64(5000 * pow(article % 1000000 / 1e6, 3))) || '.example' AS source,
		'Lodos Havayolları ' || hex(story) || if(story % 20 = 0, ' yeni uçağını teslim aldı', ' seferlerini haftada yedi güne çıkarıyor'),
		'https://' || source || '/haber/' || hex(article), ['Lodos'], now64() - toIntervalMillisecond((10000000 - nth) * 3140) AS seen, seen, 1, source
	FROM numbers(10000000)`,
	decideOf("article % 5 = 0"),

	`INSERT INTO medya_data.recent_text (feed_id, item_key, article, source, title, summary, link, first_seen, version, outlet)
	SELECT 1, article, article, source, title, repeat('Şirket yaz tarifesini duyurdu. ', 6) || if(article % 20 = 0, 'Faizler düştü.', ''),
		link, first_seen, 1, source
	FROM medya_data.matches WHERE first_seen > now() - INTERVAL 70 HOUR`,
	`INSERT INTO medya_data.outlet_names SELECT cityHash64(number), 'outlet' || toString(number % 5000) || '.example', ` +
		`'Gazete ' || toString(number), 1 FROM numbers(100000)`,

	`INSERT INTO medya_data.hidden (watch_id, article, hidden, version) SELECT watch_id, article, true, 1 FROM medya_data.matches WHERE article % 10000 = 0`,
	`INSERT INTO medya_data.takedowns (article, version) SELECT article, 1 FROM medya_data.matches WHERE article % 10000 = 1`,

	`INSERT INTO medya_data.feed_settings (id, workflow_id, source, tags, added_at, version)
	SELECT cityHash64(number), 'feed/' || toString(number), 'outlet' || toString(number % 5000) || '.example', ['ulusal'], now() - INTERVAL 1 YEAR, 1
	FROM numbers(100000)`,

	`INSERT INTO medya_data.feed_addresses
	SELECT id, 'https://' || source || '/rss/' || workflow_id, id, 1 FROM medya_data.feed_settings`,

	`INSERT INTO medya_data.feed_status (id, state, title, interval_seconds, reason, last_poll, next_poll, last_item, items_a_day, memory, version)
	SELECT id, multiIf(id % 50 = 0, 'stopped', id % 50 = 1, 'backoff', 'active'), 'Gazete ' || workflow_id, 3600, 'every 1 h: about 5 items a day',
		now(), now() + 3600, now() - id % 100000, 5, repeat(hex(id), 30), 1
	FROM medya_data.feed_settings`,

	`INSERT INTO medya_data.polls (feed_id, at, outcome, status, possible_gap)
	SELECT cityHash64(number % 100000), now() - intDiv(number, 100000) * 3600, 'changed', 200, cityHash64(number) % 2000 = 0 FROM numbers(4800000)`,
}

// The times within which pages must answer.
const (
	ofACustomer    = 100 * time.Millisecond
	ofTheBusiest   = 250 * time.Millisecond
	ofAnyOtherPage = 300 * time.Millisecond
)

// BenchmarkPages fails for a page whose median answer, or whose first, is over its time.
func BenchmarkPages(b *testing.B) {
	f := newFixture(b)
	db := connect(b, f.server.WorkerDSN)
	for _, statement := range aYearOfUse {
		must(b, db.Exec(b.Context(), statement))
	}
	// A worker does these, the first within an hour of a month's last change and the second as it starts.
	for _, table := range []string{"matches", "decisions"} {
		must(b, db.Exec(b.Context(), "OPTIMIZE TABLE medya_data."+table+" FINAL"))
	}
	must(b, coverage.KeepUp(b.Context(), f.DB))
	for merges := uint64(1); merges > 0; time.Sleep(time.Second) { // loading a year at once leaves some
		must(b, db.QueryRow(b.Context(), "SELECT count() FROM system.merges").Scan(&merges))
	}
	// Today's mentions and decisions are never in one part, so FINAL has work to do.
	for range 3 {
		must(b, db.Exec(b.Context(), "INSERT INTO medya_data.matches SELECT * FROM medya_data.matches WHERE first_seen > now() - INTERVAL 2 HOUR LIMIT 2000"))
	}
	for _, page := range benchmarkedPages(b, f, db) {
		b.Run(page.name, func(b *testing.B) {
			if median, first := timeAnswers(b, page.site, page.path, page.forms); max(median, first) >= page.within {
				b.Errorf("the median answer took %v and the first %v, of %v", median, first, page.within)
			}
		})
	}
}

type benchmarkedPage struct {
	name, path string
	site       http.Handler
	within     time.Duration
	forms      []url.Values
}

// benchmarkedPages has customer7, with 90,000 articles, stand for a customer. The busiest has 740,000.
func benchmarkedPages(b testing.TB, f *fixture, db driver.Conn) (pages []benchmarkedPage) {
	var feed uint64
	must(b, db.QueryRow(b.Context(), "SELECT cityHash64(toUInt64(7))").Scan(&feed))
	admin := f.Service.AsAdmin("benchmark", caller.Progress{})
	events, _, err := admin.Coverage.Events(b.Context(), coverage.Filter{Customer: "customer7"}, 100, 20)
	must(b, err)
	var clicks []url.Values
	for _, e := range events {
		clicks = append(clicks, url.Values{
			"back": {"customer=customer7&period=7d"}, "event": {e.ID}, "set": {coverage.Negative}, "customer": {"customer7"}, "seen": {reportsOfEvents(e)},
		})
	}
	atomToken, err := customer.ShareWatch(b.Context(), f.DB, 1)
	must(b, err)
	token, err := admin.Accounts.AddToken(b.Context(), rand.Text(), account.AccessEdit{Role: new("analyst"), AllCustomers: new(true)})
	must(b, err)

	private, public, routes := Private(f.Config), Public(f.Config), api.Handler(f.Service, f.Log)
	withToken := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+token.Secret)
		routes.ServeHTTP(w, r)
	})
	add := func(site http.Handler, within time.Duration, namesAndPaths ...string) {
		for pair := range slices.Chunk(namesAndPaths, 2) {
			pages = append(pages, benchmarkedPage{name: pair[0], path: pair[1], site: site, within: within})
		}
	}
	const its = "?customer=customer7"
	theEnd := coverage.CursorAt(uint64(time.Now().Add(time.Hour).UnixMicro()))
	add(private, ofAnyOtherPage,
		"the desk", "/", "all customers", "/?view=all", "page 20", "/?page=20", "30 days", "/?period=30d", "90 days", "/?period=90d", "year", "/?period=1y",
		"year of an outlet", "/?period=1y&outlet=outlet900.example", "trying a query", "/try?q=faiz", "trying a query that matches everything", "/try?q=Lodos",
		"feeds", "/feeds", "feeds page 1000", "/feeds?page=1000", "feed search", "/feeds?q=outlet77", "feed", "/feeds/"+formatID(feed), "metrics", "/metrics")
	add(public, ofAnyOtherPage, "site owners", "/")
	add(withToken, ofAnyOtherPage, "API outlets", api.Prefix+"/outlets", "API feeds", api.Prefix+"/feeds")
	add(private, ofACustomer,
		"week of a customer", "/"+its, "its unread", "/"+its+"&view=unread", "its negative month", "/"+its+"&period=30d&tone=negative",
		"its year", "/"+its+"&period=1y", "year of a quiet watch", "/?period=1y&watch=700", "a search of its month", "/"+its+"&period=30d&search=uçak",
		"a search of its year", "/"+its+"&period=1y&search=uçak", "an event", "/events/"+events[0].ID, "an article", "/articles/"+events[0].First().ID,
		"its report of 30 days", "/report"+its, "its report of a year", "/report"+its+"&period=1y", "its settings", "/customer?name=customer7")
	add(public, ofACustomer, "atom", customer.AtomPath(atomToken))
	add(withToken, ofACustomer,
		"API mentions", api.Prefix+"/mentions"+its, "API mentions with nothing new", api.Prefix+"/mentions"+its+"&after="+theEnd,
		"API count", api.Prefix+"/mentions/count"+its+"&period=30d", "API coverage", api.Prefix+"/coverage"+its,
		"API events", api.Prefix+"/events"+its+"&period=30d", "API watches", api.Prefix+"/watches"+its)
	add(private, ofTheBusiest, "year of the busiest customer", "/?period=1y&customer=customer0", "year of the busiest watch", "/?period=1y&watch=1")
	return append(pages, benchmarkedPage{"a triage click", "/triage", private, ofACustomer, clicks[:10]},
		benchmarkedPage{"a key, with its row", "/row?do=triage", private, ofACustomer, clicks[10:]})
}
