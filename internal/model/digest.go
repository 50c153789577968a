package model

import (
	"slices"
	"time"
)

// What happens to a digest that is not approved by its deadline.
const (
	Remind     = "remind"
	SendAnyway = "send"
)

// Digest is a customer's regular e-mail.
type Digest struct {
	ID                SenderID  `ch:"id" json:"id"`
	CustomerID        string    `ch:"customer" json:"-"`
	Customer          string    `ch:"customer_name" json:"customer"`
	CustomerIsPaused  bool      `ch:"customer_paused" json:"-"`
	CustomerResumedAt time.Time `ch:"customer_resumed" json:"-"`
	Emails            []string  `ch:"emails" json:"emails"`
	Every             string    `ch:"every" json:"every"`
	At                string    `ch:"at" json:"at"`
	Timezone          string    `ch:"timezone" json:"timezone"`
	Language          string    `ch:"language" json:"language"`
	Paused            bool      `ch:"paused" json:"paused"`
	// Report has a monthly digest carry the period report.
	Report bool `ch:"report" json:"report"`

	// SectionIDs are the watches that it shows, in order. With none it shows all but LeftOutIDs.
	SectionIDs []uint64 `ch:"sections" json:"-"`
	LeftOutIDs []uint64 `ch:"left_out" json:"-"`
	// Sections and LeftOut name those watches.
	Sections []string `ch:"-" json:"sections,omitempty"`
	LeftOut  []string `ch:"-" json:"leave_out,omitempty"`
	// Note is the editor's, for the first digest that is sent after NotedAt.
	Note    string    `ch:"note" json:"note,omitempty"`
	NotedAt time.Time `ch:"noted_at" json:"-"`

	// Approver is the address that is sent a draft, if the digest waits for approval.
	Approver string `ch:"approver" json:"approver,omitempty"`
	// Deadline is a local time, at which AtDeadline happens. It is an hour after At if it is empty.
	Deadline   string `ch:"deadline" json:"deadline,omitempty"`
	AtDeadline string `ch:"at_deadline" json:"at_deadline,omitempty" enum:"remind,send"`
	Draft      Draft  `ch:"-" json:"-"`
	// LeastSent is how far the recipient who is furthest behind has had the news.
	LeastSent time.Time `ch:"-" json:"-"`
	// WaitingSince is set while a draft waits for approval.
	WaitingSince time.Time `ch:"-" json:"waiting_since,omitzero"`

	SwitchedOff []SwitchedOff `ch:"-" json:"switched_off,omitempty"`
	// NoMailServer is set if the workers cannot send it.
	NoMailServer bool      `ch:"-" json:"no_mail_server,omitempty"`
	AddedAt      time.Time `ch:"added_at" json:"added_at"`
	Removed      bool      `ch:"removed" json:"-"`
	Version      int64     `ch:"version" json:"-"`
	SenderStatus
}

// When says at what times a digest is sent.
func (d Digest) When() string { return d.Every + " " + d.At + " " + d.Timezone }

// Off says why a recipient is switched off, or is empty.
func (d Digest) Off(email string) string {
	for _, off := range d.SwitchedOff {
		if SameMailbox(off.Email, email) {
			return off.Why
		}
	}
	return ""
}

// Recipients are the Emails that are not switched off.
func (d Digest) Recipients() []string {
	return slices.DeleteFunc(Mailboxes(d.Emails), func(email string) bool { return d.Off(email) != "" })
}

// IsOwed reports whether a digest's last time has come and gone with something left to do, as after an outage.
// A time from before it was last edited, or its customer resumed, is not made up for.
func (d Digest) IsOwed(now time.Time) bool {
	times, err := d.Times()
	if err != nil || d.Paused || d.CustomerIsPaused || len(d.Recipients()) == 0 {
		return false
	}
	if d.Approver != "" && d.Draft.Until.After(d.LastSent) && (d.Draft.Approved || !d.Draft.Reminded) {
		return true
	}
	due := times.Last(now)
	if d.Failures > 0 && !d.LastSent.Before(due) { // some have had it, and the others were put off
		return d.LeastSent.Before(due) && (d.Approver == "" || !d.Draft.Until.Before(due))
	}
	isDone := !d.LastSent.Before(due) || d.Approver != "" && !d.Draft.Until.Before(due)
	return !isDone && due.After(time.UnixMicro(d.Version)) && due.After(d.CustomerResumedAt)
}

// Draft is a digest that was held for approval.
type Draft struct {
	Sender SenderID  `ch:"sender"`
	Due    time.Time `ch:"due"`
	// Until ends its period, so that approving it sends nothing that came later.
	Until time.Time `ch:"until"`
	// Announced and Reminded say what its approver has been sent.
	Announced bool `ch:"announced"`
	Reminded  bool `ch:"reminded"`
	// Approved is stored before the first mail goes, so that no crash can undo it.
	Approved bool `ch:"approved"`
}

// DigestProgress is how far a recipient of a digest has had the news.
type DigestProgress struct {
	Sender SenderID  `ch:"sender"`
	Email  string    `ch:"email"`
	Until  time.Time `ch:"until"`
	// SentAt is zero before the digest's first mail.
	SentAt time.Time `ch:"sent_at"`
}

// DigestContent is what some watches found in a period, with each article under the first of them that has it.
type DigestContent struct {
	Articles, Outlets int
	// Sections has one for each of the watches, in their order.
	Sections []DigestSection
	// AtTheEnd has the keys of the mentions of the period's last minutes.
	AtTheEnd []uint64
}

// DigestSection is a watch's part of a DigestContent.
type DigestSection struct {
	Watch Watch
	// Articles and Events count all of the watch's.
	Articles, Events int
	// Above counts the articles that belong to an earlier section, and EventsHere the events of the others.
	Above, EventsHere int
	// Widest are the first of those events, each with its first mention in each of its first outlets.
	Widest []Event
}
