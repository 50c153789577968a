// Package story tells copies of one report from different reports.
package story

import (
	"slices"
	"time"

	"medya/internal/address"
)

// Window is how far apart two copies of a report may be first seen.
const Window = 48 * time.Hour

// Print is the text-free outline of an item.
type Print struct {
	// Words is what Same compares.
	Words []uint32
	// Bands are for finding candidates: copies share at least one.
	Bands []uint64
}

// NewPrint outlines an item.
func NewPrint(title, summary string) Print {
	key := address.Hash(title, summary)
	return Print{Words: []uint32{uint32(key), uint32(key >> 32)}, Bands: []uint64{key}}
}

// Same reports whether two prints' words are those of copies of one report.
func Same(a, b []uint32) bool { return slices.Equal(a, b) }
