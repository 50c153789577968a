package db

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"
)

type cache[T any] struct {
	// loading guards the rest, so that many requests after one change read the tables once.
	loading  *semaphore.Weighted
	revision uint64
	value    *T
}

// cachedTables are all that Cached may be given.
var cachedTables = []string{"watches", "customers", "settings", "outlets", "outlet_names", "event_corrections", "imports", "agency"}

func readRevisions(ctx context.Context, d *DB, tables []string) (map[string]uint64, error) {
	type row struct {
		Table    string `ch:"name"`
		Revision uint64 `ch:"revision"`
	}
	if slices.ContainsFunc(tables, func(table string) bool { return !slices.Contains(cachedTables, table) }) {
		return nil, fmt.Errorf("not all of %v are among the cached tables", tables)
	}
	revisions := map[string]uint64{}
	return revisions, Each(ctx, d, func(r row) error { revisions[r.Table] = r.Revision; return nil }, `
		SELECT toString(_table) AS name, sum(intHash64(version)) AS revision
		FROM merge('medya_data', ?)
		GROUP BY _table
		SETTINGS max_threads = 1`, "^("+strings.Join(tables, "|")+")$")
}

type readingKey struct{}

type reading struct {
	once      sync.Once
	revisions map[string]uint64
	err       error
}

// OnlyReading is for a request that changes nothing. Cached then asks ClickHouse once for the whole of it.
func OnlyReading(ctx context.Context) context.Context {
	return context.WithValue(ctx, readingKey{}, new(reading))
}

// Cached returns what load makes of some tables as they are now. It asks for the sum of their versions each time, and
// calls load again only after a change. The result is shared, and must not be changed.
func Cached[T any](ctx context.Context, d *DB, tables []string, load func() (*T, error)) (*T, error) {
	read := func() (map[string]uint64, error) { return readRevisions(ctx, d, tables) }
	if request, isReading := ctx.Value(readingKey{}).(*reading); isReading {
		read = func() (map[string]uint64, error) {
			request.once.Do(func() { request.revisions, request.err = readRevisions(ctx, d, cachedTables) })
			return request.revisions, request.err
		}
	}
	revisions, err := read()
	if err != nil {
		return nil, err
	}
	var revision uint64
	for _, table := range tables {
		revision += revisions[table]
	}
	c := Shared(d, func() *cache[T] { return &cache[T]{loading: semaphore.NewWeighted(1)} })
	if err := c.loading.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.loading.Release(1)
	if c.value == nil || c.revision != revision {
		value, err := load()
		if err != nil {
			return nil, err
		}
		c.value, c.revision = value, revision
	}
	return c.value, nil
}
