package coverage

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/settings"
	"medya/internal/source"
)

// facts are the small tables on which every read of coverage depends. They are shared, and never changed.
type facts struct {
	directory   *customer.Directory
	zone        *time.Location
	kept        time.Duration
	outlets     source.Outlets
	corrections []correction
}

func readFacts(ctx context.Context, conn *db.DB) (*facts, error) {
	return db.Cached(ctx, conn, slices.Concat(customer.DirectoryTables, []string{"settings", "outlets", "event_corrections"}), func() (*facts, error) {
		directory, directoryErr := customer.ReadDirectory(ctx, conn)
		stored, settingsErr := settings.Read(ctx, conn)
		outlets, outletsErr := source.ReadOutlets(ctx, conn)
		corrections, correctionsErr := readCorrections(ctx, conn)
		return &facts{directory, stored.Zone, stored.Matched, outlets, corrections}, cmp.Or(directoryErr, settingsErr, outletsErr, correctionsErr)
	})
}

// Query reads what a filter picks.
//
// A customer's articles are not stored as such. They are its watches' mentions, gathered by article as they are read, so
// a watch can be moved, made internal or given another voice without a row being rewritten. To keep that quick, a Query
// looks the small tables up once and writes what it needs of them into its SQL: ClickHouse takes longer to plan a subquery
// than to read a customer's week.
type Query struct {
	db     *db.DB
	facts  *facts
	filter Filter
	// watches are those that the filter picks. labels has those first, and then their customers' others that may be shown.
	watches, labels []customer.Watch
	hidesOthers     bool
	showsConcerns   bool
	// places has each label's index.
	places       map[uint64]int
	customerKeys []uint64
	// found has the keys of the articles that the filter's Search finds.
	found       []uint64
	OutletNames func() (*source.OutletLabels, error)
}

// NewQuery is for those who need no check of their rights. A Reader has Mentions and Articles.
func NewQuery(ctx context.Context, conn *db.DB, filter Filter) (Query, error) {
	facts, err := readFacts(ctx, conn)
	if err != nil {
		return Query{}, err
	}
	if filter.WatchIDs != nil {
		filter.WatchIDs = append([]uint64{}, filter.WatchIDs...)
		slices.Sort(filter.WatchIDs)
	}
	q := Query{db: conn, facts: facts, filter: filter, showsConcerns: !filter.ForClient || filter.Concerns}.withWatches(facts.directory.Watches, filter.picks)
	q.OutletNames = sync.OnceValues(func() (*source.OutletLabels, error) { return source.ReadOutletLabels(ctx, conn) })
	if filter.Search != "" {
		q.found, err = q.search(ctx)
	}
	return q, err
}

// Mentions prepares to read a row for each watch and article.
func (s Reader) Mentions(ctx context.Context, filter Filter) (Query, error) {
	return NewQuery(ctx, s.db, s.Within(filter))
}

// Articles prepares to read each of a customer's articles once.
func (s Reader) Articles(ctx context.Context, filter Filter) (Query, error) {
	filter.ByArticle = true
	return NewQuery(ctx, s.db, s.Within(filter))
}

func (q Query) withWatches(all []customer.Watch, picks func(customer.Watch) bool) Query {
	q.watches, q.customerKeys, q.places = nil, nil, map[uint64]int{}
	var customerIDs []string
	for _, w := range all {
		if !picks(w) {
			continue
		} else if len(customerIDs) == 0 || customerIDs[len(customerIDs)-1] != w.CustomerID {
			customerIDs, q.customerKeys = append(customerIDs, w.CustomerID), append(q.customerKeys, customer.Key(w.CustomerID))
		}
		q.places[w.ID], q.watches = len(q.watches), append(q.watches, w)
	}
	q.labels = slices.Clone(q.watches)
	for _, id := range customerIDs {
		for _, w := range q.facts.directory.OfCustomer(id) {
			if _, isPicked := q.places[w.ID]; !isPicked && !q.hidesOthers && q.filter.shows(w) {
				q.places[w.ID], q.labels = len(q.labels), append(q.labels, w)
			}
		}
	}
	return q
}

// ofCustomers narrows the query to the customers whose keys pass a test.
func (q Query) ofCustomers(isWanted func(customerKey uint64) bool) Query {
	return q.withWatches(q.watches, func(w customer.Watch) bool { return isWanted(customer.Key(w.CustomerID)) })
}

// ofWatches narrows it to the customers that have any of some watches.
func (q Query) ofWatches(watchIDs []uint64) Query {
	owners := map[uint64]bool{}
	for _, id := range watchIDs {
		owners[customer.Key(q.facts.directory.Watch(id).CustomerID)] = true
	}
	return q.ofCustomers(func(key uint64) bool { return owners[key] })
}

// unfiltered has all that may be shown of the same customers, for reading articles whose keys are known.
func (q Query) unfiltered() Query {
	q.watches = q.labels
	q.filter = Filter{ForClient: q.filter.ForClient, Hidden: q.filter.Hidden, WithHidden: q.filter.WithHidden}
	return q
}

// WithoutOtherLabels keeps the watches that are not picked from being named on an article.
func (q Query) WithoutOtherLabels() Query {
	q.hidesOthers, q.labels = true, q.watches
	return q
}

// OnlyMarked narrows the query to the articles that are marked for the report.
func (q Query) OnlyMarked() Query {
	q.filter.Marked = true
	return q
}

// During is the same query for another period.
func (q Query) During(since, until time.Time) Query {
	q.filter.Since, q.filter.Until = since, until
	return q
}

// Watches are those that the filter picks, in the order in which they lead an article.
func (q Query) Watches() []customer.Watch { return q.watches }

// customerOf gives the key of a watch's customer.
func (f *facts) customerOf(watchID uint64) uint64 {
	return customer.Key(f.directory.Watch(watchID).CustomerID)
}

// Outlets has what operators have said of outlets.
func (q Query) Outlets() source.Outlets { return q.facts.outlets }
