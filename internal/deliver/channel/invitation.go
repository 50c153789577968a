package channel

import (
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/words"
)

// Invitation is a mail with a link for choosing a password.
type Invitation struct {
	Language words.Language
	Link     string
	Expires  time.Time
	// Customers are a client's, and empty for the staff.
	Customers []string
	// IsReset is set for someone who has had a password, and IsForgotten if they have asked for this themselves.
	IsReset, IsForgotten bool
}

type invitationPage struct {
	Language               words.Language
	Head                   Letterhead
	Paragraphs, SmallPrint []string
	Button, Link           string
}

// Invite says who writes and why, so that it is not taken for phishing.
func (s Client) Invite(ctx context.Context, envelope Envelope, invitation Invitation) error {
	l, agency, customers := invitation.Language, oneLine(envelope.Agency.Name), oneLine(strings.Join(invitation.Customers, ", "))
	subject, why := l.Say("Your media monitoring account is ready"), l.Say("An account has been opened for you in the media monitoring service.")
	switch {
	case invitation.IsForgotten:
		subject, why = l.Say("Choose a new password"), l.Say("A new password was requested for your media monitoring account.")
	case invitation.IsReset:
		subject, why = l.Say("Choose a new password"), l.Say("The password of your media monitoring account has been reset.")
	case agency != "":
		why = l.Say("%s has opened an account for you in its media monitoring service.", agency)
	}
	if customers != "" && !invitation.IsReset {
		why += " " + l.Say("There you can follow the news about %s, and read your reports.", customers)
	}
	unasked := l.Say("If you were not expecting this mail, you can ignore it.")
	head, pictures := NewLetterhead(envelope.Agency)
	page := invitationPage{
		Language: l, Head: head, Button: l.Say("Choose your password"), Link: invitation.Link,
		Paragraphs: []string{l.Say("Hello,"), why, l.Say("You sign in with your e-mail address, %s, and a password that you choose.", envelope.To)},
		SmallPrint: []string{l.Say("The link works once, until %s.", l.Date(invitation.Expires, "2 January 2006 15:04")) + " " + unasked},
	}
	text := strings.Join(slices.Concat(page.Paragraphs, []string{page.Button + ":\n" + page.Link}, page.SmallPrint, []string{agency}), "\n\n")
	page.SmallPrint = append(page.SmallPrint, l.Say("If the button does not work, copy this address into your browser: %s", page.Link))
	var html strings.Builder
	if err := mailPages.ExecuteTemplate(&html, "invitation", page); err != nil {
		return err
	}
	return s.Mail(ctx, envelope, Letter{
		ID: page.Link, Subject: strings.TrimPrefix(agency+": "+subject, ": "), HTML: html.String(), Text: strings.TrimSpace(text) + "\n", Pictures: pictures,
	})
}
