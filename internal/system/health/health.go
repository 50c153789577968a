// Package health finds the troubles that are our own, and says what to do about each.
package health

import (
	"context"
	"slices"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/db"
	"medya/internal/words"
)

const (
	// Timeout is how long a server has to answer a check.
	Timeout = 3 * time.Second
	// fullDisk is the room under which ClickHouse and SQLite begin to refuse writes.
	fullDisk = 8 << 20
	lowDisk  = 1 << 30
)

// Check asks both servers at once, and takes no longer than a few seconds however they hang.
func Check(ctx context.Context, conn *db.DB, temporal client.Client) (troubles []Trouble) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	temporalErr := make(chan error, 1)
	go func() {
		_, err := temporal.CheckHealth(ctx, &client.CheckHealthRequest{})
		temporalErr <- err
	}()
	if disk, err := conn.WithPool(db.Health).Disk(ctx); err != nil {
		troubles = append(troubles, OfClickHouse())
	} else {
		troubles = append(troubles, ofDisk(disk)...)
	}
	if <-temporalErr != nil {
		troubles = append(troubles, OfTemporal())
	}
	return troubles
}

// OfClickHouse is the trouble of a server that does not answer. It names no address, because anyone may ask for it.
func OfClickHouse() Trouble {
	return Trouble{
		Kind:    ClickHouseDown,
		Message: words.New("ClickHouse does not answer, so nothing is polled or shown. Look at its log. Work resumes when it is back."),
	}
}

// OfTemporal is the trouble of a server that does not answer. It names no address, because anyone may ask for it.
func OfTemporal() Trouble {
	return Trouble{
		Kind:    TemporalDown,
		Message: words.New("Temporal does not answer, so nothing is polled or sent. Look at its log. Work resumes when it is back."),
	}
}

func ofDisk(disk db.Disk) []Trouble {
	switch {
	case disk.Free < fullDisk:
		return []Trouble{{Kind: DiskFull, Message: words.New("The disk is full, so nothing is polled or stored. Free some space, and work resumes by itself.")}}
	case disk.Free < min(lowDisk, disk.Total/10):
		return []Trouble{{Kind: DiskLow, Message: words.New("The disk has only %d MB left. Free some space, or polling will stop.", disk.Free>>20)}}
	}
	return nil
}

// OfNetwork words an outage of a worker's own network.
func OfNetwork(cause words.Message) Trouble {
	return Trouble{
		Kind: NetworkDown,
		Message: words.New("Our own network is down (%s). No feed is blamed. "+
			"Check the connection, resolver, proxy and limit of open files; polling resumes by itself.", cause),
	}
}

// StopsWork reports whether any of the troubles makes a worker unfit to serve.
func StopsWork(troubles []Trouble) bool {
	return slices.ContainsFunc(troubles, func(t Trouble) bool { return !t.Kind.IsWarning() && t.Kind != NetworkDown })
}
