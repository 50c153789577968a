package lifecycle

import (
	"context"
	"encoding/json"

	"medya/internal/db"
)

// owedSetUp is one that has been asked for.
type owedSetUp struct {
	ID  uint64
	Who string
	SetUp
	IsDone  bool
	version int64
}

type setUpRow struct {
	ID      uint64 `ch:"id"`
	Who     string `ch:"who"`
	Plan    string `ch:"plan"`
	Version int64  `ch:"version"`
}

const owedSetUps = "medya_data.set_ups FINAL WHERE plan != ''"

func saveSetUp(ctx context.Context, conn *db.DB, owed *owedSetUp) error {
	owed.version = db.NextVersion(owed.version)
	plan, err := json.Marshal(owed.SetUp)
	if err != nil {
		return err
	} else if owed.IsDone {
		plan = nil
	}
	return db.Insert(ctx, conn, "set_ups", setUpRow{owed.ID, owed.Who, string(plan), owed.version})
}

func readOwedSetUps(ctx context.Context, conn *db.DB) (all []owedSetUp, err error) {
	err = db.Each(ctx, conn, func(row setUpRow) error {
		all = append(all, owedSetUp{ID: row.ID, Who: row.Who, version: row.Version})
		return json.Unmarshal([]byte(row.Plan), &all[len(all)-1].SetUp)
	}, "SELECT * FROM "+owedSetUps+" ORDER BY version")
	return all, err
}

// HasOwedSetUps reports whether any is under way or was cut off.
func HasOwedSetUps(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, owedSetUps)
	return n > 0, err
}
