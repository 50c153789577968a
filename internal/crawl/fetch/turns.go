package fetch

import (
	"context"
	"slices"
	"sync"
	"time"

	"medya/internal/words"
)

// How long a request may wait for its turn before it is told to come back later.
const (
	// ShortWait is for a poll, which should not tie up a worker while it waits.
	ShortWait = 15 * time.Second
	// ReservedWait is for a poll that comes back at the time it was given.
	ReservedWait = 5 * time.Minute
	// LongWait is for discovery, which cannot resume half-way.
	LongWait = 48 * time.Hour
)

// DeferredError says that the server has no turn soon. It is nobody's failure.
type DeferredError struct {
	Until time.Time
	Cause words.Message
}

func (e *DeferredError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *DeferredError) Message() words.Message {
	english := e.Cause.String() + "; the next turn is at " + e.Until.UTC().Format(time.RFC3339)
	return words.New("%s; the next turn is at %s", e.Cause, e.Until).WithEnglish(english)
}

// turns lets one request at a time through for each key, in order of arrival, with a pause between them.
type turns struct {
	cause words.Text

	mu     sync.Mutex
	lines  map[string]*line
	pruned time.Time
}

type line struct {
	// queue's first member has the turn, and its channel is closed.
	queue []chan struct{}
	ended time.Time
	// took is a running mean of a turn's length, from which waits are estimated.
	took time.Duration
	// reserved is the first time not yet promised to a deferred request. Reserving keeps sharing fair.
	reserved time.Time
}

// take waits for a turn. The caller must call done, saying whether it made a request.
func (t *turns) take(ctx context.Context, key string, pause, maxWait time.Duration) (done func(requested bool), err error) {
	l, turn, err := t.join(key, pause, maxWait)
	if err != nil {
		return nil, err
	}
	giveUp := time.NewTimer(2 * maxWait)
	defer giveUp.Stop()
	select {
	case <-turn:
		t.mu.Lock()
		rest := time.Until(l.ended.Add(pause))
		t.mu.Unlock()
		err = sleep(ctx, rest)
	case <-ctx.Done():
		err = ctx.Err()
	case <-giveUp.C:
		t.mu.Lock()
		err = t.reserve(l, pause)
		t.mu.Unlock()
	}
	if err != nil {
		t.leave(l, turn, time.Time{})
		return nil, err
	}
	started := time.Now()
	return func(requested bool) {
		if !requested {
			started = time.Time{}
		}
		t.leave(l, turn, started)
	}, nil
}

func (t *turns) join(key string, pause, maxWait time.Duration) (*line, chan struct{}, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	l := t.line(key)
	if l.wait(pause) > maxWait || maxWait <= ShortWait && time.Until(l.reserved) > maxWait {
		return nil, nil, t.reserve(l, pause)
	}
	turn := make(chan struct{})
	l.queue = append(l.queue, turn)
	if len(l.queue) == 1 {
		close(turn)
	}
	return l, turn, nil
}

// noteRequest starts the pause after a request that took no turn.
func (t *turns) noteRequest(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.line(key).ended = time.Now()
}

func (t *turns) line(key string) *line {
	t.prune()
	if t.lines[key] == nil {
		t.lines[key] = &line{}
	}
	return t.lines[key]
}

func (l *line) wait(pause time.Duration) time.Duration {
	return max(time.Until(l.ended.Add(pause)), 0) + time.Duration(len(l.queue))*(l.took+pause)
}

func (t *turns) reserve(l *line, pause time.Duration) error {
	until := time.Now().Add(l.wait(pause))
	if l.reserved.After(until) {
		until = l.reserved
	}
	l.reserved = until.Add(l.took + pause)
	return &DeferredError{Until: until, Cause: words.New(t.cause)}
}

func (t *turns) leave(l *line, turn chan struct{}, started time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !started.IsZero() {
		l.ended = time.Now()
		l.took += (l.ended.Sub(started) - l.took) / 4
	}
	place := slices.Index(l.queue, turn)
	l.queue = slices.Delete(l.queue, place, place+1)
	if place == 0 && len(l.queue) > 0 {
		close(l.queue[0])
	}
}

// prune forgets lines that have been idle for longer than any pause.
func (t *turns) prune() {
	const idle = 2 * time.Hour
	if t.lines == nil {
		t.lines = map[string]*line{}
	}
	if time.Since(t.pruned) < idle {
		return
	}
	t.pruned = time.Now()
	for key, l := range t.lines {
		if len(l.queue) == 0 && time.Since(l.ended) > idle && time.Since(l.reserved) > 0 {
			delete(t.lines, key)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}
