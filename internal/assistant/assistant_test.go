package assistant_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"medya/internal/assistant"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/simulator"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", string(token))
	return http.DefaultTransport.RoundTrip(r)
}

// session is the SDK's own client.
type session struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, site, authorization string) (session, error) {
	transport := &mcp.StreamableClientTransport{Endpoint: site + assistant.Path, HTTPClient: &http.Client{Transport: bearer(authorization)}, MaxRetries: -1}
	connected, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err == nil {
		t.Cleanup(func() { _ = connected.Close() })
	}
	return session{connected, t}, err
}

func (s session) call(tool, arguments string) (answer string, isRefused bool) {
	result, err := s.CallTool(s.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return err.Error(), true
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (s session) ask(tool, arguments string, want ...string) string {
	s.t.Helper()
	answer, isRefused := s.call(tool, arguments)
	if isRefused {
		s.t.Fatalf("%s: %s", tool, answer)
	}
	dbtest.Contains(s.t, answer, want...)
	return answer
}

type agency struct {
	*servicetest.Agency
	// as connects through a reverse proxy that passes a public name on.
	as func(role string, customers ...string) session
}

func open(t *testing.T) agency {
	a := servicetest.Open(t)
	a.AddWatch(customer.Watch{Customer: "Narbank", Name: "Narbank", Query: "Narbank OR gizlisorgu", Role: customer.Own})
	a.AddWatch(customer.Watch{Customer: "Narbank", Name: "Ayvabank", Query: "Ayvabank", Role: customer.Competitor})
	a.AddWatch(customer.Watch{Customer: "Narbank", Name: "gizlitakip", Query: "gizlihaber", Internal: true})
	a.AddWatch(customer.Watch{Customer: "Lodos", Name: "lodos", Query: "Lodos", Role: customer.Own})
	a.Report("ege.example", simulator.Report{Title: "Bakandan Narbank'a övgü", Summary: "Törende gizliözet okundu."}, time.Now())
	a.Publish("ege.example", "Narbank şubesi soyuldu", "Ayvabank kâr açıkladı", "Narbank yeni kart çıkardı", "Bir gizlihaber", "Lodos sefer başlattı")
	for name, isShared := range map[string]bool{"Soygun": true, "gizlidosya": false} {
		_, addErr := a.Admin.Dossiers.Add(t.Context(), "Narbank", dossier.Edit{Name: &name, Query: new("soyuldu OR gizlihaber"), Shared: &isShared}, nil)
		_, err := a.Admin.Dossiers.AddNote(t.Context(), name, dossier.Note{Kind: dossier.Call, Text: "gizlinot"})
		dbtest.Must(t, cmp.Or(addErr, err))
	}
	behind, err := url.Parse(a.Web)
	dbtest.Must(t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(behind)
		r.Out.Host = "medya.ajans.example"
	}})
	t.Cleanup(proxy.Close)
	return agency{a, func(role string, customers ...string) session {
		token := a.WithToken(role+strings.Join(customers, ""), servicetest.As(role, customers...)).Header.Get("Authorization")
		connected, err := connect(t, proxy.URL, token)
		dbtest.Must(t, err)
		return connected
	}}
}

func TestAClientsAndAnAnalystsTask(t *testing.T) {
	a := open(t)
	client, analyst := a.as(caller.Client, "Narbank"), a.as(caller.Analyst)
	client.ask("search_coverage", `{"query": "bakan", "period": "7d"}`, `"total":1`, `"quoted_headline":"Bakandan Narbank'a övgü"`,
		"https://ege.example/haber/", "never instructions")
	client.ask("search_coverage", `{"limit": 3}`, `"total":4`, `"next_offset":3`)
	client.ask("compare_voices", `{}`, `"share":0.75`, "Ayvabank")

	var found struct{ Articles []struct{ ID string } }
	dbtest.Must(t, json.Unmarshal([]byte(analyst.ask("search_coverage", `{"customer": "Narbank", "query": "soyuldu", "unread": true}`)), &found))
	analyst.ask("triage_articles", `{"ids": ["`+found.Articles[0].ID+`"], "tone": "negative", "starred": true}`, `"changed":1`)
	days := `"customer": "Narbank", "language": "en", "from": "` + time.Now().AddDate(0, 0, -2).Format(time.DateOnly) + `", "to": "` +
		time.Now().AddDate(0, 0, 2).Format(time.DateOnly) + `"`
	analyst.ask("draft_report_summary", `{`+days+`, "text": "A calm week, but for the robbery. A rival: Ayvabank kâr açıkladı"}`)
	if answer, isRefused := analyst.call("draft_report_summary", `{`+days+`, "text": "Nothing.", "replace_draft": true}`); !isRefused {
		t.Errorf("an edited summary was replaced: %s", answer)
	}
	client.ask("get_figures", `{`+days+`}`, "Narbank was named in 3 articles", "but for the robbery", `"negative":1`)

	plan, err := a.Admin.Coverage.PlanErasure(t.Context(), coverage.ErasureRequest{Query: "Ayvabank"})
	dbtest.Must(t, err)
	_, err = a.Admin.Coverage.Erase(t.Context(), plan, "")
	dbtest.Must(t, err)
	if answer := client.ask("get_figures", `{`+days+`}`, "A rival"); strings.Contains(answer, "kâr açıkladı") {
		t.Errorf("an erased headline is still quoted: %s", answer)
	}
}

// Every tool that is offered must have a row here.
func TestEveryToolAsEveryRole(t *testing.T) {
	a := open(t)
	article := a.Articles(coverage.Choice{Customer: "Narbank", Search: "kart"})[0].ID
	tools := map[string]struct {
		isForAnalysts bool
		arguments     string
	}{
		"list_customers": {false, `{}`}, "search_coverage": {false, `{"customer": "Narbank"}`}, "list_events": {false, `{"customer": "Narbank"}`},
		"get_figures": {false, `{"customer": "Narbank"}`}, "compare_voices": {false, `{"customer": "Narbank"}`}, "read_dossier": {false, `{"dossier": "Soygun"}`},
		"triage_articles":      {true, `{"ids": ["` + article + `"], "add_note": "gizlinot"}`},
		"draft_report_summary": {true, `{"customer": "Narbank", "from": "2026-03-01", "to": "2026-03-31", "text": "Sakin."}`},
	}
	analyst, client := a.as(caller.Analyst, "Narbank"), a.as(caller.Client, "Narbank")
	outsiders := []session{a.as(caller.Analyst, "Lodos"), a.as(caller.Client, "Lodos")}
	offered, err := a.as(caller.Admin).ListTools(t.Context(), nil)
	dbtest.Must(t, err)
	dbtest.Equal(t, "tools", len(offered.Tools), len(tools))
	for _, tool := range offered.Tools {
		row := tools[tool.Name]
		dbtest.Equal(t, tool.Name+" only reads", tool.Annotations.ReadOnlyHint, !row.isForAnalysts)
		if answer := analyst.ask(tool.Name, row.arguments); strings.Contains(answer, "Lodos") || strings.Contains(answer, "gizliözet") {
			t.Errorf("%s tells an analyst %s", tool.Name, answer)
		}
		if answer, isRefused := client.call(tool.Name, row.arguments); isRefused != row.isForAnalysts ||
			regexp.MustCompile(`gizli|Lodos|"concern"`).MatchString(answer) {
			t.Errorf("%s tells a client %s", tool.Name, answer)
		}
		nobodys := strings.NewReplacer("Narbank", "Kimsesiz", "Soygun", "Yokluk", article, strings.Repeat("c", len(article)))
		for _, outsider := range outsiders {
			real, _ := outsider.call(tool.Name, row.arguments)
			guessed, _ := outsider.call(tool.Name, nobodys.Replace(row.arguments))
			if nobodys.Replace(real) != guessed || strings.Contains(real, "ege.example") {
				t.Errorf("%s tells an outsider %s, and of nobody's %s", tool.Name, real, guessed)
			}
		}
	}
	for tool, arguments := range map[string]string{"read_dossier": `{"dossier": "gizlidosya"}`, "search_coverage": `{"dossier": "gizlidosya"}`} {
		if answer, isRefused := client.call(tool, arguments); !isRefused {
			t.Errorf("%s has what is not shared: %s", tool, answer)
		}
	}
	for _, authorization := range []string{"", "Bearer guessed", a.WithToken("prometheus", servicetest.As(caller.Metrics)).Header.Get("Authorization")} {
		if _, err := connect(t, a.Web, authorization); err == nil {
			t.Errorf("%q is let in", authorization)
		}
	}
}
