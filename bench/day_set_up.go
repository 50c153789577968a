package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/simulator/mailbox"
)

const dayPassword = "an agency's day"

func dayCustomer(n int) string { return fmt.Sprint("musteri", n) }

// aYearOfCoverage has as many mentions for each past day as the outlets bring in one. Low numbers are the busy watches.
const aYearOfCoverage = `
	INSERT INTO medya_data.matches (watch_id, article, link_key, story, event, source, title, link, words, first_seen, found_at, version, outlet)
	WITH (SELECT groupArray(id) FROM medya_data.live_watches) AS watches
	SELECT watches[1 + toUInt64(length(watches) * pow(story % 1000000 / 1e6, 2))], cityHash64(number) AS article, cityHash64(number, 2),
		cityHash64(intDiv(number, 3), 3) AS story, story, 'yayin' || toString(article % 1500) || '.example' AS source,
		'Şirket ' || hex(story) || ' yeni tesisini törenle hizmete açtı', 'https://' || source || '/haber/' || hex(article), ['Şirket'],
		now64() - INTERVAL 1 HOUR - toIntervalMillisecond((1825000 - number) * 17200) AS seen, seen, 1, source
	FROM numbers(1825000)`

// openAgency gives each customer ten watches, a mail alert, a digest, and two webhooks that are timed: by mention and by event.
func openAgency(ctx context.Context, binary string, l *language, interval time.Duration, flags ...string) (*agency, error) {
	box, boxErr := mailbox.ListenSMTP(ctx)
	press, err := startPublishers(ctx, l, dayOutlets, soakFeedLength, 0)
	if err := cmp.Or(boxErr, err); err != nil {
		return nil, err
	}
	for _, o := range press.outlets { // what they list at first is too old for an alert
		for i := range o.published {
			o.published[i] = o.published[i].AddDate(0, 0, -3)
		}
	}
	list := "name,query,customer,role\n"
	for i, w := range l.watches[:dayCustomers*watchesOfCustomer] {
		role := []string{"own", "competitor", "topic"}[i/dayCustomers%3]
		list += fmt.Sprintf("takip-%d,\"%s\",%s,%s\n", i, strings.ReplaceAll(w.query, `"`, `""`), dayCustomer(i%dayCustomers), role)
	}
	a := &agency{press: press, timed: map[string][]time.Duration{}}
	a.medya, err = startMedya(ctx, binary, list, 0, append(flags, "--no-backups", "--smtp-url="+box.URL(), "--web-password="+dayPassword,
		"--min-interval="+interval.String(), "--max-interval="+interval.String())...)
	if err != nil {
		return nil, err
	}
	hook := httptest.NewServer(http.HandlerFunc(a.receive))
	context.AfterFunc(ctx, hook.Close)
	progress("adding a year of coverage, the alerts and the digests")
	err = cmp.Or(a.db.Exec(ctx, aYearOfCoverage), a.db.Exec(ctx, "OPTIMIZE TABLE medya_data.matches FINAL"))
	adding, addingCtx := errgroup.WithContext(ctx)
	adding.SetLimit(8)
	for n := range dayCustomers {
		name := dayCustomer(n)
		for _, command := range [][]string{
			{"alert", "add", "--customer", name, "--role", "own", "--per", "event", "--email", name + "@example.com"},
			{"alert", "add", "--customer", name, "--webhook", hook.URL}, {"alert", "add", "--customer", name, "--per", "event", "--webhook", hook.URL},
			{"digest", "add", name, "--email", name + "@example.com"},
		} {
			adding.Go(func() error { _, err := output(a.command(addingCtx, command...)); return err })
		}
	}
	if err := cmp.Or(err, adding.Wait()); err != nil {
		a.stop()
		return nil, err
	}
	return a, nil
}

// receive times a call from the answer that first had its article.
func (a *agency) receive(_ http.ResponseWriter, r *http.Request) {
	var call struct{ Type, Link string }
	_ = json.NewDecoder(r.Body).Decode(&call) // an empty one is not timed
	if at, was := a.press.answeredAt(call.Link); was {
		a.note(call.Type, time.Since(at))
	}
}
