package feed

import "time"

// Age holds what a copy of a feed says of when it was made. It is stored as JSON.
type Age struct {
	// Modified is from the Last-Modified header, and Built from the document.
	Modified time.Time `json:"modified,omitzero"`
	Built    time.Time `json:"built,omitzero"`
}

// believable is how far ahead a wrong zone can put a date. One further ahead would make every later copy look old.
const believable = 15 * time.Hour

// After takes in a copy that was read at now. The copy is stale if one of its dates is older than the newest
// so far, and the other is not newer.
func (newest Age) After(read Age, now time.Time) (next Age, stale bool) {
	compare := func(date, newest time.Time) int {
		if date.IsZero() || newest.IsZero() || date.After(now.Add(believable)) {
			return 0
		}
		return date.Compare(newest)
	}
	modified, built := compare(read.Modified, newest.Modified), compare(read.Built, newest.Built)
	if min(modified, built) < 0 && max(modified, built) <= 0 {
		return newest, true
	}
	if !read.Modified.IsZero() && read.Modified.Before(now.Add(believable)) {
		newest.Modified = read.Modified
	}
	if !read.Built.IsZero() && read.Built.Before(now.Add(believable)) {
		newest.Built = read.Built
	}
	return newest, false
}
