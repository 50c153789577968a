package customer

import (
	"context"
	"slices"

	"github.com/cespare/xxhash/v2"

	"medya/internal/db"
)

// Key stands for a customer's ID in tables and in the IDs of its events. In SQL it is xxHash64.
func Key(customerID string) uint64 { return xxhash.Sum64String(customerID) }

// Directory has every watch. It is shared, and never changed.
type Directory struct {
	// Watches are by their customers' names, and then in the order in which they lead an article.
	Watches []Watch
	Removed []Watch

	byID       map[uint64]Watch
	ofCustomer map[string][]Watch
	voices     map[string][]uint64
}

// DirectoryTables are those from which a Directory is made.
var DirectoryTables = []string{"watches", "customers", "imports"}

// ReadDirectory returns the watches as they are now.
func ReadDirectory(ctx context.Context, conn *db.DB) (*Directory, error) {
	return db.Cached(ctx, conn, DirectoryTables, func() (*Directory, error) {
		all, err := db.AllAs[watchRow](ctx, conn, `
			SELECT w.*, if(label = '', customer, label) AS customer_name, uploaded_from
			FROM medya_data.watches AS w FINAL
			LEFT JOIN (SELECT name AS customer_id, label FROM medya_data.customers FINAL) AS c ON customer_id = customer
			LEFT JOIN medya_data.uploaded_pasts AS u ON uploaded_to = w.id
			ORDER BY customer_name`)
		d := &Directory{byID: map[uint64]Watch{}, ofCustomer: map[string][]Watch{}, voices: map[string][]uint64{}}
		var customerIDs []string
		for _, w := range all {
			if w.Removed {
				d.Removed = append(d.Removed, w)
				continue
			} else if d.ofCustomer[w.CustomerID] == nil {
				customerIDs = append(customerIDs, w.CustomerID)
			}
			d.byID[w.ID], d.ofCustomer[w.CustomerID] = w, append(d.ofCustomer[w.CustomerID], w)
		}
		for _, id := range customerIDs {
			d.ofCustomer[id] = inOrder(d.ofCustomer[id])
			d.Watches = append(d.Watches, d.ofCustomer[id]...)
		}
		for _, w := range d.Watches {
			d.voices[w.VoiceKey()] = append(d.voices[w.VoiceKey()], w.ID)
		}
		return d, err
	})
}

// Watch is the zero Watch for one that is gone.
func (d *Directory) Watch(id uint64) Watch { return d.byID[id] }

// OfCustomer lists a customer's watches in order.
func (d *Directory) OfCustomer(customerID string) []Watch {
	return slices.Clone(d.ofCustomer[customerID])
}

// VoiceOf lists the IDs of the watches that share a watch's voice, its own among them.
func (d *Directory) VoiceOf(w Watch) []uint64 { return d.voices[w.VoiceKey()] }
