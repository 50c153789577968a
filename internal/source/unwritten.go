package source

import (
	"context"
	"sync"
	"time"

	"medya/internal/db"
)

// unwrittenFor is how long the records of routine polls are gathered. An insert costs as much for one row as for hundreds.
const unwrittenFor = 5 * time.Second

// unwritten holds the statuses and polls that wait to be inserted together.
type unwritten struct {
	// flushing lets one insert through at a time.
	flushing sync.Mutex

	mu     sync.Mutex
	writes []statusWrite
	latest map[uint64]*FeedStatus
	timer  *time.Timer
	// isStuck is set while inserts fail, so that nothing more piles up.
	isStuck bool
}

// SaveStatusSoon is SaveStatus without the wait. LoadFeed sees the status at once, and all others within seconds.
func SaveStatusSoon(conn *db.DB, status *FeedStatus, poll *Poll) error {
	status.Version = db.NextVersion(status.Version)
	if !keepUnwritten(conn, statusWrite{new(*status), poll}) {
		return SaveStatus(conn, status, poll)
	}
	return nil
}

func keepUnwritten(conn *db.DB, write statusWrite) (isKept bool) {
	u := &batchesOf(conn).unwritten
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.isStuck {
		return false
	} else if len(u.writes) == 0 {
		u.latest = map[uint64]*FeedStatus{}
		flushLater(conn)
	}
	u.writes, u.latest[write.status.ID] = append(u.writes, write), write.status
	return true
}

func flushLater(conn *db.DB) {
	if batchesOf(conn).unwritten.timer != nil {
		batchesOf(conn).unwritten.timer.Stop()
	}
	batchesOf(conn).unwritten.timer = time.AfterFunc(unwrittenFor, func() { _ = FlushStatuses(conn) }) // the next poll meets the error itself
}

func (u *unwritten) statusOf(feedID uint64) *FeedStatus {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.latest[feedID]
}

// FlushStatuses inserts what SaveStatusSoon has gathered. If that fails, it is tried again later.
func FlushStatuses(conn *db.DB) error {
	u := &batchesOf(conn).unwritten
	u.flushing.Lock()
	defer u.flushing.Unlock()
	u.mu.Lock()
	taken := u.writes
	u.mu.Unlock()

	ctx, cancel := context.WithTimeout(context.Background(), unwrittenFor)
	defer cancel()
	err := writeStatuses(ctx, conn, taken)

	u.mu.Lock()
	defer u.mu.Unlock()
	u.isStuck = err != nil
	if err == nil {
		u.writes = u.writes[len(taken):]
	}
	if len(u.writes) > 0 {
		flushLater(conn)
	}
	for _, write := range taken {
		if err == nil && u.latest[write.status.ID] == write.status {
			delete(u.latest, write.status.ID)
		}
	}
	return err
}
