package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

const (
	dayOutlets, dayNationals, dayCustomers, watchesOfCustomer = 1500, 40, 40, 10
	// The outlets publish dayItems, of which a tenth are mentions. The busiest hour has 1 + rhythm times the mean.
	dayItems, reprintedShare, rhythm = 50_000, 0.6, 0.9
	dayAnalysts, clickEvery          = 3, 15 * time.Second
)

// dayReport is of one stretch of time.
type dayReport struct {
	Seconds         float64 `json:"seconds"`
	ByMention       delays  `json:"alerts_by_mention"`
	ByEvent         delays  `json:"alerts_by_event"`
	Pages           delays  `json:"pages"`
	Cores           float64 `json:"cores"`
	ClickHouseCores float64 `json:"of_which_clickhouse"`
	PeakRSS         float64 `json:"peak_sampled_rss_mb"`
	DiskMB          float64 `json:"disk_mb"`
}

// delays are in seconds.
type delays struct {
	Count  int     `json:"count"`
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Worst  float64 `json:"worst"`
}

func delaysOf(all []time.Duration) delays {
	if len(all) == 0 {
		return delays{}
	}
	slices.Sort(all)
	at := func(share float64) float64 { return rounded(all[int(math.Ceil(share*float64(len(all))))-1].Seconds()) }
	return delays{len(all), at(0.5), at(0.99), at(1)}
}

// agency is an installation at work, with the clocks on it.
type agency struct {
	*medya
	press *publishers

	mu sync.Mutex
	// timed has the delays of the stretch so far, by a webhook's type or "page".
	timed map[string][]time.Duration
}

func (a *agency) note(what string, took time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timed[what] = append(a.timed[what], took)
}

func agencyDay(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("day", flag.ExitOnError)
	binary := binaryFlag(flags)
	span := flags.Duration("for", 30*time.Minute, "how long to measure; a day's rhythm is gone through in that time, at a day's mean pace")
	interval := flags.Duration("interval", 5*time.Minute, "every feed's interval, and the time of warming up")
	imported := flags.Int("import", 20_000, "the number of feeds that are imported afterwards; may be 0")
	pace := flags.Float64("pace", 1, "how many times a real day's news there is, for more alerts to time")
	profiles := profileFlag(flags)
	if err := parse(flags, args); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	l := newLanguage()
	a, err := openAgency(ctx, *binary, l, *interval, "--profile-listen="+*profiles)
	if err != nil {
		return err
	}
	defer a.press.stop()
	defer a.stop()
	go a.publish(ctx, *span, *pace)
	if err := a.importEvenly(ctx, a.press, *interval); err != nil {
		return err
	}
	for analyst := range dayAnalysts {
		go func() { cancel(a.click(ctx, analyst)) }()
	}
	var result struct {
		Day    dayReport `json:"day"`
		Import dayReport `json:"during_import,omitzero"`
	}
	if result.Day, err = a.measure(ctx, func(ctx context.Context) error { return sleep(ctx, *span) }); err == nil && *imported > 0 {
		progress("the day: %+v", result.Day)
		result.Import, err = a.measure(ctx, func(ctx context.Context) error { return a.importMany(ctx, l, *imported) })
	}
	if err != nil {
		return err
	}
	return printJSON(result)
}

// publish gives the national outlets a quarter of the items. An agency's story is reprinted six times on average.
func (a *agency) publish(ctx context.Context, span time.Duration, pace float64) {
	const reprintsOfStory, nationalShare = 6, 0.25
	for began, story := time.Now(), 1; ctx.Err() == nil; {
		perSecond := pace * dayItems / (24 * time.Hour).Seconds() * (1 + rhythm*math.Sin(2*math.Pi*float64(time.Since(began))/float64(span)))
		time.Sleep(time.Duration(rand.ExpFloat64() / perSecond * float64(time.Second)))
		outlet := a.press.outlets[rand.IntN(dayOutlets)]
		if rand.Float64() < nationalShare {
			outlet = a.press.outlets[rand.IntN(dayNationals)]
		}
		if rand.Float64() >= reprintedShare {
			a.press.publish(outlet, 0)
		} else if a.press.publish(outlet, story); rand.IntN(reprintsOfStory) == 0 {
			story++
		}
	}
}

func (a *agency) click(ctx context.Context, analyst int) error {
	for nth := analyst; sleep(ctx, rand.N(2*clickEvery)) == nil; nth++ {
		customer := "customer=" + dayCustomer(rand.IntN(dayCustomers))
		path := []string{"/desk", "/?view=unread&" + customer, "/?period=30d&" + customer, "/?view=unread&" + customer, "/report?" + customer}[nth%5]
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.web+path, nil)
		if err != nil {
			return err
		}
		request.SetBasicAuth("", dayPassword)
		began := time.Now()
		answer, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		_, _ = io.Copy(io.Discard, answer.Body)
		if _ = answer.Body.Close(); answer.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answered %s", path, answer.Status)
		}
		a.note("page", time.Since(began))
	}
	return nil
}

// importMany brings news that no watch finds, so that only the day's own alerts are timed.
func (a *agency) importMany(ctx context.Context, l *language, feeds int) error {
	unwatched := *l
	unwatched.watches = l.watches[dayCustomers*watchesOfCustomer:]
	p, err := startPublishers(ctx, &unwatched, dayOutlets+feeds, soakFeedLength, 0)
	if err != nil {
		return err
	}
	defer p.stop()
	if err := a.importFeeds(ctx, p.urls()[dayOutlets:]); err != nil { // the first have the addresses of the day's outlets
		return err
	}
	return a.up.await(ctx, "the import", 5*time.Second, func() (bool, error) {
		read, err := a.count(ctx, "SELECT uniqExact(feed_id) FROM medya_data.polls")
		return read == dayOutlets+feeds, err
	})
}

// measure reports on the time that some work takes.
func (a *agency) measure(ctx context.Context, work func(context.Context) error) (r dayReport, err error) {
	a.mu.Lock()
	clear(a.timed)
	a.mu.Unlock()
	first, err := a.sample()
	last, done := first, make(chan error, 1)
	go func() { done <- work(ctx) }()
	for isDone, sampleErr := false, error(nil); !isDone && err == nil; err = cmp.Or(err, sampleErr) {
		select {
		case err = <-done:
			isDone = true
		case <-time.After(time.Second):
		}
		last, sampleErr = a.sample()
		r.PeakRSS = max(r.PeakRSS, last.main.rssMB+last.clickHouse.rssMB)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	took, clickHouse := last.at.Sub(first.at).Seconds(), (last.clickHouse.cpu - first.clickHouse.cpu).Seconds()
	r.ByMention, r.ByEvent, r.Pages = delaysOf(a.timed["mention"]), delaysOf(a.timed["event"]), delaysOf(a.timed["page"])
	r.Seconds, r.ClickHouseCores, r.Cores = rounded(took), rounded(clickHouse/took), rounded(((last.main.cpu-first.main.cpu).Seconds()+clickHouse)/took)
	_ = filepath.Walk(string(a.data()), func(_ string, file fs.FileInfo, err error) error {
		if err == nil && !file.IsDir() { // a part may be merged away meanwhile
			r.DiskMB += float64(file.Size()) / (1 << 20)
		}
		return nil
	})
	r.DiskMB = math.Round(r.DiskMB)
	return r, err
}
