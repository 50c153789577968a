package web

import (
	"slices"
	"strings"

	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/words"
)

var offNames = map[string]words.Text{deliver.Refused: "Switched off", deliver.Unsubscribed: "Unsubscribed", deliver.Internal: "Kept from the client"}

func deliveryCell(v *visit, status deliver.SenderStatus, isPaused, hasNoMailServer bool) cell {
	switch {
	case isPaused:
		return cell{Text: v.say("Paused"), Badge: "paused"}
	case !status.Error.IsZero():
		return cell{Text: v.say("Failed"), Badge: "failed", Detail: v.word(status.Error)}
	case hasNoMailServer:
		return cell{Text: v.say("No mail server"), Badge: "gap"}
	case status.LastSent.IsZero():
		return cell{Text: v.say("Nothing sent yet"), Badge: "idle"}
	}
	return cell{Text: v.say("Delivered"), Badge: "active", Detail: v.Moment(status.LastSent)}
}

func switchedOffCell(v *visit, why, detail string) cell {
	if why != deliver.Refused {
		return cell{Text: v.say(offNames[why]), Badge: "paused"}
	}
	return cell{Text: v.say(offNames[why]), Badge: "failed", Detail: detail}
}

func (v *visit) alertDelivery(a alert.Alert) cell {
	if a.Off == deliver.Unconnected {
		return cell{Text: v.say("No chat is connected yet"), Badge: "gap"}
	} else if a.Off != "" {
		return switchedOffCell(v, a.Off, v.word(a.Error))
	}
	return deliveryCell(v, a.SenderStatus, a.Held, a.NoMailServer)
}

func (v *visit) digestDelivery(d digest.Digest) cell {
	switch refused := refusedOf(d); {
	case d.Paused || d.CustomerIsPaused:
	case !d.WaitingSince.IsZero():
		return cell{Text: v.say("Waiting for approval"), Badge: "gap", Detail: v.Moment(d.WaitingSince)}
	case len(refused) > 0:
		return switchedOffCell(v, deliver.Refused, strings.Join(refused, ", "))
	}
	return deliveryCell(v, d.SenderStatus, d.Paused || d.CustomerIsPaused, d.NoMailServer)
}

func refusedOf(d digest.Digest) (emails []string) {
	for _, off := range d.SwitchedOff {
		if off.Why == deliver.Refused {
			emails = append(emails, off.Email)
		}
	}
	return emails
}

// neediestFirst puts first the alerts or digests that someone should look at.
func neediestFirst[Sender any](senders []Sender, delivery func(Sender) cell) {
	need := func(s Sender) int { return slices.Index([]string{"gap", "failed"}, delivery(s).Badge) }
	slices.SortStableFunc(senders, func(a, b Sender) int { return need(b) - need(a) })
}

func deliveryCard(v *visit, status deliver.SenderStatus, hasNoMailServer bool) card {
	shown := card{Title: v.say("Delivery"), Facts: []fact{{Name: v.say("Last delivered"), Value: v.say("Nothing sent yet")}}}
	if !status.LastSent.IsZero() {
		shown.Facts[0].Value = v.Clock(status.LastSent)
	}
	if !status.Error.IsZero() {
		shown.Facts = append(shown.Facts, fact{Name: v.say("Last error"), Value: v.word(status.Error)})
	}
	if status.Failures > 0 {
		shown.Facts = append(shown.Facts, fact{Name: v.say("Failures in a row"), Value: v.Language.Number(status.Failures)})
	}
	if hasNoMailServer {
		shown.Lines = []string{v.say("No mail goes out yet, because no mail server is set. An admin sets one on the page Mail and Telegram.")}
	}
	return shown
}

func pauseOrResume(v *visit, isPaused bool) action {
	if isPaused {
		return v.button(v.say("Resume"), "resume")
	}
	return v.button(v.say("Pause"), "pause")
}

// switchOn is worded so that nobody undoes a recipient's own wish unawares.
func switchOn(v *visit, why string, changes ...string) action {
	if why == deliver.Unsubscribed {
		return v.button(v.say("They have asked for it again"), "resume", changes...)
	}
	return v.button(v.say("Switch on again"), "resume", changes...)
}
