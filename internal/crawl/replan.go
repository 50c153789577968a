package crawl

import (
	"context"
	"fmt"

	"medya/internal/crawl/lanes"
	"medya/internal/model"
	"medya/internal/source"
)

// planFlags names the worker's settings on which a feed's plan depends.
func (c Config) planFlags() string {
	return fmt.Sprintf("%s %s %s %s", c.Limits.Min, c.Limits.Max, c.Limits.MaxBackoff, c.Schedule)
}

// PlannedOtherwise lists the lane's feeds that sleep by a plan which was made under other flags, the longest sleepers first.
func (c *Crawler) PlannedOtherwise(ctx context.Context) (feeds []model.FeedWorkflow, err error) {
	err = source.EachSleeperNotUnder(ctx, c.DB, c.planFlags(), func(f model.FeedWorkflow, server string) {
		if lanes.Of(server, c.lane.Count) == c.lane.Number {
			feeds = append(feeds, f)
		}
	})
	return feeds, err
}
