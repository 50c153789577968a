package store

import (
	"context"
	"sync"
	"time"

	"medya/internal/model"
)

// unwrittenFor is how long the records of routine polls are gathered. An insert costs as much for one row as for hundreds.
const unwrittenFor = 5 * time.Second

// unwritten holds the statuses and polls that wait to be inserted together.
type unwritten struct {
	// flushing lets one insert through at a time.
	flushing sync.Mutex

	mu     sync.Mutex
	writes []statusWrite
	latest map[uint64]*model.FeedStatus
	timer  *time.Timer
	// isStuck is set while inserts fail, so that nothing more piles up.
	isStuck bool
}

// SaveStatusSoon is SaveStatus without the wait. LoadFeed sees the status at once, and all others within seconds.
func (s *Store) SaveStatusSoon(status *model.FeedStatus, poll *model.Poll) error {
	status.Version = nextVersion(status.Version)
	if !s.keepUnwritten(statusWrite{new(*status), poll}) {
		return s.SaveStatus(status, poll)
	}
	return nil
}

func (s *Store) keepUnwritten(write statusWrite) (isKept bool) {
	u := &s.unwritten
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.isStuck {
		return false
	} else if len(u.writes) == 0 {
		u.latest = map[uint64]*model.FeedStatus{}
		s.flushLater()
	}
	u.writes, u.latest[write.status.ID] = append(u.writes, write), write.status
	return true
}

func (s *Store) flushLater() {
	if s.unwritten.timer != nil {
		s.unwritten.timer.Stop()
	}
	s.unwritten.timer = time.AfterFunc(unwrittenFor, func() { _ = s.FlushStatuses() }) // the next poll meets the error itself
}

func (u *unwritten) statusOf(feedID uint64) *model.FeedStatus {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.latest[feedID]
}

// FlushStatuses inserts what SaveStatusSoon has gathered. If that fails, it is tried again later.
func (s *Store) FlushStatuses() error {
	u := &s.unwritten
	u.flushing.Lock()
	defer u.flushing.Unlock()
	u.mu.Lock()
	taken := u.writes
	u.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), unwrittenFor)
	defer cancel()
	err := s.writeStatuses(ctx, taken)

	u.mu.Lock()
	defer u.mu.Unlock()
	u.isStuck = err != nil
	if err == nil {
		u.writes = u.writes[len(taken):]
	}
	if len(u.writes) > 0 {
		s.flushLater()
	}
	for _, write := range taken {
		if err == nil && u.latest[write.status.ID] == write.status {
			delete(u.latest, write.status.ID)
		}
	}
	return err
}
