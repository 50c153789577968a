package channel

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"medya/internal/match/concern"
	"medya/internal/sheet"
	"medya/internal/words"
)

// Email is the name of that channel.
const Email = "email"

type email struct{}

func (email) Traits() Traits {
	return Traits{Name: Email, Label: "E-mail", Usage: "write to this `address`", IsMail: true}
}

func (email) ParseTarget(typed string) (string, error) { return typed, CheckEmail(typed) }

func (email) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	if err := client.Email(ctx, to.Envelope, notifications, to.Reader); err != nil {
		return 0, err
	}
	return len(notifications), nil
}

//go:embed mail.html
var mailMarkup string

var mailPages = template.Must(template.New("").Parse(mailMarkup))

type emailContent struct {
	Language                      words.Language
	Head                          Letterhead
	Entries                       []entry
	Unsubscribe, UnsubscribeLabel string
}

// mostListed keeps a mail under the 100 KB at which Gmail cuts it off.
const mostListed = 150

// Email sends the events in one message, and where they are very many, in a file with it. The same events give the same Message-ID.
func (s Client) Email(ctx context.Context, envelope Envelope, notifications []Notification, reader Reader) error {
	if len(notifications) == 0 {
		return nil
	}
	var html, text strings.Builder
	var ids []string
	for _, e := range notifications {
		ids = append(ids, e.ID)
	}
	head, pictures := NewLetterhead(envelope.Agency)
	content := emailContent{reader.Language, head, entries(notifications, reader), envelope.Unsubscribe, reader.Language.Say("Unsubscribe from this alert")}
	var files []File
	if len(content.Entries) > mostListed {
		all, err := listAsFile(content.Entries, reader)
		if err != nil {
			return err
		}
		more := entry{Headline: reader.Language.Say("There are %d in all. The first are below, and the attached file has every one.", len(content.Entries))}
		files, content.Entries = []File{all}, slices.Concat([]entry{more}, entries(UrgentFirst(notifications, Notification.IsUrgent), reader)[:mostListed])
	}
	for _, e := range content.Entries {
		for _, line := range []string{e.Alarm, e.Headline, e.Details, e.Link, e.Outlets, e.timelineInText()} {
			if line != "" {
				text.WriteString(line + "\n")
			}
		}
		text.WriteString("\n")
	}
	if content.Unsubscribe != "" {
		text.WriteString(content.UnsubscribeLabel + ": " + content.Unsubscribe + "\n")
	}
	if mailPages.ExecuteTemplate(&html, "alert", content) != nil {
		return words.Errorf("the alert could not be laid out")
	}
	slices.Sort(ids)
	return s.Mail(ctx, envelope, Letter{
		ID: strings.Join(ids, "\n"), Subject: emailSubject(notifications, reader), HTML: html.String(), Text: text.String(),
		Urgent:   slices.ContainsFunc(notifications, Notification.IsUrgent),
		Pictures: pictures, Attachments: files,
	})
}

// UrgentFirst gives a list with its urgent part in front, and otherwise in the same order.
func UrgentFirst[T any](all []T, isUrgent func(T) bool) []T {
	var urgent, others []T
	for _, one := range all {
		if isUrgent(one) {
			urgent = append(urgent, one)
		} else {
			others = append(others, one)
		}
	}
	return append(urgent, others...)
}

func listAsFile(all []entry, reader Reader) (File, error) {
	var content bytes.Buffer
	l := reader.Language
	file, err := sheet.NewCSV(&content, l.Separator())
	err = cmp.Or(err, file.Write(l.Say("Headline"), l.Say("Details"), l.Say("Link")))
	for _, e := range all {
		err = cmp.Or(err, file.Write(e.Headline, strings.TrimSpace(e.Alarm+" "+e.Details), e.Link))
	}
	err = cmp.Or(err, file.Close())
	return File{Name: l.Say("mentions") + ".csv", ContentType: "text/csv", Content: content.Bytes()}, err
}

// emailSubject names the last urgent event, which is the furthest that things have gone, or else the first.
func emailSubject(notifications []Notification, reader Reader) string {
	lead := notifications[0]
	for _, e := range notifications {
		if e.IsUrgent() {
			lead = e
		}
	}
	shown := entries([]Notification{lead}, reader)
	headline := shown[min(1, len(shown)-1)].Headline // of a spike, its largest event's
	watch := "[" + words.Shorten(cmp.Or(lead.Dossier, lead.Mention.Watch, lead.Mention.Customer, "Medya"), 50) + "] "
	subject := watch + words.Shorten(headline, 130)
	if lead.IsUrgent() {
		subject = reader.Language.Say("URGENT") + " " + watch + shown[0].Alarm + " · " + words.Shorten(headline, 85)
	} else if lead.Dossier != "" {
		subject = watch + shown[0].Alarm + " · " + words.Shorten(headline, 85)
	} else if kind := lead.Concern.Concern; kind != "" {
		subject = watch + reader.Language.Say(concern.KindNames[kind]) + "? " + words.Shorten(headline, 110)
	}
	if len(notifications) > 1 {
		subject += fmt.Sprintf(" (+%d)", len(notifications)-1)
	}
	return subject
}
