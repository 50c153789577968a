package crawl

import (
	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/words"
)

// reason gives the interval in words, or says why there is none.
func (f *tracked) reason(plan schedule.Plan) words.Message {
	status := f.memory.Schedule
	switch {
	case plan.State == model.Stopped && f.memory.MergedInto != "":
		return words.New("not polled: %s", words.New("it has moved to a feed that is already read"))
	case plan.State == model.Stopped:
		return words.New("not polled: %s", words.New("stopped at failure %d in a row", status.Failures))
	case plan.State == model.Disallowed:
		return words.New("not polled: %s", words.New("robots.txt disallows it"))
	case plan.State == model.Blocked:
		return words.New("not polled: %s", words.New("the site is blocked"))
	case plan.State == model.Paused:
		return words.New("not polled: %s", words.New("an operator paused it"))
	case plan.State == model.Backoff:
		return words.New("waiting %s after failure %d in a row", words.Roughly(max(plan.Retries.Wait(plan.Failures), status.RetryAfter)), plan.Failures)
	case f.memory.HubMissed && f.subscription.Subscribing:
		return words.New("%s; %s", plan.Interval.Message(), words.New("its hub has missed items"))
	case f.memory.Crowded != "":
		return words.New("%s; polls come later because %s", plan.Interval.Message(), f.memory.Crowded.Message())
	case f.memory.Validators.Distrusted && plan.State.Polled():
		return words.New("%s; %s", plan.Interval.Message(), words.New("its validators are distrusted because a 304 hid news"))
	}
	return plan.Interval.Message()
}
