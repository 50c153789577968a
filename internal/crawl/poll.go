package crawl

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/cespare/xxhash/v2"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/crawl/websub"
	"medya/internal/db/batch"
	"medya/internal/feed"
	"medya/internal/match"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/words"
)

// timerSlack is how early a timer may fire and still count as due.
const timerSlack = 250 * time.Millisecond

// largeBody is the size from which bodies are parsed one at a time: parsing takes ten times a body's memory.
const largeBody = 1 << 20

// longestPatience is how long the items of a routine poll may wait to be stored with those of others.
const longestPatience = 3 * time.Second

// Fetch requests a feed if it is due or is asked for by hand, and records a failure that is the
// publisher's. An error is a trouble of our own, which never counts against the feed.
func (c *Crawler) Fetch(ctx context.Context, id uint64, byHand bool) (model.Step, error) {
	return c.fetch(ctx, id, attempt{byHand: byHand, fail: c.fail})
}

// FetchBriefly is Fetch, but leaves to that a request that is slow, or a scheduled one that has failed.
func (c *Crawler) FetchBriefly(ctx context.Context, id uint64, byHand bool) (model.Step, error) {
	if byHand {
		return c.fetch(ctx, id, attempt{byHand: true, isBrief: true, fail: c.fail})
	}
	return c.fetch(ctx, id, attempt{isBrief: true, fail: handOver})
}

// attempt is how a feed is to be fetched.
type attempt struct {
	byHand, isBrief bool
	fail            func(*slot, *download, *fetch.Failure) (model.Step, error)
}

func (c *Crawler) fetch(ctx context.Context, id uint64, how attempt) (model.Step, error) {
	return c.withFeed(ctx, id, func(s *slot, f *tracked) (model.Step, error) {
		now := time.Now()
		plan := c.plan(f, now)
		if why, next := refusal(f, plan, how.byHand, now), c.forWorkflow(f, plan); !why.IsZero() || next.MoveTo != nil {
			s.flight.Swap(nil).end()
			return model.Step{Plan: next, Skipped: why.Stored()}, nil
		}
		d := c.spool.take(id)
		// A download that our own trouble kept from being stored is used again, which spares the publisher.
		needsRequest := d == nil || !d.prefetched && (how.byHand || d.settings != f.Version)
		if needsRequest && s.flight.Load() == nil {
			d = &download{feedID: id, at: now, settings: f.Version}
			if !how.byHand {
				d.late = max(now.Sub(plan.Due), 0)
			}
			if !how.byHand && c.Began != nil {
				c.Began(d.late, now)
			}
			c.startFlight(s, d, c.request(f, how.byHand, now))
		}
		if request := s.flight.Load(); request != nil {
			if !request.await(ctx, how.isBrief, f.memory.Schedule.LastPoll.IsZero()) {
				return model.Step{HandedOver: true}, nil
			}
			s.flight.Store(nil)
			d = request.download
			if request.err != nil {
				return c.unanswered(s, d, how, request.err)
			}
		}
		d.byHand = how.byHand
		if d.doc != nil {
			c.spool.put(d)
			return model.Step{Ref: d.ref()}, nil
		}
		return c.keepingOnError(d, func() (model.Step, error) { return c.answered(ctx, s, d, how, plan.Interval) })
	})
}

// keepingOnError puts a download back if a step fails or panics, so that the next try costs the publisher nothing.
func (c *Crawler) keepingOnError(d *download, do func() (model.Step, error)) (step model.Step, err error) {
	err = batch.CatchPanic(func() (err error) {
		step, err = do()
		return err
	})
	if err != nil {
		c.spool.put(d)
	}
	return step, err
}

func (c *Crawler) withFeed(ctx context.Context, id uint64, do func(*slot, *tracked) (model.Step, error)) (model.Step, error) {
	s := c.slot(id)
	s.busy.Lock()
	defer s.busy.Unlock()
	f, err := c.read(ctx, s, id)
	if err != nil {
		return model.Step{}, err
	}
	return do(s, f)
}

// refusal checks again what the workflow decided, because an attempt may start after it was given up.
func refusal(f *tracked, plan schedule.Plan, byHand bool, now time.Time) words.Message {
	switch halt := f.memory.Schedule.Halt; {
	case halt != "" && plan.State != model.Blocked:
		return words.New("%s: `feed resume` tries it again", halt.Message())
	case byHand && (plan.State == model.Paused || plan.State == model.Idle):
	case !plan.State.Polled():
		return plan.State.Message()
	case !byHand && plan.Due.Sub(now) > timerSlack:
		return words.New("the feed is not due")
	}
	return words.Message{}
}

func (c *Crawler) request(f *tracked, byHand bool, now time.Time) fetch.Request {
	request := fetch.Request{URL: f.location, MaxWait: fetch.ShortWait, Subscribers: c.Mirror.Followers(f.ID).All}
	if byHand || !f.memory.Schedule.Turn.IsZero() {
		request.MaxWait = fetch.ReservedWait
	}
	if f.readAs() != f.memory.ReadAs || address.FeedKey(f.URL) != f.memory.ReadAt {
		return request
	}
	return f.memory.Validators.Apply(request, now)
}

func (f *tracked) readAs() string { return f.Charset + f.Timezone }

func (c Config) optionsFor(f source.Feed, response fetch.Response) feed.Options {
	return c.options(f, response.URL, response.Header.Get("Content-Type"))
}

func (c Config) options(f source.Feed, location *url.URL, contentType string) feed.Options {
	options := feed.Options{URL: location, ContentType: contentType, Charset: f.Charset, Zone: c.Mirror.Settings().Zone}
	if zone, err := time.LoadLocation(f.Timezone); err == nil && f.Timezone != "" {
		options.Zone, options.ForceZone = zone, true
	}
	return options
}

func (c *Crawler) unanswered(s *slot, d *download, how attempt, err error) (model.Step, error) {
	f := s.feed
	var failure *fetch.Failure
	var deferred *fetch.DeferredError
	switch {
	case errors.As(err, &failure):
		return how.fail(s, d, failure)
	case errors.As(err, new(*fetch.OutageError)):
		return c.putOff(f, err), nil
	case errors.As(err, new(*fetch.BlockedError)) && c.plan(f, d.at).State != model.Blocked:
		return how.fail(s, d, d.response.Fail(words.Errorf("a redirect was not followed: %s", err)))
	case errors.As(err, new(*fetch.BlockedError)), how.byHand && errors.As(err, &deferred):
	case errors.As(err, &deferred):
		f.memory.Schedule.Turn, f.memory.Crowded = deferred.Until, deferred.Cause.Stored()
	case errors.As(err, new(*fetch.DisallowedError)):
		f.memory.Schedule.Halt, f.memory.Schedule.Error = model.Disallowed, words.Of(err).Stored()
	default:
		return model.Step{}, err
	}
	plan, saveErr := c.save(s, nil)
	return model.Step{Plan: plan, Skipped: words.Of(err).Stored()}, saveErr
}

// putOff records nothing of a poll that met an outage of our own. The feed stays due, and is woken when that ends.
func (c *Crawler) putOff(f *tracked, outage error) model.Step {
	plan := c.plan(f, time.Now())
	next := c.forWorkflow(f, plan)
	wait := plan.Retries.Wait(plan.Failures)
	c.Waiting.add(f.Workflow())
	if c.Config.Fetch.Network.Outage().IsZero() { // it ended too soon to wake this feed
		wait = min(wait, time.Second)
	}
	next.Wait = max(next.Wait, wait)
	return model.Step{Plan: next, Skipped: words.New("it is no fault of the site's: %s", outage).Stored()}
}

func (c *Crawler) answered(ctx context.Context, s *slot, d *download, how attempt, interval schedule.Interval) (model.Step, error) {
	f, response := s.feed, d.response
	if !d.prefetched && f.memory.Schedule.Turn.IsZero() {
		f.memory.Crowded = ""
		if response.Waited > interval.Every && !f.memory.Schedule.LastPoll.IsZero() {
			f.memory.Crowded = words.New(fetch.Crowded).Stored()
		}
	}
	d.prefetched, d.settings = false, f.Version
	d.bytes, d.bodyKey = len(response.Body), xxhash.Sum64(response.Body)
	switch {
	case response.Status == http.StatusNotModified && f.memory.Validators.LastBody.IsZero():
		return how.fail(s, d, response.Fail(words.Errorf("HTTP 304 Not Modified, to a request that was not conditional")))
	case response.Status == http.StatusNotModified, d.bodyKey == f.memory.BodyKey && f.readAs() == f.memory.ReadAs:
		return c.accept(ctx, s, d)
	}
	if _, err := feed.Recognise(response.Body, c.optionsFor(f.Feed, response)); err != nil {
		return how.fail(s, d, response.Fail(err))
	}
	c.spool.put(d)
	return model.Step{Ref: d.ref()}, nil
}

// Parse reads the download that Fetch left. A body that cannot be read is the publisher's failure.
func (c *Crawler) Parse(ctx context.Context, id uint64, ref int64) (model.Step, error) {
	return c.withFeed(ctx, id, func(s *slot, f *tracked) (model.Step, error) {
		d := c.spool.take(id)
		if d == nil || d.ref() != ref {
			return model.Step{}, ErrNotSpooled
		} else if d.doc != nil {
			c.spool.put(d)
			return model.Step{Ref: ref}, nil
		}
		return c.keepingOnError(d, func() (model.Step, error) { return c.parse(s, d) })
	})
}

func (c *Crawler) parse(s *slot, d *download) (model.Step, error) {
	if d.bytes > largeBody {
		c.parsingLarge.Lock()
		defer c.parsingLarge.Unlock()
	}
	doc, err := feed.Parse(d.response.Body, c.optionsFor(s.feed.Feed, d.response))
	if err == nil {
		err = doc.Unreadable()
	}
	if err != nil {
		return c.fail(s, d, d.response.Fail(err))
	}
	d.doc, d.response.Body = &doc, nil
	c.spool.put(d)
	return model.Step{Ref: d.ref()}, nil
}

// Match stores the parsed items and their mentions, and only then the validators.
func (c *Crawler) Match(ctx context.Context, id uint64, ref int64) (model.Step, error) {
	return c.withFeed(ctx, id, func(s *slot, f *tracked) (model.Step, error) {
		d := c.spool.take(id)
		if d == nil || d.ref() != ref || d.doc == nil {
			return model.Step{}, ErrNotSpooled
		}
		return c.keepingOnError(d, func() (model.Step, error) { return c.accept(ctx, s, d) })
	})
}

func (d *download) poll(outcome string, status int, took time.Duration) *source.Poll {
	return &source.Poll{
		FeedID: d.feedID, At: d.at.Add(d.response.Waited).UTC(), Outcome: outcome, Status: uint16(status), Bytes: uint32(d.bytes),
		DurationMS: uint32(took.Milliseconds()), LateMS: uint32(min(d.late+d.response.Waited, 30*24*time.Hour).Milliseconds()),
	}
}

func (c *Crawler) fail(s *slot, d *download, failure *fetch.Failure) (model.Step, error) {
	f, now := s.feed, time.Now()
	f.memory.Schedule = f.memory.Schedule.AfterFailure(failure.Failure, c.plan(f, now).Retries, now)
	poll := d.poll(source.Failed, failure.Status, failure.Took)
	poll.Error = failure.Cause
	plan, err := c.save(s, poll)
	return model.Step{Plan: plan, Poll: poll.Result()}, err
}

// accept ends a poll that was answered with a working feed, by storing whatever is new in it.
func (c *Crawler) accept(ctx context.Context, s *slot, d *download) (model.Step, error) {
	f := s.feed
	mergedInto, err := c.followMove(ctx, f, d.response)
	if err != nil {
		return model.Step{}, err
	}
	write, patience := source.SaveStatus, time.Duration(0)
	// Nobody waits for a routine poll's record, and to lose it in a crash costs only a request: the items are stored first.
	wasRoutine := f.status.State == string(model.Active) && !f.memory.Schedule.LastPoll.IsZero() && f.status.SettingsVersion == f.Version
	if wasRoutine && !d.byHand && mergedInto == "" && c.laneOf(f) == c.lane.Number {
		write, patience = source.SaveStatusSoon, min(time.Duration(f.status.IntervalSeconds)*time.Second/20, longestPatience)
	}
	f.memory.MergedInto = mergedInto
	poll := d.poll(source.Unchanged, d.response.Status, d.response.Took)
	if mergedInto != "" { // the items and the validators are the other feed's
		f.memory.Schedule = f.memory.Schedule.AfterMerge(mergedInto, time.Now())
	} else if err := c.storeItems(f, d, poll, patience); err != nil {
		return model.Step{}, err
	}
	plan, err := c.saveWith(write, s, poll)
	return model.Step{Plan: plan, Poll: poll.Result()}, err
}

// storeItems also notes in the feed and in the poll what the download has shown.
func (c *Crawler) storeItems(f *tracked, d *download, poll *source.Poll, patience time.Duration) (err error) {
	var tally match.Tally
	var dates []time.Time
	if d.doc != nil {
		newest, stale := f.ageOf(d)
		listing := feed.Listing{
			FeedID: f.ID, Source: f.Source, Tags: f.Tags, Items: d.doc.Items, Partial: d.doc.Partial, Reread: f.readAs() != f.memory.ReadAs, Stale: stale,
		}
		tally, err = c.Ingester.IngestWithin(patience, listing, f.memory.Schedule.LastPoll)
		if err != nil {
			return err
		}
		poll.Outcome, poll.New, poll.Updated, poll.Removed = source.Changed, uint32(tally.New), uint32(tally.Updated), uint32(tally.Removed)
		for _, item := range d.doc.Items {
			dates = append(dates, item.Published)
		}
		f.status.Title, f.status.Warnings = d.doc.Title, d.doc.Warnings
		f.memory.Newest = newest
		if len(d.doc.Items) > 0 {
			f.memory.Outlet = feed.UsualOutlet(d.doc.Items, f.Source)
		}
		f.memory.BodyKey, f.memory.ReadAs = d.bodyKey, f.readAs()
		f.memory.Topic = websub.Discover(d.response.Header, websub.Topic{Hub: d.doc.Hub, Self: d.doc.Self}, d.response.URL)
		if tally.New+tally.Pushed > 0 {
			f.memory.HubMissed = tally.New > 0 && c.WebSub.Live(f.subscription, f.memory.Topic, time.Now())
		}
	}
	success := schedule.Success{Bytes: d.bytes, Took: d.response.Took, CrawlDelay: d.response.CrawlDelay, Dates: dates, New: tally.New, Pushed: tally.Pushed}
	f.memory.ReadAt, f.memory.Turn = address.FeedKey(f.URL), turn{d.response.Server, (d.response.Took + c.Config.Fetch.Gap).Milliseconds()}
	f.memory.Validators = f.memory.Validators.After(d.response, tally.New+tally.Updated+tally.Removed > 0, d.at)
	f.memory.Schedule = f.memory.Schedule.AfterSuccess(success, time.Now(), rand.Float64())
	poll.PossibleGap = f.memory.Schedule.PossibleGap
	return nil
}

// ageOf compares a download with the newest copy so far. Dates that were read in another zone, or at another
// address, say nothing about it.
func (f *tracked) ageOf(d *download) (newest feed.Age, stale bool) {
	if f.readAs() == f.memory.ReadAs && address.FeedKey(f.URL) == f.memory.ReadAt {
		newest = f.memory.Newest
	}
	modified, _ := http.ParseTime(d.response.Header.Get("Last-Modified")) // one that cannot be read is absent
	return newest.After(feed.Age{Modified: modified, Built: d.doc.Built}, time.Now())
}
