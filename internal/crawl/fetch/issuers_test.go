package fetch

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/smallstep/pkcs7"
)

// authority issues certificates, and serves each at the address that those it signs will name.
type authority struct {
	t      *testing.T
	root   *issued
	server *httptest.Server
	files  sync.Map
	asked  atomic.Int32
}

type issued struct {
	*x509.Certificate
	key *rsa.PrivateKey
}

func newAuthority(t *testing.T) *authority {
	a := &authority{t: t}
	a.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.asked.Add(1)
		if file, ok := a.files.Load(r.URL.Path[1:]); ok {
			_, _ = w.Write(file.([]byte))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(a.server.Close)
	a.root = a.issue("root", nil)
	return a
}

// issue makes a server's certificate if the name is "leaf", and a root if there is no parent.
func (a *authority) issue(name string, parent *issued) *issued {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	a.must(err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotAfter: time.Now().Add(time.Hour), BasicConstraintsValid: true, IsCA: name != "leaf",
		IPAddresses: []net.IP{{127, 0, 0, 1}}, DNSNames: []string{"gazete.example"},
	}
	if parent == nil {
		parent = &issued{template, key}
	} else {
		template.IssuingCertificateURL = []string{"ldap://dizin.example/ca", a.server.URL + "/" + parent.Subject.CommonName}
	}
	return a.sign(template, key, parent)
}

func (a *authority) sign(template *x509.Certificate, key *rsa.PrivateKey, parent *issued) *issued {
	der, err := x509.CreateCertificate(rand.Reader, template, parent.Certificate, key.Public(), parent.key)
	a.must(err)
	certificate, err := x509.ParseCertificate(der)
	a.must(err)
	a.files.LoadOrStore(template.Subject.CommonName, der)
	return &issued{certificate, key}
}

func (a *authority) must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// site serves a feed, and sends the given certificates only.
func (a *authority) site(config *tls.Config, sent ...*issued) Request {
	certificate := tls.Certificate{PrivateKey: sent[0].key}
	for _, one := range sent {
		certificate.Certificate = append(certificate.Certificate, one.Raw)
	}
	server := httptest.NewUnstartedServer(emptyFeed)
	server.TLS, server.EnableHTTP2, server.Config.ErrorLog = config, config.CipherSuites == nil, log.New(io.Discard, "", 0)
	config.Certificates = []tls.Certificate{certificate}
	server.StartTLS()
	a.t.Cleanup(server.Close)
	return Request{URL: &url.URL{Scheme: "https", Host: server.Listener.Addr().String(), Path: "/rss"}, MaxWait: ShortWait}
}

func (a *authority) client() *Client {
	c := New(Config{AllowPrivate: true}, nil)
	c.trust.roots = x509.NewCertPool()
	c.trust.roots.AddCert(a.root.Certificate)
	return c
}

func (a *authority) wantAsked(want int32) {
	a.t.Helper()
	if got := a.asked.Swap(0); got != want {
		a.t.Errorf("the issuer got %d requests, want %d", got, want)
	}
}

func wantFailure(t *testing.T, c *Client, r Request, mentioning string) {
	t.Helper()
	if _, err := c.Get(t.Context(), r); !errors.As(err, new(*Failure)) || !strings.Contains(err.Error(), mentioning) {
		t.Errorf("got %v, want a failure that mentions %q", err, mentioning)
	}
}

func TestAMissingIntermediateIsFetchedOnce(t *testing.T) {
	a := newAuthority(t)
	middle := a.issue("middle", a.root)
	bundle, err := pkcs7.DegenerateCertificate(middle.Raw)
	a.must(err)
	for _, file := range [][]byte{middle.Raw, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: middle.Raw}), bundle} {
		a.files.Store("middle", file)
		c := a.client()
		for range 2 {
			mustGet(t, c, a.site(new(tls.Config), a.issue("leaf", middle)))
		}
		a.wantAsked(1)
	}
}

func TestLongerChainsAreCompletedWithinABound(t *testing.T) {
	a := newAuthority(t)
	chain := []*issued{a.root}
	for i := range maxIssuerRequests + 1 {
		chain = append(chain, a.issue(fmt.Sprint("middle", i), chain[i]))
	}
	mustGet(t, a.client(), a.site(new(tls.Config), a.issue("leaf", chain[2]), chain[2]))
	a.wantAsked(1)
	mustGet(t, a.client(), a.site(new(tls.Config), a.issue("leaf", chain[maxIssuerRequests])))
	a.wantAsked(maxIssuerRequests)
	wantFailure(t, a.client(), a.site(new(tls.Config), a.issue("leaf", chain[maxIssuerRequests+1])), "unknown authority")
	a.wantAsked(maxIssuerRequests)
}

func TestAnExpiredIntermediateIsReplaced(t *testing.T) {
	a := newAuthority(t)
	middle := a.issue("middle", a.root)
	old := *middle.Certificate
	old.NotAfter = time.Now().Add(-time.Hour)
	mustGet(t, a.client(), a.site(new(tls.Config), a.issue("leaf", middle), a.sign(&old, middle.key, a.root)))
}

func TestAFetchedIssuerEarnsNoTrustByItself(t *testing.T) {
	a := newAuthority(t)
	c := a.client()
	wantFailure(t, c, a.site(new(tls.Config), a.issue("leaf", a.issue("middle", a.issue("stranger", nil)))), "unknown authority")
	a.wantAsked(2)

	// What the root forbids stays forbidden to an intermediate that is remembered.
	limited := *a.root.Certificate
	limited.PermittedDNSDomains = []string{"gazete.example"}
	a.root = a.sign(&limited, a.root.key, a.root)
	c, middle := a.client(), a.issue("limited", a.root)
	leaf := a.issue("leaf", middle)
	site := a.site(new(tls.Config), leaf)
	mustGet(t, c, site)
	outside := *leaf.Certificate
	outside.DNSNames = []string{"baska.example"}
	wantFailure(t, c, a.site(new(tls.Config), a.sign(&outside, leaf.key, middle)), "certificate")

	site.URL.Host = "baska.localhost:" + site.URL.Port()
	wantFailure(t, c, site, "not baska.localhost")
}

func TestAnIssuerThatCannotBeAsked(t *testing.T) {
	a := newAuthority(t)
	leaf := a.issue("leaf", a.issue("middle", a.root))
	guarded := New(Config{}, nil)
	if _, err := guarded.completeChain(t.Context(), []*x509.Certificate{leaf.Certificate}, ShortWait); !errors.Is(err, ErrPrivate) {
		t.Errorf("got %v, want ErrPrivate", err)
	}
	blocking := New(Config{AllowPrivate: true}, func(_ context.Context, host string) error { return &BlockedError{host} })
	if _, err := blocking.completeChain(t.Context(), []*x509.Certificate{leaf.Certificate}, ShortWait); !errors.As(err, new(*BlockedError)) {
		t.Errorf("got %v, want the block", err)
	}
	a.wantAsked(0)
	a.files.Delete("middle")
	wantFailure(t, a.client(), a.site(new(tls.Config), leaf), "issuer's certificate could not be fetched: HTTP 404")
}

func TestRSAKeyExchangeIsForFeedsOnly(t *testing.T) {
	a := newAuthority(t)
	for _, suite := range []uint16{tls.TLS_RSA_WITH_AES_256_GCM_SHA384, tls.TLS_RSA_WITH_AES_128_CBC_SHA} {
		site := a.site(&tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{suite}}, a.issue("leaf", a.root))
		mustGet(t, a.client(), site)
		answer, webhookErr := GuardedClient(true).Get(site.URL.String())
		if webhookErr == nil {
			answer.Body.Close()
		}
		for _, err := range []error{webhookErr, a.client().Post(t.Context(), site.URL, url.Values{}, ShortWait)} {
			if err == nil || !strings.Contains(err.Error(), "handshake failure") {
				t.Errorf("got %v, want no cipher in common", err)
			}
		}
	}
}
