package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"

	"medya/internal/model/address"
	"medya/internal/words"
)

const (
	// evidenceWait is how long a silent request waits for any other to be answered, before sites are asked on purpose.
	evidenceWait = 2 * time.Second
	// probePause is the time between two rounds of asking, for as long as an outage lasts.
	probePause   = 3 * time.Second
	probeTimeout = 10 * time.Second
	// Witnesses is how many sites are asked in one round.
	Witnesses = 4
)

// OutageError says that a request failed because of our own network. It is nobody's failure.
type OutageError struct{ Cause words.Message }

func (e *OutageError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *OutageError) Message() words.Message { return e.Cause }

// Network tells an outage of our own from a publisher's. A request that meets silence is the publisher's failure
// only if another site answers after it. If none does by itself, the sites that answered last are asked for
// their robots.txt. With no such site to ask, there is no telling, and the silence counts as the publisher's.
// A worker's clients share one Network.
type Network struct {
	// Answering lists an address on each of some sites that have answered lately.
	Answering func(context.Context) ([]string, error)
	// Recovered is called when an outage has ended.
	Recovered func()

	probes singleflight.Group

	mu sync.Mutex
	// heard is when a server last answered, and heardByName when one did whose name had to be looked up.
	heard, heardByName time.Time
	outage             *OutageError
	// ofResolver is set for an outage that only the answer of a server with a name can end.
	ofResolver bool
	ended      time.Time
}

// Outage returns the cause of the outage that is going on, if one is.
func (n *Network) Outage() words.Message {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.outage == nil {
		return words.Message{}
	}
	return n.outage.Cause
}

func needsResolver(host string) bool {
	_, err := netip.ParseAddr(host)
	return err != nil && !address.Within(host, "localhost")
}

// hear notes that a host has answered, whatever it said.
func (n *Network) hear(host string) {
	if n == nil {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.heard = time.Now()
	if needsResolver(host) {
		n.heardByName = n.heard
	}
	if needsResolver(host) || !n.ofResolver {
		n.end()
	}
}

// end must be called with the lock held.
func (n *Network) end() {
	if n.outage != nil {
		n.outage, n.ended = nil, time.Now()
		go n.Recovered()
	}
}

func (n *Network) heardSince(t time.Time, byName bool) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.heardByName.After(t) || !byName && n.heard.After(t)
}

// during returns the outage that has overlapped a request which began at a time, or nil.
func (n *Network) during(began time.Time) *OutageError {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.outage == nil && n.ended.After(began) {
		return &OutageError{words.New("our own network was down when the request began")}
	}
	return n.outage
}

// isLocal recognises the errors that no publisher can have caused.
func isLocal(err error) bool {
	if errors.As(err, new(*ProxyError)) {
		return true
	}
	// The resolver keeps only the text of its errors.
	return slices.ContainsFunc([]syscall.Errno{syscall.EMFILE, syscall.ENFILE, syscall.ENOBUFS, syscall.ENOMEM, syscall.ENETDOWN},
		func(lack syscall.Errno) bool {
			lookup, inLookup := errors.AsType[*net.DNSError](err)
			return errors.Is(err, lack) || inLookup && strings.Contains(lookup.Err, lack.Error())
		})
}

// blame returns a silent request's failure if that is the publisher's, and otherwise an *OutageError.
func (c *Client) blame(ctx context.Context, host string, began time.Time, failure *Failure) error {
	n, failed := c.config.Network, time.Now()
	_, ofResolver := errors.AsType[*lookupError](failure)
	switch {
	case n == nil && isLocal(failure):
		return &OutageError{failure.Cause}
	case n == nil:
		return failure
	case isLocal(failure):
		return c.declareOutage(words.New("requests cannot leave this machine: %s", failure.Cause), false)
	}
	for deadline := failed.Add(evidenceWait); n.during(began) == nil && !n.heardSince(failed, ofResolver) && time.Now().Before(deadline); {
		if err := sleep(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
	if outage := n.during(began); outage != nil {
		return outage
	} else if n.heardSince(failed, ofResolver) {
		return failure
	}
	silent, err := c.probe(host, ofResolver)
	switch {
	case err != nil:
		return err
	case n.heardSince(failed, ofResolver) || !slices.ContainsFunc(silent, func(other string) bool { return other != host }):
		return failure
	case ofResolver:
		return c.declareOutage(words.New("no site's name can be looked up: %s", failure.Cause), true)
	}
	return c.declareOutage(words.New("no site answers: %s", failure.Cause), false)
}

// declareOutage begins an outage unless one is going on, and keeps asking sites until it ends.
func (c *Client) declareOutage(cause words.Message, ofResolver bool) *OutageError {
	n := c.config.Network
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.outage != nil {
		return n.outage
	}
	outage := &OutageError{cause}
	n.outage, n.ofResolver = outage, ofResolver
	go func() {
		for {
			time.Sleep(probePause)
			if n.during(time.Now()) != outage {
				return
			}
			silent, err := c.probe("", ofResolver)
			n.mu.Lock()
			if err == nil && len(silent) == 0 && n.outage == outage { // with nobody to ask, the feeds must try again
				n.end()
			}
			n.mu.Unlock()
		}
	}()
	return outage
}

// probe asks some sites other than one for their robots.txt, and lists those that were silent.
// Requests that fail together share one probe.
func (c *Client) probe(except string, byName bool) (silent []string, err error) {
	shared, err, _ := c.config.Network.probes.Do(fmt.Sprint(byName), func() (any, error) {
		// The turn and the answer each get the time.
		ctx, cancel := context.WithTimeout(context.Background(), 2*probeTimeout)
		defer cancel()
		addresses, err := c.config.Network.Answering(ctx)
		if err != nil {
			return []string(nil), err
		}
		return c.askWitnesses(ctx, addresses, except, byName), nil
	})
	return shared.([]string), err
}

func (c *Client) askWitnesses(ctx context.Context, addresses []string, except string, byName bool) (silent []string) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results, asked := make(chan string, Witnesses), 0
	for _, known := range addresses {
		u, err := url.Parse(known)
		if err != nil || u.Hostname() == except || byName && !needsResolver(u.Hostname()) || asked == Witnesses {
			continue
		}
		asked++
		go func() {
			h := hop{Request: robotsRequest(u, probeTimeout/2), crawlDelay: c.knownCrawlDelay(u), limit: 1, truncate: true, timeout: probeTimeout}
			_, err := c.inTurn(ctx, h, c.direct)
			if isSilence(err) {
				results <- u.Hostname()
			} else {
				results <- ""
			}
		}()
	}
	for began := time.Now(); asked > 0 && !c.config.Network.heardSince(began, byName); asked-- {
		if host := <-results; host != "" {
			silent = append(silent, host)
		}
	}
	return silent
}

// isSilence reports whether a request failed without any sign of a server. A bad certificate is one.
func isSilence(err error) bool {
	failure, failed := errors.AsType[*Failure](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	return failed && (failure.Status == 0 || failure.maybeFromProxy) && !badCertificate && !errors.Is(err, ErrPrivate)
}

// sockets bounds the requests in progress in this process, so that they leave files for everything else.
var sockets = sync.OnceValue(func() *semaphore.Weighted {
	limit := syscall.Rlimit{Cur: 1024}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // the usual limit stands if it cannot be read
	return semaphore.NewWeighted(int64(min(max(limit.Cur/4, 8), 1<<16)))
})
