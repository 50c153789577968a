package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"medya/internal/source"
)

const (
	soakFeedLength = 20
	soakNewsChance = 0.1
	importStep     = 10 * time.Second
	onTime         = 10 * time.Second
	// recordedWithin is how long after its start a routine poll reaches ClickHouse.
	recordedWithin = 10 * time.Second
)

// soakReport has the polls and CPU of a period, and the memory and disk at its end.
type soakReport struct {
	Feeds          int     `json:"feeds"`
	Seconds        float64 `json:"seconds"`
	Polls          uint64  `json:"polls"`
	Changed        uint64  `json:"changed"`
	Failed         uint64  `json:"failed"`
	PollsPerSecond float64 `json:"polls_per_second"`
	LateP50        uint32  `json:"late_p50_ms"`
	LateP99        uint32  `json:"late_p99_ms"`
	LateMax        uint32  `json:"late_max_ms"`
	OnTimeShare    float64 `json:"share_under_10s"`
	// Overdue counts the feeds that are still waiting, whose lateness no poll has recorded yet.
	Overdue       uint64      `json:"overdue_feeds"`
	OverdueMax    int64       `json:"overdue_max_ms"`
	Medya         processCost `json:"medya"`
	ClickHouse    processCost `json:"clickhouse"`
	Temporal      processCost `json:"temporal,omitzero"`
	PostgreSQL    processCost `json:"postgresql,omitzero"`
	PeakRSS       float64     `json:"peak_sampled_rss_mb"`
	TemporalDBMB  float64     `json:"temporal_db_mb"`
	TemporalWALMB float64     `json:"temporal_wal_mb"`
}

type processCost struct {
	RSS        float64 `json:"rss_mb"`
	Anonymous  float64 `json:"anonymous_rss_mb"`
	CPUPerPoll float64 `json:"cpu_ms_per_poll"`
}

type sample struct {
	at               time.Time
	main, clickHouse usage
	// temporal and postgres are zero while Temporal is a part of main.
	temporal, postgres usage
}

func soak(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("soak", flag.ExitOnError)
	binary, profiles := binaryFlag(flags), profileFlag(flags)
	feeds := flags.Int("feeds", 20_000, "the number of feeds")
	interval := flags.Duration("interval", 10*time.Minute, "every feed's interval")
	span := flags.Duration("for", 30*time.Minute, "how long to measure, once every feed has been read")
	workers := flags.Int("workers", 0, "run so many workers against a Temporal server on PostgreSQL, in place of `medya up`")
	flags.Bool("json", true, "accepted for scripts; the result is always one line of JSON")
	if err := parse(flags, args); err != nil {
		return err
	} else if *interval <= 0 || *span <= 0 {
		return errors.New("--interval and --for must be positive")
	}
	report, err := measureSoak(ctx, *binary, soakPlan{*feeds, *workers, *interval, *span, soakNewsChance, *profiles})
	if err != nil {
		return err
	}
	return printJSON(report)
}

type soakPlan struct {
	feeds, workers int
	interval, span time.Duration
	newsChance     float64
	profiles       string
}

func measureSoak(ctx context.Context, binary string, plan soakPlan) (soakReport, error) {
	l := newLanguage()
	p, err := startPublishers(ctx, l, plan.feeds, soakFeedLength, plan.newsChance)
	if err != nil {
		return soakReport{}, err
	}
	defer p.stop()
	m, err := startMedya(ctx, binary, l.watchList(), plan.workers,
		"--min-interval", plan.interval.String(), "--max-interval", plan.interval.String(), "--profile-listen="+plan.profiles)
	if err != nil {
		return soakReport{}, err
	}
	defer m.stop()
	if err := m.importEvenly(ctx, p, plan.interval); err != nil {
		return soakReport{}, err
	}
	report, err := m.observe(ctx, plan.span)
	report.Feeds = plan.feeds
	return report, err
}

// importEvenly spreads the first polls, and so all later ones, over the interval.
func (m *medya) importEvenly(ctx context.Context, p *publishers, interval time.Duration) error {
	urls, start := p.urls(), time.Now()
	steps := min(max(int(interval/importStep), 10), len(urls))
	for step := range steps {
		from, to := len(urls)*step/steps, len(urls)*(step+1)/steps
		if err := m.importFeeds(ctx, urls[from:to]); err != nil {
			return err
		}
		if err := sleep(ctx, time.Until(start.Add(interval*time.Duration(step+1)/time.Duration(steps)))); err != nil {
			return err
		}
		progress("imported %d of %d feeds; %d feed requests so far", to, len(urls), p.seen().requests)
	}
	if err := m.awaitPolls(ctx, p, start, 2*time.Second); err != nil {
		return err
	}
	progress("every feed has been read, %v after the first import", time.Since(start).Round(time.Second))
	return nil
}

// observe prints the figures of each minute, and returns those of the whole span.
func (m *medya) observe(ctx context.Context, span time.Duration) (soakReport, error) {
	first, err := m.sample()
	if err != nil {
		return soakReport{}, err
	}
	last, peakRSS := first, 0.0
	for end := first.at.Add(span); last.at.Before(end); {
		if err := sleep(ctx, min(time.Until(last.at.Add(time.Minute)), time.Until(end))); err != nil {
			return soakReport{}, err
		}
		next, err := m.sample()
		if err != nil {
			return soakReport{}, err
		}
		if err := sleep(ctx, recordedWithin); err != nil {
			return soakReport{}, err
		}
		minute, err := m.report(ctx, last, next)
		if err != nil {
			return soakReport{}, err
		}
		progress("%v: %v", next.at.Sub(first.at).Round(time.Second), minute)
		last, peakRSS = next, max(peakRSS, next.main.rssMB+next.clickHouse.rssMB+next.temporal.rssMB+next.postgres.rssMB)
	}
	whole, err := m.report(ctx, first, last)
	whole.PeakRSS = peakRSS
	return whole, err
}

func (m *medya) sample() (sample, error) {
	main, clickHouse, err := m.usage()
	s := sample{at: time.Now(), main: main, clickHouse: clickHouse}
	if err == nil && m.own != nil {
		err = m.own.fill(&s)
	}
	return s, err
}

// These read the tables behind the views, whose joins would add to the cost that is being measured.
const (
	pollsQuery = `
		SELECT count(), countIf(new > 0), countIf(outcome = ?), countIf(late_ms < ?), quantileExact(0.5)(late_ms),
			quantileExact(0.99)(late_ms), max(late_ms)
		FROM medya_data.polls
		WHERE toUnixTimestamp64Milli(at) >= ? AND toUnixTimestamp64Milli(at) < ?`
	overdueQuery = `
		SELECT count(), max(waited)
		FROM (SELECT ? - toUnixTimestamp64Milli(next_poll) AS waited FROM medya_data.feed_status FINAL)
		WHERE waited > ?`
)

func (m *medya) report(ctx context.Context, from, to sample) (r soakReport, err error) {
	var punctual uint64
	if err := m.db.QueryRow(ctx, pollsQuery, source.Failed, onTime.Milliseconds(), from.at.UnixMilli(), to.at.UnixMilli()).
		Scan(&r.Polls, &r.Changed, &r.Failed, &punctual, &r.LateP50, &r.LateP99, &r.LateMax); err != nil {
		return r, err
	}
	perPoll := func(total float64) float64 { return rounded(total / float64(max(r.Polls, 1))) }
	cost := func(from, to usage) processCost {
		return processCost{RSS: to.rssMB, Anonymous: to.anonymousMB, CPUPerPoll: perPoll(float64((to.cpu - from.cpu).Milliseconds()))}
	}
	r.Seconds = rounded(to.at.Sub(from.at).Seconds())
	r.PollsPerSecond, r.OnTimeShare = rounded(float64(r.Polls)/to.at.Sub(from.at).Seconds()), perPoll(float64(punctual))
	r.Medya, r.ClickHouse = cost(from.main, to.main), cost(from.clickHouse, to.clickHouse)
	r.Temporal, r.PostgreSQL = cost(from.temporal, to.temporal), cost(from.postgres, to.postgres)
	r.TemporalDBMB, r.TemporalWALMB = m.fileMB("temporal.db"), m.fileMB("temporal.db-wal")
	err = m.db.QueryRow(ctx, overdueQuery, to.at.UnixMilli(), onTime.Milliseconds()).Scan(&r.Overdue, &r.OverdueMax)
	return r, err
}

func (m *medya) fileMB(name string) float64 {
	file, err := os.Stat(m.data().Path(name))
	if err != nil {
		return 0
	}
	return rounded(float64(file.Size()) / (1 << 20))
}

func (r soakReport) String() string {
	return fmt.Sprintf("%.1f polls/s, %d failed; late p50 %d, p99 %d, max %d ms; %.2f%% under %v, %d overdue; medya %v; ClickHouse %v; temporal.db %.0f MB",
		r.PollsPerSecond, r.Failed, r.LateP50, r.LateP99, r.LateMax, 100*r.OnTimeShare, onTime, r.Overdue, r.Medya, r.ClickHouse, r.TemporalDBMB)
}

func (c processCost) String() string {
	return fmt.Sprintf("%.0f MB (%.0f anonymous), %.1f CPU ms a poll", c.RSS, c.Anonymous, c.CPUPerPoll)
}
