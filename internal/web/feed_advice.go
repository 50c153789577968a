package web

import (
	"errors"
	"time"

	"medya/internal/model"
	"medya/internal/source"
)

// advice says why a feed needs attention or is not read, and what would help.
type advice struct {
	Text string
	// Successor is the page of the feed to which this one has moved.
	Successor string
}

func advise(v *visit, feed source.FeedHealth) (advice, error) {
	l := v.Language
	switch feed.Standing {
	case "stopped":
		if feed.MovedTo() != "" {
			return adviseOnMove(v, feed.MovedTo())
		}
		return advice{Text: l.Say("If the address works again, resume the feed. If it is gone, add the site’s home page to find its present feeds.")}, nil
	case "disallowed":
		return advice{
			Text: l.Say("The site’s robots.txt forbids this address, so it is not requested. Ask the site’s owner to allow %s, or for another feed. "+
				"Resuming helps only once robots.txt has changed.", v.site.Fetch.AgentName),
		}, nil
	case "blocked":
		return advice{Text: l.Say("The site is blocked, so none of its feeds is read until the block is lifted.")}, nil
	case "paused":
		return advice{Text: l.Say("It is not read until it is resumed.")}, nil
	case source.Silent:
		return advice{Text: l.Say("It answers, but has published nothing for much longer than is usual for it.")}, nil
	case source.Gap:
		return advice{Text: l.Say("In a poll of the last 24 hours every item was new, so some may have been missed.")}, nil
	}
	return advice{}, nil
}

func adviseOnMove(v *visit, target string) (advice, error) {
	successor, err := v.analyst.Sources.Feed(v.ctx(), target)
	if errors.Is(err, model.ErrNotFound) {
		return advice{Text: v.say("The feed to which it moved has been removed. Resume this one to have it read at the new address.")}, nil
	}
	return advice{
		Text:      v.say("It has moved for good to an address that is a feed of its own here, so this one can be removed."),
		Successor: link("/feeds/"+formatID(successor.ID), feedsQuery(v.r.URL.Query())),
	}, err
}

// Pace says how often the feed is read, and why. A wait's length is left to NextPoll, which counts it down.
func (p *feedPage) Pace() string {
	switch {
	case p.Feed.Standing == "backoff":
		return p.Language.Say("Waiting to try again after failure %d in a row", p.Feed.Failures)
	case p.Feed.Reason.IsZero():
		return p.Language.Say("It has not been read yet")
	}
	return p.word(p.Feed.Reason)
}

// NextPoll has two units, as the interval beside it has. In one, a wait of two hours would read as one from its first second.
func (p *feedPage) NextPoll(due time.Time) string {
	if wait := time.Until(due); wait > 0 {
		return p.Language.Say("in %s", p.Language.Duration(wait))
	}
	return p.Language.Relative(due, time.Now())
}
