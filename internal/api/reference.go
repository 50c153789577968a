package api

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

//go:embed reference.html
var referenceFile string

const referenceStyle = `:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 900px; margin: 0 auto; padding: 16px; overflow-wrap: anywhere; }
h2 { margin-top: 40px; text-transform: capitalize; }
h3 { margin: 28px 0 4px; font: 600 15px ui-monospace, monospace; }
p { margin: 4px 0; }
nav a { margin-right: 12px; white-space: nowrap; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
td { padding: 4px 12px 4px 0; border-top: 1px solid #8884; vertical-align: top; }
td:nth-child(-n+2) { width: 25%; }`

var referencePage = template.Must(template.New("").
	Funcs(template.FuncMap{"typeOf": typeOf, "bodyOf": bodyOf, "answersOf": answersOf, "has": slices.Contains[[]string]}).Parse(referenceFile))

// schemaType is a type in words. Name is set for one that has a part of the page to itself.
type schemaType struct{ Words, Name string }

func typeOf(s *huma.Schema) schemaType {
	switch {
	case s.Ref != "":
		return schemaType{Name: path.Base(s.Ref)}
	case s.Items != nil:
		item := typeOf(s.Items)
		return schemaType{"list of " + item.Words, item.Name}
	case s.Enum != nil:
		return schemaType{Words: strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Enum), "[]"), " ", " | ")}
	case s.Format == "date-time":
		return schemaType{Words: "time"}
	case s.Format == "binary":
		return schemaType{Words: "a file"}
	case s.Maximum != nil && s.Minimum != nil:
		return schemaType{Words: fmt.Sprintf("%.0f to %.0f", *s.Minimum, *s.Maximum)}
	}
	return schemaType{Words: s.Type}
}

func bodyOf(content map[string]*huma.MediaType) schemaType {
	for _, name := range slices.Sorted(maps.Keys(content)) {
		return typeOf(content[name].Schema)
	}
	return schemaType{Words: "nothing"}
}

// answersOf gives an operation's answers that are no errors, by status.
func answersOf(operation *huma.Operation) map[string]schemaType {
	answers := map[string]schemaType{}
	for status, response := range operation.Responses {
		if strings.HasPrefix(status, "2") {
			answers[status] = bodyOf(response.Content)
		}
	}
	return answers
}

// reference serves the description as one page, with no script and nothing from other hosts.
func (a *server) reference() http.Handler {
	type section struct {
		Name   string
		Routes []*huma.Operation
	}
	var sections []section
	for _, route := range a.routes {
		if len(sections) == 0 || sections[len(sections)-1].Name != route.Tags[0] {
			sections = append(sections, section{Name: route.Tags[0]})
		}
		last := &sections[len(sections)-1]
		last.Routes = append(last.Routes, route)
	}
	var page bytes.Buffer
	err := referencePage.Execute(&page, struct {
		Prefix   string
		Style    template.CSS
		Sections []section
		Schemas  map[string]*huma.Schema
	}{Prefix, referenceStyle, sections, a.huma.OpenAPI().Components.Schemas.Map()})
	if err != nil {
		panic(err) // it depends on nothing but this package's code
	}
	hash := sha256.Sum256([]byte(referenceStyle))
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'; frame-ancestors 'none'")
		_, _ = w.Write(page.Bytes()) // it fails only if the reader has left
	})
}
