// Package channel carries notifications and letters to their receivers: by e-mail, to chats and to webhooks.
//
// Its errors are stored and logged, so they never hold a URL's path or query, a secret,
// what a receiver answered beyond its status code, or item text.
package channel

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/model/address"
	"medya/internal/words"
)

// Channel is a way in which an alert reaches its receiver. To add one, implement this in a file and put it into all.
// The commands, the pages and the API then offer it.
type Channel interface {
	Traits() Traits
	// ParseTarget gives an address as it is stored.
	ParseTarget(typed string) (string, error)
	// Send delivers the first of some notifications, and says how many. It does not retry.
	Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (delivered int, err error)
}

// all is in the order of menus.
var all = []Channel{email{}, teams{}, telegram{}, slack{}, discord{}, webhook{}}

// Traits is what alerts and the doors need to know of a channel.
type Traits struct {
	// Name is stored with an alert. It is also the channel's flag, of which Usage is the help.
	Name, Usage string
	Label       words.Text
	// ForPrograms is set if each notification is a signed call in English. People get several at once, in their language.
	ForPrograms bool
	// IsMail is set if the address is a mailbox. Any other address is a secret.
	IsMail bool
	// Gap is the least time from the end of one message to the start of the next, for each address.
	Gap time.Duration
	// Flood is the number of notifications from which most are replaced by a count and a link. 0 is never.
	Flood int
}

// Receiver is where an alert's notifications go.
type Receiver struct {
	Target, Secret string
	Reader         Reader
	// Envelope is set if the channel IsMail.
	Envelope Envelope
}

// All describes the channels.
func All() (traits []Traits) {
	for _, c := range all {
		traits = append(traits, c.Traits())
	}
	return traits
}

// Named finds a channel. For a name that this release does not know, it gives one that refuses everything.
func Named(name string) Channel {
	for _, c := range all {
		if c.Traits().Name == name {
			return c
		}
	}
	return unknown(name)
}

type unknown string

func (u unknown) Traits() Traits { return Traits{Name: string(u)} }

func (u unknown) ParseTarget(string) (string, error) {
	return "", words.Errorf("%q is not a way in which an alert can be sent", string(u))
}

func (u unknown) Send(context.Context, Client, Receiver, []Notification) (int, error) {
	_, err := u.ParseTarget("")
	return 0, err
}

// parseWebTarget is ParseTarget for a channel that posts to an address.
func parseWebTarget(typed string) (string, error) {
	u, err := address.Parse(typed)
	if err != nil { // its message would repeat the address
		return "", words.Errorf("the receiver must be an http or https address, without a user name or password")
	}
	return u.String(), nil
}

// Fitting corrects the channel of an address that is known to be another service's, which could not show the message.
// A webhook may well be a Logic App, whose addresses are like those of Teams.
func Fitting(name, target string) string {
	switch host := address.SourceOf(target); {
	case name == Email || name == Telegram:
	case isUnder(host, "discord.com", "discordapp.com"):
		return Discord
	case name != Webhook && isUnder(host, "logic.azure.com", "api.powerplatform.com", "webhook.office.com"):
		return Teams
	case name != Webhook && isUnder(host, "hooks.slack.com"):
		return Slack
	}
	return name
}

func isUnder(host string, domains ...string) bool {
	return slices.ContainsFunc(domains, func(domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) })
}

// Redact leaves out of a target what is secret. A chat's address is all that is needed to post there.
func Redact(name, target string) string {
	if name == Telegram {
		return redactChat(target)
	} else if u, err := url.Parse(target); err == nil && !Named(name).Traits().IsMail {
		return u.Scheme + "://" + u.Host + "/…"
	}
	return target
}
