package fetch

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// flakyWeb is a network on which hosts can fall silent, each with the error that a dial gives.
type flakyWeb struct {
	mu        sync.Mutex
	silent    map[string]error
	recovered atomic.Int32
}

func (w *flakyWeb) RoundTrip(r *http.Request) (*http.Response, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if err := w.silent[r.URL.Hostname()]; err != nil {
		return nil, err
	}
	return httptest.NewRecorder().Result(), nil
}

func (w *flakyWeb) silence(err error, hosts ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.silent = map[string]error{}
	for _, host := range hosts {
		w.silent[host] = err
	}
}

func onFlakyWeb(t *testing.T, sites []string, test func(*testing.T, *Client, *flakyWeb)) {
	synctest.Test(t, func(t *testing.T) {
		w := &flakyWeb{}
		network := &Network{Recovered: func() { w.recovered.Add(1) }}
		network.Answering = func(context.Context) (addresses []string, _ error) {
			for _, site := range sites {
				addresses = append(addresses, "http://"+site+"/rss")
			}
			return addresses, nil
		}
		c := New(Config{Gap: gap, Network: network}, nil)
		c.direct.Transport = w
		test(t, c, w)
	})
}

func wantRecovery(t *testing.T, c *Client, w *flakyWeb) {
	t.Helper()
	time.Sleep(2 * probePause)
	if cause := c.config.Network.Outage(); !cause.IsZero() || w.recovered.Load() != 1 {
		t.Errorf("the outage is %q, and its end was announced %d times", cause, w.recovered.Load())
	}
}

func TestSilenceIsThePublishersOnlyWhileOthersAnswer(t *testing.T) {
	sites := []string{"192.0.2.1", "192.0.2.2", "192.0.2.3"}
	onFlakyWeb(t, sites, func(t *testing.T, c *Client, w *flakyWeb) {
		w.silence(syscall.ECONNREFUSED, sites[:2]...)
		_ = refused[*Failure](t, c, sites[0]+"/rss", "refused")

		w.silence(syscall.ENETUNREACH, sites...)
		for range 12 {
			_ = refused[*OutageError](t, c, sites[0]+"/rss", "no site answers")
			time.Sleep(time.Minute)
		}
		w.silence(syscall.ECONNREFUSED, sites[0])
		wantRecovery(t, c, w)
		_ = refused[*Failure](t, c, sites[0]+"/rss", "refused")
	})
}

func TestALoneSiteIsBlamedButNotForOurSockets(t *testing.T) {
	onFlakyWeb(t, nil, func(t *testing.T, c *Client, w *flakyWeb) {
		w.silence(syscall.ECONNREFUSED, "192.0.2.1")
		_ = refused[*Failure](t, c, "192.0.2.1/rss", "refused")
		w.silence(&net.OpError{Op: "dial", Err: os.NewSyscallError("socket", syscall.EMFILE)}, "192.0.2.1")
		_ = refused[*OutageError](t, c, "192.0.2.1/rss", "too many open files")
		wantRecovery(t, c, w)
	})
}

func TestADeadResolverIsOursEvenIfBareAddressesAnswer(t *testing.T) {
	var down atomic.Bool
	defer func(real func(context.Context, string, string) ([]netip.Addr, error)) { lookUp = real }(lookUp)
	lookUp = func(_ context.Context, _, host string) ([]netip.Addr, error) {
		if ip, err := netip.ParseAddr(host); err == nil {
			return []netip.Addr{ip}, nil
		} else if down.Load() || host == "yok.example" {
			return nil, &net.DNSError{Err: "server misbehaving"}
		}
		return []netip.Addr{netip.MustParseAddr("192.0.2.9")}, nil
	}
	onFlakyWeb(t, []string{"192.0.2.1", "bir.example", "iki.example"}, func(t *testing.T, c *Client, w *flakyWeb) {
		_ = refused[*Failure](t, c, "yok.example/rss", "looked up")
		down.Store(true)
		_ = refused[*OutageError](t, c, "bir.example/rss", "no site's name")
		mustGet(t, c, request("192.0.2.1/rss"))
		_ = refused[*OutageError](t, c, "iki.example/rss", "no site's name")
		down.Store(false)
		wantRecovery(t, c, w)
	})
}
