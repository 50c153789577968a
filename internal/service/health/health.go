// Package health finds the troubles that are our own, and says what to do about each.
package health

import (
	"context"
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/model"
	"medya/internal/store"
)

const (
	// Timeout is how long a server has to answer a check.
	Timeout = 3 * time.Second
	// fullDisk is the room under which ClickHouse and SQLite begin to refuse writes.
	fullDisk = 8 << 20
	lowDisk  = 1 << 30
)

// Check asks both servers at once, and takes no longer than a few seconds however they hang.
func Check(ctx context.Context, s *store.Store, temporal client.Client) (troubles []model.Trouble) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	temporalErr := make(chan error, 1)
	go func() {
		_, err := temporal.CheckHealth(ctx, &client.CheckHealthRequest{})
		temporalErr <- err
	}()
	if disk, err := s.For(store.Health).Disk(ctx); err != nil {
		troubles = append(troubles, ClickHouseDown)
	} else {
		troubles = append(troubles, ofDisk(disk)...)
	}
	if <-temporalErr != nil {
		troubles = append(troubles, TemporalDown)
	}
	return troubles
}

// The troubles of a server that does not answer. They name no address, because anyone may ask for them.
var (
	ClickHouseDown = model.Trouble{
		Kind:    model.ClickHouseDown,
		Message: "ClickHouse does not answer, so nothing is polled or shown. Look at its log. Work resumes when it is back.",
	}
	TemporalDown = model.Trouble{
		Kind:    model.TemporalDown,
		Message: "Temporal does not answer, so nothing is polled or sent. Look at its log. Work resumes when it is back.",
	}
)

func ofDisk(disk store.Disk) []model.Trouble {
	switch {
	case disk.Free < fullDisk:
		return []model.Trouble{{Kind: model.DiskFull, Message: "The disk is full, so nothing is polled or stored. Free some space, and work resumes by itself."}}
	case disk.Free < min(lowDisk, disk.Total/10):
		return []model.Trouble{{Kind: model.DiskLow, Message: fmt.Sprintf("The disk has only %d MB left. Free some space, or polling will stop.", disk.Free>>20)}}
	}
	return nil
}

// OfNetwork words an outage of a worker's own network.
func OfNetwork(cause string) model.Trouble {
	return model.Trouble{
		Kind:    model.NetworkDown,
		Message: "Our own network is down (" + cause + "). No feed is blamed. Check the connection, resolver, proxy and limit of open files; polling resumes by itself.",
	}
}

// StopsWork reports whether any of the troubles makes a worker unfit to serve.
func StopsWork(troubles []model.Trouble) bool {
	return slices.ContainsFunc(troubles, func(t model.Trouble) bool { return !t.Kind.IsWarning() && t.Kind != model.NetworkDown })
}
