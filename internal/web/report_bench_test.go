package web

import (
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"
)

// aCustomersYear is 300,000 mentions of 200,000 articles in one customer's 12 watches, beside 700,000 of other customers'.
// They are in 3,000 outlets and 40,000 events, and a tenth have a tone.
var aCustomersYear = []string{
	`INSERT INTO medya_data.customers (name, label, active, version) SELECT 'customer' || toString(number) AS name, name, true, 1 FROM numbers(10)`,
	`INSERT INTO medya_data.watches (id, customer, name, query, role, version)
	SELECT number + 1, 'customer' || toString(intDiv(number, 12)), 'watch' || toString(number), 'Lodos',
		multiIf(number % 12 < 2, 'own', number % 12 < 7, 'competitor', 'topic'), 1 FROM numbers(120)`,
	`INSERT INTO medya_data.outlets (domain, name, kind, province, reach, version)
	SELECT 'outlet' || toString(number) || '.example', 'Gazete ' || toString(number), if(number < 50, 'national', 'local'),
		if(number < 50, '', 'İl ' || toString(number % 81)), intDiv(3000000, number + 1), 1 FROM numbers(3000)`,

	`INSERT INTO medya_data.matches (watch_id, article, link_key, story, event, source, title, link, words, first_seen, found_at, version, outlet)
	WITH number < 300000 AS ours, if(ours, intDiv(number * 2, 3), number) AS nth, if(ours, nth / 200000, (number - 300000) / 700000) AS age
	SELECT if(ours, 1 + (cityHash64(nth) % 12 + number % 3) % 12, 13 + number % 108),
		cityHash64(nth) AS article, cityHash64(nth, 2), cityHash64(intDiv(nth, 2), 3),
		cityHash64(intDiv(nth, 5), 4), 'outlet' || toString(toUInt64(3000 * pow(cityHash64(nth, 5) % 1000000 / 1e6, 3))) || '.example' AS source,
		'Lodos Havayolları ' || hex(article) || ' seferlerini haftada yedi güne çıkarıyor', 'https://' || source || '/haber/' || hex(article),
		['Lodos'], now64() - toIntervalSecond(toUInt64(age * 363 * 86400)) AS seen, seen, 1, source
	FROM numbers(1000000)`,
	decideOf("article % 10 = 0"),
	`INSERT INTO medya_data.report_profiles (customer, message_names, message_queries, version)
	VALUES ('customer0', ['Sefer', 'Yeşil', 'Yatırım'], ['sefer', 'yeşil OR sürdürülebilir*', 'yatırım'], 1)`,
	`INSERT INTO medya_data.hidden (watch_id, article, hidden, version) SELECT watch_id, article, true, 1 FROM medya_data.matches WHERE article % 1000 = 1`,
}

// BenchmarkReport fails if a median answer is over its budget.
func BenchmarkReport(b *testing.B) {
	const usual = 3 * time.Second
	f := newFixture(b)
	db := connect(b, f.server.WorkerDSN)
	for _, statement := range aCustomersYear {
		must(b, db.Exec(b.Context(), statement))
	}
	pages := Private(f.Config)
	for _, page := range []struct {
		name, path string
		budget     time.Duration
	}{
		{"page of a year", "/report?period=1y", usual},
		{"file of a year", "/report/export?format=html&period=1y", usual},
		{"90 days against those before", "/report?period=90d", usual},
		{"mentions of a year", "/?period=1y", usual},
		{"PDF of 30 days", "/report/export?format=pdf&period=30d", time.Second},
		{"workbook of 30 days", "/report/export?format=xlsx&period=30d", usual},
		{"workbook of a year", "/report/export?format=xlsx&period=1y", usual},
	} {
		b.Run(page.name, func(b *testing.B) {
			if median, _ := timeAnswers(b, pages, page.path+"&customer=customer0", nil); median >= page.budget {
				b.Errorf("the median answer took %v", median)
			}
		})
	}
}

// timeAnswers reports the median time in which a page is answered, and that of its first request. With forms it posts them in turn.
func timeAnswers(b *testing.B, site http.Handler, path string, forms []url.Values) (median, first time.Duration) {
	var took []time.Duration
	for b.Loop() {
		form, status := url.Values(nil), http.StatusOK
		if forms != nil {
			form = forms[len(took)%len(forms)]
		}
		if path == "/triage" {
			status = http.StatusSeeOther
		}
		started := time.Now()
		a := ask(b, site, path, form)
		took = append(took, time.Since(started))
		a.is(status).lacks("No mentions here", "No feeds", "Nothing was found")
	}
	first, median = took[0], slices.Sorted(slices.Values(took))[len(took)/2]
	b.ReportMetric(float64(median.Milliseconds()), "median-ms")
	b.ReportMetric(float64(first.Milliseconds()), "first-ms")
	return median, first
}
