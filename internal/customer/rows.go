package customer

import (
	"time"
)

type customerRow struct {
	ID        string    `ch:"name"`
	Name      string    `ch:"label"`
	Plan      string    `ch:"plan"`
	Active    bool      `ch:"active"`
	Paused    bool      `ch:"paused"`
	ResumedAt time.Time `ch:"resumed_at"`
	Pauses    Pauses    `ch:"pauses"`
	AnalystID string    `ch:"analyst"`
	Timezone  string    `ch:"timezone"`
	Removed   bool      `ch:"removed"`
	Version   int64     `ch:"version"`
}

func (row customerRow) Convert() Customer { return Customer(row) }

func newCustomerRow(c Customer) customerRow { return customerRow(c) }

type viewRow struct {
	customerRow
	Watches uint64 `ch:"watches"`
	Follows uint64 `ch:"follows"`
}

func (row viewRow) Convert() View {
	return View{
		Customer: row.customerRow.Convert(), Watches: row.Watches, Follows: row.Follows,
	}
}

type watchRow struct {
	ID            uint64 `ch:"id"`
	CustomerID    string `ch:"customer"`
	Customer      string `ch:"customer_name"`
	Name          string `ch:"name"`
	Query         string `ch:"query"`
	Role          string `ch:"role"`
	FollowedOnly  bool   `ch:"followed_only"`
	Internal      bool   `ch:"internal"`
	Voice         string `ch:"voice"`
	Added         int64  `ch:"added"`
	UploadedFrom  int64  `ch:"uploaded_from"`
	Removed       bool   `ch:"removed"`
	Version       int64  `ch:"version"`
	LookBackAsked int64  `ch:"look_back_asked"`
	Rematch       bool   `ch:"rematch"`
	Declined      string `ch:"declined"`
}

func (row watchRow) Convert() Watch { return Watch(row) }

func newWatchRow(w Watch) watchRow { return watchRow(w) }
