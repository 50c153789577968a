package schedule

import "time"

// Push describes what a hub delivered.
type Push struct {
	// Unread is set if the body was empty, damaged or no feed, so that its news is still to be fetched.
	Unread bool
	New    int
}

// PollsAfter reports whether a push calls for a poll now: for the news that it only announced, or to end a
// silence, which only a poll does. A hub cannot make polls come more often than a boost would.
func (l Limits) PollsAfter(push Push, s Status, demands Demands, now time.Time) bool {
	endsSilence := push.New > 0 && demands.Schedule == Audience && s.silence(now) >= longSilence
	shortest := l.Interval(s, Demands{BoostUntil: now.Add(time.Second), OwnerFloor: demands.OwnerFloor}, now).Every
	return (push.Unread || endsSilence) && s.Failures == 0 && s.Halt == "" && now.Sub(s.LastPoll) >= shortest
}
