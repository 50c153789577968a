package health

import (
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/words"
)

// SaveTroubles stores troubles as they stand now.
func SaveTroubles(ctx context.Context, conn *db.DB, troubles ...Trouble) error {
	return db.InsertAs(ctx, conn, "troubles", newTroubleRow, troubles...)
}

// ReadTroubles lists those of two kinds that only a worker can see, if it has confirmed them within the last minute.
func ReadTroubles(ctx context.Context, conn *db.DB) ([]Trouble, error) {
	return db.AllAs[troubleRow](ctx, conn, `
		SELECT *
		FROM medya_data.troubles FINAL
		WHERE kind IN (?, ?) AND NOT ended AND checked_at > now() - INTERVAL 1 MINUTE
		ORDER BY since`, string(NetworkDown), string(Overloaded))
}

type troubleRow struct {
	Kind      TroubleKind   `ch:"kind"`
	Message   words.Message `ch:"message"`
	Worker    string        `ch:"worker"`
	Since     time.Time     `ch:"since"`
	CheckedAt time.Time     `ch:"checked_at"`
	Ended     bool          `ch:"ended"`
}

func (row troubleRow) Convert() Trouble { return Trouble(row) }

func newTroubleRow(t Trouble) troubleRow { return troubleRow(t) }
