package channel

import (
	"context"
	"strings"
	"time"

	"medya/internal/words"
)

// PasswordLink mails a link for choosing a password, in both languages, because the reader's is not known yet.
func (s Client) PasswordLink(ctx context.Context, to, link string, expires time.Time) error {
	var entries []entry
	var subjects []string
	for _, l := range []words.Language{words.Turkish, words.English} {
		subjects = append(subjects, l.Say("choose your password"))
		entries = append(entries, entry{
			Headline: l.Say("Choose your Medya password"), Link: link,
			Details: l.Say("The link works once, until %s. If you did not ask for it, there is nothing to do.", expires),
		})
	}
	var html, text strings.Builder
	for _, e := range entries {
		text.WriteString(e.Headline + "\n" + e.Link + "\n" + e.Details + "\n\n")
	}
	if err := emailPage.Execute(&html, emailContent{Entries: entries}); err != nil {
		return err
	}
	letter := Letter{ID: link, Subject: "Medya: " + strings.Join(subjects, " / "), HTML: html.String(), Text: text.String()}
	return s.Mail(ctx, Envelope{To: to}, letter)
}
