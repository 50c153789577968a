package notify

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"
)

var emailPage = template.Must(template.New("alert").Parse(`<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"></head>
<body style="margin:0;padding:16px;background:#ffffff;color:#1c2430;font:16px/1.4 -apple-system,'Segoe UI',Roboto,Arial,sans-serif;word-break:break-word">
{{- range .}}
<p style="margin:0 0 16px;max-width:640px">
{{- if .Link}}<a href="{{.Link}}" style="color:#14508c;font-weight:600;text-decoration:none">{{.Headline}}</a>{{else}}{{.Headline}}{{end}}
{{- with .Details}}<br><span style="color:#5b6675;font-size:13px">{{.}}</span>{{end -}}
</p>
{{- end}}
</body></html>
`))

// Email sends the events in one message. The same events give the same Message-ID.
func (s Client) Email(ctx context.Context, to string, events []Event, zone *time.Location) error {
	if len(events) == 0 {
		return nil
	}
	var html, text strings.Builder
	ids, entries := make([]string, len(events)), make([]entry, len(events))
	for i, e := range events {
		ids[i], entries[i] = e.ID, e.entry(zone)
		for _, line := range []string{entries[i].Headline, entries[i].Details, entries[i].Link} {
			if line != "" {
				text.WriteString(line + "\n")
			}
		}
		text.WriteString("\n")
	}
	if emailPage.Execute(&html, entries) != nil {
		return errors.New("the alert could not be laid out")
	}
	slices.Sort(ids)
	return s.Mail(ctx, []string{to}, strings.Join(ids, "\n"), emailSubject(events[0].Mention.Watch, entries), html.String(), text.String())
}

func emailSubject(watch string, entries []entry) string {
	if watch == "" {
		watch = "Medya"
	}
	subject := "[" + shorten(watch, 50) + "] " + shorten(entries[0].Headline, 130)
	if len(entries) > 1 {
		subject += fmt.Sprintf(" (+%d)", len(entries)-1)
	}
	return subject
}
