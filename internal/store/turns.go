package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// Turn names a set of tables whose edits go one at a time.
type Turn string

// The turns. No edit holds two.
const (
	// FeedsTurn covers feeds, their addresses, home pages and the rules for sites.
	FeedsTurn Turn = "feeds"
	// CustomersTurn covers customers and all that they own: watches, follows, alerts, digests, users and tokens.
	CustomersTurn Turn = "customers"
	// SettingsTurn covers the settings, the lanes and erasures.
	SettingsTurn Turn = "settings"
	// EventsTurn covers the outlines and the escalations, which workers decide.
	EventsTurn Turn = "events"
	// ReceiversTurn covers the waits of receivers' addresses.
	ReceiversTurn Turn = "receivers"
)

// longestTurn bounds an edit. The server takes the turn back a little later, should its holder have frozen.
const longestTurn = 90 * time.Second

// InTurn runs an edit while no other process runs one of that turn, so that what it reads stays true until
// it has written. An edit that has begun is not cancelled with ctx.
//
// ClickHouse has no locks and no compare-and-set, but it refuses a query whose ID is that of a running one.
// The turn is such a query: an INSERT that is left open and gets no rows. It ends with its connection, so a
// process that dies leaves no lock behind.
func (s *Store) InTurn(ctx context.Context, turn Turn, edit func(context.Context) error) error {
	// Waiting here first keeps it to one connection for each turn.
	inLine := s.server.lines[turn]
	if err := inLine.Acquire(ctx, 1); err != nil {
		return err
	}
	defer inLine.Release(1)
	for {
		err := s.tryTurn(ctx, turn, edit)
		if !errors.Is(err, errTurnTaken) {
			return err
		}
		if err := waitALittle(ctx); err != nil {
			return err
		}
	}
}

func waitALittle(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(10*time.Millisecond + rand.N(50*time.Millisecond)):
		return nil
	}
}

var errTurnTaken = errors.New("another edit has the turn")

func (s *Store) tryTurn(ctx context.Context, turn Turn, edit func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
	defer cancel()
	holding := clickhouse.Context(ctx, clickhouse.WithQueryID("medya-turn-"+string(turn)),
		clickhouse.WithSettings(clickhouse.Settings{"receive_timeout": int(longestTurn.Seconds()) + 5}))
	held, err := s.For(holdingTurns).conn.PrepareBatch(holding, "INSERT INTO medya_data.changes")
	if hasCode(err, codeSameQueryID) {
		return errTurnTaken
	} else if err != nil {
		return fmt.Errorf("take the turn to edit: %w", err)
	}
	defer held.Close()
	return edit(ctx)
}
