package botauth

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"medya/internal/simulator/shareddata"
)

func verifies(public ed25519.PublicKey, base, header string) bool {
	signature, err := base64.StdEncoding.DecodeString(strings.Split(header, ":")[1])
	return err == nil && ed25519.Verify(public, []byte(base), signature)
}

func TestThePublishedVectorsVerify(t *testing.T) {
	for _, file := range []string{"architecture_v1.json", "architecture_v2.json"} {
		var vectors []struct {
			Key                     jose.JSONWebKey
			Nonce, Label, Signature string
			Target                  string `json:"target_url"`
			Created                 int64  `json:"created_ms"`
			Expires                 int64  `json:"expires_ms"`
			Input                   string `json:"signature_input"`
			Agent                   string `json:"signature_agent"`
			Member                  string `json:"signature_agent_key"`
		}
		if err := json.Unmarshal(shareddata.Read(t, "web-bot-auth/"+file), &vectors); err != nil || len(vectors) == 0 {
			t.Fatal(file, err)
		}
		for _, v := range vectors {
			target, _ := url.Parse(v.Target)
			nonce, _ := base64.StdEncoding.DecodeString(v.Nonce)
			covered := requestComponents(target, v.Agent)
			if v.Agent == "" {
				covered = covered[:1]
			} else if v.Member != "" {
				covered[1] = component{fmt.Sprintf("%s;key=%q", covered[1].name, v.Member), strings.TrimPrefix(v.Agent, v.Member+"=")}
			}
			base, input := signatureBase(covered, parametersOf(thumbprint(v.Key.Key), "web-bot-auth", nonce, time.UnixMilli(v.Created), time.UnixMilli(v.Expires)))
			if v.Label+"="+input != v.Input || !verifies(v.Key.Key.(ed25519.PublicKey), base, v.Signature) {
				t.Errorf("%s, %s does not verify against\n%s", file, v.Label, base)
			}
		}
	}
}

func keyOf(seed byte, from, madeAt time.Time) Key {
	return NewKey(bytes.Repeat([]byte{seed}, ed25519.SeedSize), from, madeAt)
}

func TestARequestVerifiesWithTheDirectorysKey(t *testing.T) {
	now := time.Now()
	keys := []Key{keyOf(1, time.Time{}, now), keyOf(2, now.Add(time.Hour), now)}
	signer := NewSigner("https://Ajans.example:443/medya", func() []Key { return keys })
	answer := httptest.NewRecorder()
	signer.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://baska.example"+DirectoryPath, nil))
	var directory jose.JSONWebKeySet
	if err := json.Unmarshal(answer.Body.Bytes(), &directory); err != nil || len(directory.Keys) != 2 {
		t.Fatalf("got %s", answer.Body)
	}
	inputs, signatures := strings.Split(answer.Header().Get("Signature-Input"), ", "), strings.Split(answer.Header().Get("Signature"), ", ")
	for i, key := range directory.Keys {
		_, parameters, _ := strings.Cut(inputs[i], "=")
		if !key.IsPublic() || !verifies(key.Key.(ed25519.PublicKey), "\"@authority\";req: ajans.example\n\"@signature-params\": "+parameters, signatures[i]) {
			t.Errorf("the directory's key %d does not sign it: %s", i+1, inputs[i])
		}
	}
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://Gazete.example:8080/rss", nil)
	signer.Sign(request, now)
	base := "\"@authority\": gazete.example:8080\n\"signature-agent\": \"https://ajans.example\"\n\"@signature-params\": " +
		strings.TrimPrefix(request.Header.Get("Signature-Input"), "sig1=")
	if !verifies(directory.Keys[0].Key.(ed25519.PublicKey), base, request.Header.Get("Signature")) {
		t.Errorf("got %v", request.Header)
	}
	if NewSigner("http://ajans.example", nil) != nil {
		t.Error("an http address signs")
	}
}

func TestWhichKeySigns(t *testing.T) {
	now := time.Now()
	restored, fresh, next := keyOf(1, time.Time{}, now.Add(-time.Hour)), keyOf(2, time.Time{}, now), keyOf(3, now.Add(time.Hour), now)
	for at, want := range map[time.Time][]Key{now: {restored, next}, now.Add(time.Hour): {next}} {
		if got := InUse([]Key{next, restored, fresh}, at); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
