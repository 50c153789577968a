package customer

import (
	"context"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/source"
	"medya/internal/words"
)

// Reschedule makes a change of followers take effect on their feeds.
func (s Admin) Reschedule(ctx context.Context, followed []Follower) error {
	var ids []uint64
	for _, f := range followed {
		ids = append(ids, f.FeedID)
	}
	caller.AwaitMirrors()
	feeds, err := source.ReadFeedsByID(ctx, s.db, ids)
	if err != nil {
		return err
	}
	return s.sources.TellWorkflows(ctx, feeds)
}

// Following is how a customer follows a feed.
type Following int

// The ways of following.
const (
	Unfollow Following = iota
	FollowOnly
	FollowAndBoost
)

// SetFollowing returns the feeds as they are once they have taken the change up.
func (s Admin) SetFollowing(ctx context.Context, name string, urls []string, how Following) ([]source.FeedState, error) {
	var feeds []source.Feed
	err := s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (changes []caller.Change, err error) {
		c, err := s.Find(ctx, name)
		if err != nil {
			return nil, err
		} else if how == FollowAndBoost && c.Plan == Free {
			return nil, caller.Invalid("%s is on the free plan, and only pro and team may boost a feed", c.Name)
		}
		feeds, err = s.sources.ChooseFeeds(ctx, source.FeedChoice{URLs: urls})
		if err != nil {
			return nil, err
		}
		action := map[Following]words.Text{Unfollow: "customer unfollow", FollowOnly: "customer follow", FollowAndBoost: "customer follow --boost"}[how]
		var follows []Follow
		for _, f := range feeds {
			follows = append(follows, Follow{CustomerID: c.ID, FeedID: f.ID, Following: how != Unfollow, Boost: how == FollowAndBoost})
			changes = append(changes, caller.Changes(action, f.URL, words.Verbatim(c.Name))...)
		}
		return changes, SaveFollows(ctx, s.db, follows...)
	})
	if err != nil {
		return nil, err
	}
	caller.AwaitMirrors()
	return s.sources.TellAndShow(ctx, feeds)
}
