package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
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

// ErrTurnLost refuses a write of an edit whose turn another edit has taken meanwhile.
var ErrTurnLost = errors.New("the connection to the database dropped during the edit, and another edit went ahead: try again")

// InTurn runs an edit while no other process runs one of that turn, so that what it reads stays true until
// it has written. An edit that has begun is not cancelled with ctx.
//
// A turn is a lock, which is lost without notice if its connection drops. So whoever takes one first stores a number
// of its own, and each write checks that this is still the last. All of a turn's writes, that one too, share a query
// ID and are checked once they are open. So a write either ends before the next holder reads, or is refused.
func (s *Store) InTurn(ctx context.Context, turn Turn, edit func(context.Context) error) error {
	// Waiting here first keeps it to one connection for each turn.
	inLine := s.server.lines[turn]
	if err := inLine.Acquire(ctx, 1); err != nil {
		return err
	}
	defer inLine.Release(1)
	holding := s.For(holdingTurns)
	held, err := holdLock(ctx, holding.conn, "medya-turn-"+string(turn), longestTurn)
	if err != nil {
		return err
	}
	defer held.Close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestTurn)
	defer cancel()
	h := &turnHolder{store: holding, turn: turn, number: rand.Uint64()}
	h.unclaimed = h.claim(ctx)
	return edit(context.WithValue(ctx, turnHolderKey{}, h))
}

// turnHolder goes with an edit's context, where its writes find it.
type turnHolder struct {
	store  *Store
	turn   Turn
	number uint64
	// unclaimed is why the number could not be stored. Only writes fail for it, so a worker can start on a full disk.
	unclaimed error
}

type turnHolderKey struct{}

// holderOf is nil outside a turn.
func holderOf(ctx context.Context) *turnHolder {
	h, _ := ctx.Value(turnHolderKey{}).(*turnHolder)
	return h
}

// outsideTurn is for a write that is right whoever has the turn by now.
func outsideTurn(ctx context.Context) context.Context {
	return context.WithValue(ctx, turnHolderKey{}, (*turnHolder)(nil))
}

func (h *turnHolder) writeID() string { return "medya-write-" + string(h.turn) }

func (h *turnHolder) claim(ctx context.Context) error {
	block, err := openExclusiveInsert(ctx, h.store.conn, h.writeID(), "turn_holders")
	if err != nil {
		return err
	}
	defer block.Close()
	if err := block.Append(string(h.turn), h.number); err != nil {
		return err
	}
	return block.Send()
}

func (h *turnHolder) check(ctx context.Context) error {
	if h.unclaimed != nil {
		return h.unclaimed
	}
	last, err := value[uint64](ctx, h.store, "SELECT holder AS value FROM medya_data.turn_holders FINAL WHERE turn = ?", string(h.turn))
	if err == nil && last != h.number {
		return ErrTurnLost
	}
	return err
}

// openInsert begins a write, unless it is that of an edit which has lost its turn.
func openInsert(ctx context.Context, conn driver.Conn, table string) (driver.Batch, error) {
	h := holderOf(ctx)
	if h == nil {
		return conn.PrepareBatch(ctx, "INSERT INTO medya_data."+table)
	}
	block, err := openExclusiveInsert(ctx, conn, h.writeID(), table)
	if err != nil {
		return nil, err
	}
	if err := h.check(ctx); err != nil {
		_ = block.Close() // it has no rows
		return nil, err
	}
	return block, nil
}
