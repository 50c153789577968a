package notify

import (
	"context"
	"strings"
	"time"
)

// PasswordLink mails a link for choosing a password, in both languages, because the reader's is not known yet.
func (s Client) PasswordLink(ctx context.Context, to, link string, expires time.Time) error {
	entries := []entry{
		{Headline: "Medya parolanızı belirleyin", Link: link, Details: "Bağlantı bir kez kullanılabilir. Son geçerlilik: " +
			expires.Format("02.01.2006 15:04 (UTC-07)") + ". Bunu siz istemediyseniz bir şey yapmanız gerekmez."},
		{Headline: "Choose your Medya password", Link: link, Details: "The link works once, until " +
			expires.Format("2 Jan 2006 15:04 (UTC-07)") + ". If you did not ask for it, there is nothing to do."},
	}
	var html, text strings.Builder
	for _, e := range entries {
		text.WriteString(e.Headline + "\n" + e.Link + "\n" + e.Details + "\n\n")
	}
	if err := emailPage.Execute(&html, emailContent{Entries: entries}); err != nil {
		return err
	}
	return s.Mail(ctx, Envelope{To: to}, Letter{ID: link, Subject: "Medya: parolanızı belirleyin / choose your password", HTML: html.String(), Text: text.String()})
}
