package alert

import (
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/model"
)

// ReceiverWait is how long nothing may be posted to an address.
type ReceiverWait struct {
	Left time.Duration
	// Asked is set if that is the receiver's Retry-After.
	Asked bool
}

// readReceiverWait goes by ClickHouse's clock, which all workers share.
func readReceiverWait(ctx context.Context, conn *db.DB, address uint64) (ReceiverWait, error) {
	type row struct {
		Milliseconds int64 `ch:"milliseconds"`
		Asked        bool  `ch:"asked"`
	}
	wait, err := db.One[row](ctx, conn, `
		SELECT dateDiff('millisecond', now64(), until) AS milliseconds, asked
		FROM medya_data.receiver_waits FINAL
		WHERE address = ? AND until > now64()`, address)
	if errors.Is(err, model.ErrNotFound) {
		return ReceiverWait{}, nil
	}
	return ReceiverWait{time.Duration(wait.Milliseconds) * time.Millisecond, wait.Asked}, err
}

// setReceiverWait replaces an address's wait.
func setReceiverWait(ctx context.Context, conn *db.DB, address uint64, wait ReceiverWait) error {
	return conn.Exec(ctx, "INSERT INTO medya_data.receiver_waits SELECT ?, now64() + toIntervalMillisecond(?), ?, toUnixTimestamp64Micro(now64(6))",
		address, wait.Left.Milliseconds(), wait.Asked)
}
