package botauth

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
)

// DirectoryPath is where verifiers look for the public keys.
const DirectoryPath = "/.well-known/http-message-signatures-directory"

// A request is signed just before it is sent, so its signature can be short-lived.
const requestLifetime = time.Minute

// Signer signs in the name of a public address.
type Signer struct {
	public *url.URL
	keys   func() []Key
}

// NewSigner gives nil unless the address is https, as verifiers take keys from no other.
func NewSigner(publicURL string, keys func() []Key) *Signer {
	public, err := url.Parse(publicURL)
	if err != nil || public.Scheme != "https" {
		return nil
	}
	return &Signer{public, keys}
}

// Origin is what requests name as their Signature-Agent.
func (s *Signer) Origin() string { return "https://" + authority(s.public) }

// Directory is the address that an operator registers.
func (s *Signer) Directory() string { return s.Origin() + DirectoryPath }

func authority(u *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}

// component is a part of a message that a signature covers. Its name has its quotes and parameters.
type component struct{ name, value string }

// signatureBase is the text that is signed (RFC 9421, 2.5). input is what Signature-Input says of it.
func signatureBase(covered []component, parameters string) (base, input string) {
	var lines, names []string
	for _, c := range covered {
		lines, names = append(lines, c.name+": "+c.value), append(names, c.name)
	}
	input = "(" + strings.Join(names, " ") + ")" + parameters
	return strings.Join(append(lines, `"@signature-params": `+input), "\n"), input
}

func parametersOf(keyID, tag string, nonce []byte, created, expires time.Time) string {
	return fmt.Sprintf(`;created=%d;keyid=%q;alg="ed25519";expires=%d;nonce=%q;tag=%q`,
		created.Unix(), keyID, expires.Unix(), base64.StdEncoding.EncodeToString(nonce), tag)
}

func (k Key) sign(label, tag string, covered []component, now time.Time, lifetime time.Duration) (input, signature string) {
	nonce := make([]byte, 64)
	_, _ = rand.Read(nonce) // it never fails
	base, input := signatureBase(covered, parametersOf(k.ID, tag, nonce, now, now.Add(lifetime)))
	return label + "=" + input, label + "=:" + base64.StdEncoding.EncodeToString(ed25519.Sign(k.private, []byte(base))) + ":"
}

// requestComponents has the agent as a bare string. A later draft makes it a dictionary, which Cloudflare refuses.
func requestComponents(target *url.URL, agent string) []component {
	return []component{{`"@authority"`, authority(target)}, {`"signature-agent"`, agent}}
}

// Sign adds the three headers. They hold for one host only, so each hop of a redirect is signed anew.
func (s *Signer) Sign(request *http.Request, now time.Time) {
	keys, agent := InUse(s.keys(), now), strconv.Quote(s.Origin())
	if len(keys) == 0 {
		return
	}
	input, signature := keys[0].sign("sig1", "web-bot-auth", requestComponents(request.URL, agent), now, requestLifetime)
	request.Header.Set("Signature-Agent", agent)
	request.Header.Set("Signature-Input", input)
	request.Header.Set("Signature", signature)
}

// ServeHTTP serves the directory, signed by each of its keys. That is always for the public address, and not for the
// request's Host: a proxy may have changed it, and another site could otherwise pass the keys off as its own.
func (s *Signer) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	now := time.Now()
	set := jose.JSONWebKeySet{Keys: []jose.JSONWebKey{}}
	var inputs, signatures []string
	for i, key := range InUse(s.keys(), now) {
		covered := []component{{`"@authority";req`, authority(s.public)}}
		input, signature := key.sign("sig"+strconv.Itoa(i+1), "http-message-signatures-directory", covered, now, DirectoryLifetime)
		inputs, signatures = append(inputs, input), append(signatures, signature)
		set.Keys = append(set.Keys, jose.JSONWebKey{Key: key.private.Public(), KeyID: key.ID})
	}
	w.Header().Set("Content-Type", "application/http-message-signatures-directory+json")
	w.Header().Set("Cache-Control", "max-age="+strconv.Itoa(int(DirectoryLifetime.Seconds())))
	w.Header().Set("Signature-Input", strings.Join(inputs, ", "))
	w.Header().Set("Signature", strings.Join(signatures, ", "))
	_ = json.NewEncoder(w).Encode(set) // it fails only if the asker has left
}
