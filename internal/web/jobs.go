package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/caller"
	"medya/internal/service"
)

const (
	longestJob, jobKept = 30 * time.Minute, time.Hour
	// mostJobs is how many one person may have running on a worker.
	mostJobs = 4
	// briefJob is how long a form waits before it shows progress.
	briefJob = 2 * time.Second
)

// result makes the page that tells of a job, in the language of whoever looks.
type result func(*visit) error

// job is work that goes on without the request that began it. Only the worker that runs it can tell of it.
type job struct {
	owner, do string
	// session is the only one that is shown the result, which may hold links for passwords.
	session     string
	typed       url.Values
	began       time.Time
	done, total atomic.Int64
	// upload is kept for the form that follows a preview. The lock of all jobs guards it.
	upload *upload

	ended  chan struct{}
	result result
	err    error
}

func (j *job) hasEnded() bool {
	select {
	case <-j.ended:
		return true
	default:
		return false
	}
}

func (j *job) count(_ string, total int) func(int) {
	j.done.Store(0)
	j.total.Store(int64(total))
	return func(n int) { j.done.Add(int64(n)) }
}

type jobs struct {
	mu   sync.Mutex
	byID map[string]*job
}

func (all *jobs) add(j *job) (id string, hasRoom bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	maps.DeleteFunc(all.byID, func(_ string, old *job) bool { return time.Since(old.began) > jobKept })
	running := 0
	for _, other := range all.byID {
		if other.owner == j.owner && !other.hasEnded() {
			running++
		}
		if other.session == j.session && other.owner == j.owner && j.upload != nil { // so that one file at most is held for each person
			other.upload = nil
		}
	}
	if running >= mostJobs {
		return "", false
	}
	id = rand.Text()
	all.byID[id] = j
	return id, true
}

func (all *jobs) find(id, owner, session string) (*job, bool) {
	all.mu.Lock()
	defer all.mu.Unlock()
	j, found := all.byID[id]
	return j, found && j.owner == owner && j.session == session
}

// upload is a file that a form was given.
type upload struct {
	name    string
	content []byte
}

// uploadOf gives the file of an earlier job, or nil.
func uploadOf(v *visit, id string) *upload {
	j, found := v.site.jobs.find(id, v.Actor.Name, cookieValue(v.r, sessionCookie))
	if !found {
		return nil
	}
	v.site.jobs.mu.Lock()
	defer v.site.jobs.mu.Unlock()
	return j.upload
}

// startJob runs an admin's form in the background, and leads to its own page, which must be served withJob.
func startJob(v *visit, work func(context.Context, service.Admin) (result, error)) error {
	return startJobOn(v, nil, func(ctx context.Context, progress caller.Progress) (result, error) {
		return work(ctx, v.admin.WithProgress(progress))
	})
}

func startJobOn(v *visit, file *upload, work func(context.Context, caller.Progress) (result, error)) error {
	j := &job{
		upload: file,
		owner:  v.Actor.Name, session: cookieValue(v.r, sessionCookie), do: v.r.URL.Query().Get("do"),
		typed: v.r.PostForm, began: time.Now(), ended: make(chan struct{}),
	}
	id, hasRoom := v.site.jobs.add(j)
	if !hasRoom {
		return v.refuse("You have %d of these running. Wait for one to end.", mostJobs)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.ctx()), longestJob)
	go func() {
		defer close(j.ended)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil { // as net/http does for a request, or it would end the crawling too
				j.err = fmt.Errorf("panic: %v", cause)
			}
		}()
		j.result, j.err = work(ctx, caller.Progress{Counting: j.count})
	}()
	select {
	case <-j.ended:
	case <-time.After(briefJob):
	}
	return v.redirect(v.here("job", id))
}

// withJob shows, in place of a page, how the job that its form began stands.
func (s *site) withJob(under string, page handler) handler {
	return func(v *visit) error {
		id := v.r.URL.Query().Get("job")
		j, found := s.jobs.find(id, v.Actor.Name, cookieValue(v.r, sessionCookie))
		switch {
		case id == "":
			return page(v)
		case !found:
			v.Problem = v.say("That report is no longer kept. The log of changes has what was done.")
			return page(v)
		case !j.hasEnded():
			v.w.Header().Set("Refresh", "2")
			return v.show(screen{Under: under, Heading: v.say("Working…"), IsNarrow: true, Cards: []card{{
				ID: "working", Text: v.say("This page renews itself. The work goes on if you leave."), Progress: &progress{int(j.done.Load()), int(j.total.Load())},
			}}})
		case j.err == nil:
			return j.result(v)
		}
		problem, isRefused := v.explain(j.err)
		if !isRefused {
			return j.err
		}
		v.Problem, v.typed, v.refused = problem, j.typed, j.do
		return page(v)
	}
}
