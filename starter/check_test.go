package starter

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"medya/internal/simulator"
)

const feedWithoutIDs = `<rss version="2.0"><channel><title>Körfez</title>
<item><title>İskele</title><link>https://korfez.example/1</link></item>
<item><title>Vapur</title><link>https://korfez.example/2</link></item>
</channel></rss>`

func runCheck(t *testing.T, asJSON bool, args ...string) (string, error) {
	t.Helper()
	var out bytes.Buffer
	cmd := checkCommand(&app{in: strings.NewReader(feedWithoutIDs), out: &out, errOut: io.Discard, json: asJSON})
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(args)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestCheckFailsOnlyOnErrors(t *testing.T) {
	if out, err := runCheck(t, false, "-"); err != nil || !strings.Contains(out, "warning") {
		t.Errorf("got %v, want success with warnings:\n%s", err, out)
	}
	out, err := runCheck(t, false, "-", "--profile", "msn")
	if err == nil || strings.Count(out, "msn-id") != 1 || !strings.Contains(out, "[2 items, first https://korfez.example/1]") {
		t.Errorf("got %v, want a failure and one line for both items:\n%s", err, out)
	}
}

func TestCheckPrintsEveryFindingAsJSON(t *testing.T) {
	out, err := runCheck(t, true, "-", "--profile", "msn")
	var items []string
	for line := range strings.Lines(out) {
		var finding map[string]string
		if err := json.Unmarshal([]byte(line), &finding); err != nil || len(finding) != 4 || finding["message"] == "" {
			t.Fatalf("not a finding: %s", line)
		}
		if finding["severity"] == "error" && finding["rule"] == "msn-id" {
			items = append(items, finding["item"])
		}
	}
	if got := strings.Join(items, " "); err == nil || got != "https://korfez.example/1 https://korfez.example/2" {
		t.Errorf("got %v and items %q, want a failure and both items", err, got)
	}
}

func TestCheckComparesAnAddressWithAnEarlierCopy(t *testing.T) {
	server, err := simulator.Listen(t.Context(), "127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	server.Handle("/rss", simulator.File("text/xml", feedWithoutIDs))
	previous := filepath.Join(t.TempDir(), "previous.xml")
	if err := os.WriteFile(previous, []byte(strings.Replace(feedWithoutIDs, "Vapur", "Gemi", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := runCheck(t, false, server.URL("/rss"), "--previous", previous, "--allow-private", "--server-gap", "0", "--agent-name", "Deneme")
	if err != nil || !strings.Contains(out, "matched again. [https://korfez.example/2]") {
		t.Fatalf("got %v, want the second item updated:\n%s", err, out)
	}
	if agent := server.Requests("/rss")[0].Header.Get("User-Agent"); !strings.HasPrefix(agent, "Deneme/") {
		t.Errorf("asked as %s", agent)
	}
}

func TestCheckExplainsBadArguments(t *testing.T) {
	for want, args := range map[string][]string{
		"starts with https://": {"korfez.example/rss"},
		"one of yandex, msn":   {"-", "--profile", "bing"},
		"--previous":           {"-", "--previous", "absent.xml"},
		"--agent-name":         {"-", "--agent-name", "a b"},
	} {
		if _, err := runCheck(t, false, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", args, err, want)
		}
	}
}
