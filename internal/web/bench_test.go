package web

import (
	"crypto/rand"
	"net/http"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"medya/internal/account"
	"medya/internal/api"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
)

// aYearOfUse is 10 million mentions of 2,000 watches in 5,000 outlets, and 100,000 feeds polled hourly for
// two days. Low numbers are the busy watches and outlets.
var aYearOfUse = []string{
	`INSERT INTO medya_data.watches (id, customer, name, query, version)
	SELECT number + 1, 'customer' || toString(number % 200), 'watch' || toString(number), 'Lodos', 1 FROM numbers(2000)`,

	`INSERT INTO medya_data.customers (name, plan, active, version) SELECT 'customer' || toString(number), 'free', true, 1 FROM numbers(200)`,

	`INSERT INTO medya_data.matches (watch_id, article, link_key, story, source, title, link, words, first_seen, found_at, version, outlet)
	SELECT 1 + toUInt64(2000 * pow(cityHash64(story, 1) % 1000000 / 1e6, 3)), cityHash64(number) AS article, cityHash64(number, 2),
		cityHash64(intDiv(number, 3), 3) AS story, 'outlet' || toString(toUInt64(5000 * pow(article % 1000000 / 1e6, 3))) || '.example' AS source,
		'Lodos Havayolları ' || hex(story) || ' seferlerini haftada yedi güne çıkarıyor', 'https://' || source || '/haber/' || hex(article),
		['Lodos'], now64() - toIntervalMillisecond((10000000 - number) * 3140) AS seen, seen, 1, source
	FROM numbers(10000000)`,

	`INSERT INTO medya_data.recent_text (feed_id, item_key, article, source, title, summary, link, first_seen, version, outlet)
	SELECT 1, article, article, source, title, repeat('Şirket yaz tarifesini duyurdu. ', 6) || if(article % 20 = 0, 'Faizler düştü.', ''),
		link, first_seen, 1, source
	FROM medya_data.matches WHERE first_seen > now() - INTERVAL 70 HOUR`,
	`INSERT INTO medya_data.outlet_names SELECT cityHash64(number), 'outlet' || toString(number % 5000) || '.example', ` +
		`'Gazete ' || toString(number), 1 FROM numbers(100000)`,

	`INSERT INTO medya_data.hidden SELECT watch_id, article, true, 1 FROM medya_data.matches WHERE article % 10000 = 0`,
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

// BenchmarkPages fails for a page whose median answer takes 300 ms or more.
func BenchmarkPages(b *testing.B) {
	f := newFixture(b)
	db := connect(b, f.server.WorkerDSN)
	for _, statement := range aYearOfUse {
		must(b, db.Exec(b.Context(), statement))
	}
	for merges := uint64(1); merges > 0; time.Sleep(time.Second) { // loading a year at once leaves some
		must(b, db.QueryRow(b.Context(), "SELECT count() FROM system.merges").Scan(&merges))
	}
	for _, page := range benchmarkedPages(b, f, db) {
		b.Run(page.name, func(b *testing.B) {
			if median := timeAnswers(b, page.site, page.path); median >= 300*time.Millisecond {
				b.Errorf("the median answer took %v", median)
			}
		})
	}
}

type benchmarkedPage struct {
	name, path string
	site       http.Handler
}

func benchmarkedPages(b testing.TB, f *fixture, db driver.Conn) []benchmarkedPage {
	var feed uint64
	must(b, db.QueryRow(b.Context(), "SELECT cityHash64(toUInt64(7))").Scan(&feed))
	var event string
	must(b, db.QueryRow(b.Context(),
		"SELECT lower(hex(reinterpretAsFixedString(bitXor(watch_id, story)))) FROM medya_data.matches WHERE watch_id = 1 LIMIT 1").Scan(&event))
	atomToken, err := customer.ShareWatch(b.Context(), f.DB, 1)
	must(b, err)
	token, err := f.Service.AsAdmin("benchmark", caller.Progress{}).Accounts.AddToken(b.Context(), rand.Text(),
		account.AccessEdit{Role: new("analyst"), AllCustomers: new(true)})
	must(b, err)

	private, public, routes := Private(f.Config), Public(f.Config), api.Handler(f.Service, f.Log)
	withToken := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer "+token.Secret)
		routes.ServeHTTP(w, r)
	})
	theEnd := coverage.CursorAt(uint64(time.Now().Add(time.Hour).UnixMicro()))
	return []benchmarkedPage{
		{"front page", "/", private},
		{"an event", "/events/" + event + "?watch=1", private},
		{"page 20", "/?page=20", private},
		{"30 days", "/?period=30d", private},
		{"90 days", "/?period=90d", private},
		{"year", "/?period=1y", private},
		{"year of a customer", "/?period=1y&customer=customer7", private},
		{"year of the busiest watch", "/?period=1y&watch=1", private},
		{"year of a quiet watch", "/?period=1y&watch=700", private},
		{"year of an outlet", "/?period=1y&outlet=outlet900.example", private},
		{"trying a query", "/try?q=faiz", private},
		{"trying a query that matches everything", "/try?q=Lodos", private},
		{"feeds", "/feeds", private},
		{"feeds page 1000", "/feeds?page=1000", private},
		{"feed search", "/feeds?q=outlet77", private},
		{"feed", "/feeds/" + formatID(feed), private},
		{"metrics", "/metrics", private},
		{"site owners", "/", public},
		{"atom", customer.AtomPath(atomToken), public},
		// The first request for mentions makes the log of the whole year, which shows as the worst time.
		{"API mentions", api.Prefix + "/mentions?customer=customer7", withToken},
		{"API mentions with nothing new", api.Prefix + "/mentions?customer=customer7&after=" + theEnd, withToken},
		{"API count", api.Prefix + "/mentions/count?customer=customer7&period=30d", withToken},
		{"API events", api.Prefix + "/events?customer=customer7&period=30d", withToken},
		{"API watches", api.Prefix + "/watches?customer=customer7", withToken},
		{"API outlets", api.Prefix + "/outlets", withToken},
		{"API feeds", api.Prefix + "/feeds", withToken},
	}
}
