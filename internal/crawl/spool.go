package crawl

import (
	"container/list"
	"sync"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/feed"
	"medya/internal/words"
)

const (
	spoolBytes = 256 << 20
	spoolAge   = 10 * time.Minute
)

// ErrNotSpooled means that a download is no longer in memory. The poll is fetched again, and that is
// nobody's failure.
var ErrNotSpooled = words.Errorf("the download is no longer in this worker's memory")

// download is a body on its way from Fetch through Parse to Match.
type download struct {
	feedID   uint64
	at       time.Time
	late     time.Duration
	response fetch.Response
	bytes    int
	bodyKey  uint64
	doc      *feed.Document
	// prefetched marks discovery's answer, which spares the publisher the first poll's request.
	prefetched bool
	byHand     bool
	// settings is the version of the feed's settings with which it was requested.
	settings int64
}

func (d *download) ref() int64 { return d.at.UnixMicro() }

// spool holds each feed's latest download, so that no body passes through Temporal. The oldest go first.
type spool struct {
	mu     sync.Mutex
	order  list.List
	byFeed map[uint64]*list.Element
	bytes  int
}

func (s *spool) put(d *download) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byFeed == nil {
		s.byFeed = map[uint64]*list.Element{}
	}
	s.remove(d.feedID)
	s.byFeed[d.feedID] = s.order.PushBack(d)
	s.bytes += d.bytes
	for s.order.Len() > 1 {
		oldest := s.order.Front().Value.(*download)
		if s.bytes <= spoolBytes && time.Since(oldest.at) < spoolAge {
			break
		}
		s.remove(oldest.feedID)
	}
}

func (s *spool) hasPrefetched(feedID uint64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	element := s.byFeed[feedID]
	return element != nil && element.Value.(*download).prefetched && time.Since(element.Value.(*download).at) < spoolAge
}

// take removes and returns a feed's download, or nil.
func (s *spool) take(feedID uint64) *download {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.remove(feedID); d != nil && time.Since(d.at) < spoolAge {
		return d
	}
	return nil
}

func (s *spool) remove(feedID uint64) *download {
	element := s.byFeed[feedID]
	if element == nil {
		return nil
	}
	d := s.order.Remove(element).(*download)
	delete(s.byFeed, feedID)
	s.bytes -= d.bytes
	return d
}
