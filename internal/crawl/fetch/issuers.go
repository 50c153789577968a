package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/smallstep/pkcs7"

	"medya/internal/model/address"
	"medya/internal/words"
)

// Bounds on completing a server's chain of certificates.
const (
	maxIssuerRequests = 3
	maxIssuerBytes    = 64 << 10
	maxKnownIssuers   = 256
)

// trust remembers the intermediate certificates that servers have left out. crypto/tls takes no intermediates but
// the server's, so each stands among the roots, on the condition that every chain through it goes on to a real root.
type trust struct {
	// roots is nil for the system's.
	roots *x509.CertPool

	mu       sync.Mutex
	extended *x509.CertPool
	known    int
}

// anchors is what a handshake verifies against. The pool is never changed afterwards.
func (t *trust) anchors() *x509.CertPool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.extended == nil {
		return t.roots
	}
	return t.extended
}

// verify leaves the host's name to the handshake.
func verify(roots *x509.CertPool, leaf *x509.Certificate, intermediates []*x509.Certificate) ([][]*x509.Certificate, error) {
	pool := x509.NewCertPool()
	for _, certificate := range intermediates {
		pool.AddCert(certificate)
	}
	return leaf.Verify(x509.VerifyOptions{Roots: roots, Intermediates: pool})
}

// learn remembers a leaf's issuer if the candidates lead from it to a trusted root.
func (t *trust) learn(leaf *x509.Certificate, candidates []*x509.Certificate) bool {
	chains, err := verify(t.roots, leaf, candidates)
	if err != nil || len(chains[0]) < 2 {
		return false
	}
	issuers := chains[0][1:]
	t.mu.Lock()
	defer t.mu.Unlock()
	pool := t.extended
	if pool == nil || t.known == maxKnownIssuers {
		pool, t.known = t.roots, 0
	}
	if pool == nil {
		pool, err = x509.SystemCertPool()
		if err != nil {
			return false
		}
	}
	t.extended = pool.Clone()
	t.extended.AddCertWithConstraint(issuers[0], func(chain []*x509.Certificate) error {
		_, err := verify(t.roots, chain[0], slices.Concat(chain[1:], issuers))
		return err
	})
	t.known++
	return true
}

// unfinishedChain returns what a server sent, if more intermediates could put it right.
func unfinishedChain(err error) []*x509.Certificate {
	refused, ok := errors.AsType[*tls.CertificateVerificationError](err)
	if !ok {
		return nil
	}
	sent := refused.UnverifiedCertificates
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	if errors.As(err, new(x509.UnknownAuthorityError)) || isInvalid && invalid.Reason == x509.Expired && !invalid.Cert.Equal(sent[0]) {
		return sent
	}
	return nil
}

// withIssuers makes a request, and again if the server left out an intermediate that its issuer supplies.
// The issuer is asked between the two turns, because it may be on the same server.
func (c *Client) withIssuers(ctx context.Context, h hop, via *http.Client) (Response, error) {
	response, err := c.inTurn(ctx, h, via)
	sent := unfinishedChain(err)
	if sent == nil {
		return response, err
	}
	h.MaxWait = max(h.MaxWait, ReservedWait+h.crawlDelay)
	completed, issuerErr := c.completeChain(ctx, sent, h.MaxWait)
	switch {
	case completed:
		return c.inTurn(ctx, h, via)
	case issuerErr == nil:
		return response, err
	case !IsVerdict(issuerErr) || isLocal(issuerErr):
		return response, issuerErr
	}
	// As text only: what is wrong with the issuer's address must not pass for the feed's.
	return response, response.Fail(words.Errorf("%s; its issuer's certificate could not be fetched: %s", errors.Unwrap(err), words.Of(issuerErr)))
}

// completeChain climbs from the leaf, and downloads each issuer that is not at hand.
func (c *Client) completeChain(ctx context.Context, sent []*x509.Certificate, maxWait time.Duration) (completed bool, err error) {
	leaf, candidates := sent[0], slices.Clone(sent[1:])
	if _, err := verify(c.trust.anchors(), leaf, candidates); err == nil { // another request has just fetched it
		return true, nil
	}
	climbed, requests := []*x509.Certificate{leaf}, 0
	for len(climbed) <= 2*maxIssuerRequests {
		last := climbed[len(climbed)-1]
		issuer := issuerAmong(candidates, climbed)
		for _, location := range last.IssuingCertificateURL {
			target, parseErr := address.Parse(location)
			if issuer != nil || parseErr != nil || requests == maxIssuerRequests { // some are LDAP addresses
				continue
			}
			requests++
			var fetched []*x509.Certificate
			fetched, err = c.downloadIssuer(ctx, Request{URL: target, MaxWait: maxWait})
			candidates = append(candidates, fetched...)
			if err == nil && c.trust.learn(leaf, candidates) {
				return true, nil
			}
			issuer = issuerAmong(candidates, climbed)
		}
		if issuer == nil {
			break
		}
		climbed = append(climbed, issuer)
	}
	return false, err
}

// issuerAmong finds the certificate, still valid, that signed the last one climbed.
func issuerAmong(candidates, climbed []*x509.Certificate) *x509.Certificate {
	last := climbed[len(climbed)-1]
	for _, candidate := range candidates {
		if !slices.ContainsFunc(climbed, candidate.Equal) && time.Now().Before(candidate.NotAfter) && last.CheckSignatureFrom(candidate) == nil {
			return candidate
		}
	}
	return nil
}

// downloadIssuer reads no robots.txt, since an issuer is no site to crawl.
func (c *Client) downloadIssuer(ctx context.Context, request Request) ([]*x509.Certificate, error) {
	response, err := c.follow(ctx, request, func(request Request) (Response, error) {
		return c.inTurn(ctx, hop{Request: request, limit: maxIssuerBytes, truncate: true, toIssuer: true}, c.direct)
	})
	if err != nil {
		return nil, err
	}
	der := response.Body
	if block, _ := pem.Decode(der); block != nil {
		der = block.Bytes
	}
	if certificates, err := x509.ParseCertificates(der); err == nil {
		return certificates, nil
	}
	if bundle, err := pkcs7.Parse(der); err == nil {
		return bundle.Certificates, nil
	}
	return nil, response.Fail(words.Errorf("the answer is not a certificate"))
}
