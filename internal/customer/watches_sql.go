package customer

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
)

// ReadWatches lists the watches of a customer, given by its ID, and with a name in any letter case. An empty argument picks all.
func ReadWatches(ctx context.Context, conn *db.DB, customerID, name string) ([]Watch, error) {
	var c db.Conditions
	c.Add(customerID != "", "customer = ?", customerID)
	c.Add(name != "", "(name = ? OR "+db.Folded("name")+" = ?)", name, model.FoldName(name))
	return db.AllAs[watchRow](ctx, conn, "SELECT * FROM medya_data.named_watches"+c.Where()+"ORDER BY customer_name, name", c.Args...)
}

// SaveWatches stores new and changed watches, and gives the new ones their IDs.
func SaveWatches(ctx context.Context, conn *db.DB, watches []Watch) error {
	isTaken, err := conn.KeySet(ctx, "SELECT id AS value FROM medya_data.watches")
	if err != nil {
		return err
	}
	now := time.Now().UnixMicro()
	for i := range watches {
		w := &watches[i]
		w.CustomerID, w.Role = cmp.Or(w.CustomerID, w.Customer), cmp.Or(w.Role, Topic)
		// An ID comes from the first names, so that a merged backup does not double a watch. That of a removed
		// or renamed watch is passed over, or the new one would get its mentions.
		for generation := 0; w.ID == 0 || w.Version == 0 && isTaken[w.ID]; generation++ {
			w.ID = address.Hash(w.CustomerID, w.Name, strconv.Itoa(generation))
		}
		if w.Version == 0 && w.Added == 0 { // those of one list keep its order
			w.Added = now + int64(i)
		}
		w.Version = db.NextVersion(w.Version)
	}
	return db.InsertAs(ctx, conn, "watches", newWatchRow, watches...)
}

// InScope is true for the rows of some customers. It takes their IDs.
const InScope = "has(CAST(? AS Array(String)), customer)"

// ReadWatchesByID returns those of the watches that exist.
func ReadWatchesByID(ctx context.Context, conn *db.DB, ids ...uint64) (map[uint64]Watch, error) {
	watches := map[uint64]Watch{}
	if len(ids) == 0 {
		return watches, nil
	}
	return watches, db.Each(ctx, conn, func(w watchRow) error { watches[w.ID] = w.Convert(); return nil },
		"SELECT * FROM medya_data.named_watches WHERE id IN ?", ids)
}
