package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"medya/internal/simulator"
)

const (
	feedPath = "/rss"
	maxFeeds = 1_000_000
	// backlogSpacing keeps a feed's next scheduled poll well beyond the end of a comparison.
	backlogSpacing = time.Hour
)

// publishers serves feeds that each have a loopback address of their own.
type publishers struct {
	language *language
	length   int
	// newsChance is the chance that a conditional request finds a new item.
	newsChance float64
	outlets    []*outlet
	byHost     map[string]*outlet
	server     *http.Server

	mu      sync.Mutex
	traffic traffic
	// answered has when each link that carries news was first served.
	answered map[string]time.Time
}

// traffic describes the requests for feeds since the last reset.
type traffic struct {
	first                 time.Time
	requests, notModified int
}

// outlet keeps only its items' dates, from which the text can be written again, so that many fit in memory.
type outlet struct {
	number    int
	host      string
	published []time.Time
	prepared  []byte
	// reprints has, by an item's number, the story that it carries in place of one of its own. unserved are the links of the latest.
	reprints map[int]int
	unserved []string
}

func startPublishers(ctx context.Context, l *language, feeds, length int, newsChance float64) (*publishers, error) {
	if feeds < 1 || feeds > maxFeeds {
		return nil, fmt.Errorf("--feeds must be from 1 to %d", maxFeeds)
	}
	listener, err := listenOnAllLoopback(ctx)
	if err != nil {
		return nil, fmt.Errorf("start the publishers: %w", err)
	}
	p := &publishers{language: l, length: length, newsChance: newsChance, byHost: map[string]*outlet{}, answered: map[string]time.Time{}}
	port, now := listener.Addr().(*net.TCPAddr).Port, time.Now()
	for n := range feeds {
		o := &outlet{number: n, host: fmt.Sprintf("127.%d.%d.%d:%d", 1+n/250/250, n/250%250, 1+n%250, port)}
		for age := length - 1; age >= 0; age-- {
			o.published = append(o.published, now.Add(-time.Duration(age)*backlogSpacing-rand.N(backlogSpacing)))
		}
		p.outlets, p.byHost[o.host] = append(p.outlets, o), o
	}
	p.server = &http.Server{Handler: p, ReadHeaderTimeout: time.Minute, IdleTimeout: 15 * time.Second}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

func (p *publishers) stop() { _ = p.server.Close() }

func (p *publishers) urls() []string {
	var urls []string
	for _, o := range p.outlets {
		urls = append(urls, "http://"+o.host+feedPath)
	}
	return urls
}

// prepareRound adds items to one feed in so many, and writes the documents, so that writing them is not timed.
func (p *publishers) prepareRound(newItems, oneIn int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, o := range p.outlets {
		for i := 0; i < newItems && o.number%oneIn == 0; i++ {
			o.published = append(o.published, time.Now())
		}
		o.prepared = p.document(o)
	}
	p.traffic = traffic{}
}

func (p *publishers) seen() traffic {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.traffic
}

var slugLetters = strings.NewReplacer(" ", "-", "ç", "c", "ğ", "g", "ı", "i", "ö", "o", "ş", "s", "ü", "u")

func (p *publishers) item(o *outlet, n int) simulator.Item {
	title, summary := p.language.story(o.number, n)
	if story, isReprint := o.reprints[n]; isReprint {
		title, summary = p.language.story(maxFeeds, story)
	}
	link := fmt.Sprintf("http://%s/haber/%s-%d", o.host, slugLetters.Replace(title), n)
	return simulator.Item{ID: link, Link: link, Title: title, Summary: summary, Published: o.published[n]}
}

// publish gives an outlet a new item: an agency's story if that is not 0, and else one of its own.
func (p *publishers) publish(o *outlet, story int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if o.reprints == nil {
		o.reprints = map[int]int{}
	}
	if story != 0 {
		o.reprints[len(o.published)] = story
	}
	o.published, o.prepared = append(o.published, time.Now()), nil
	o.unserved = append(o.unserved, p.item(o, len(o.published)-1).Link)
}

func (p *publishers) answeredAt(link string) (time.Time, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	at, was := p.answered[link]
	return at, was
}

func (p *publishers) document(o *outlet) []byte {
	var items []simulator.Item
	for n := len(o.published) - 1; len(items) < p.length; n-- {
		items = append(items, p.item(o, n))
	}
	return (&simulator.Feed{Title: fmt.Sprint("Gazete ", o.number)}).Document(items...)
}

func (p *publishers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	o := p.byHost[r.Host]
	if o == nil || r.URL.Path != feedPath {
		http.NotFound(w, r)
		return
	}
	body, etag := p.answer(o, r.Header.Get("If-None-Match"))
	w.Header().Set("ETag", etag)
	if body == nil {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.Header().Set("Content-Type", "application/rss+xml; charset=utf-8")
	_, _ = w.Write(body)
}

// answer gives no body to a reader that has the present one.
func (p *publishers) answer(o *outlet, knownETag string) (body []byte, etag string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.traffic.requests++
	if p.traffic.first.IsZero() {
		p.traffic.first = time.Now()
	}
	if knownETag != "" && rand.Float64() < p.newsChance {
		o.published, o.prepared = append(o.published, time.Now()), nil
	}
	for _, link := range o.unserved {
		p.answered[link] = time.Now()
	}
	o.unserved = nil
	switch etag = fmt.Sprintf(`"%d"`, len(o.published)); {
	case etag == knownETag:
		p.traffic.notModified++
		return nil, etag
	case o.prepared != nil:
		return o.prepared, etag
	}
	return p.document(o), etag
}
