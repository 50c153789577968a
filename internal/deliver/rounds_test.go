package deliver

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"medya/internal/model"
	"medya/internal/store"
)

func TestACrowdedHostCannotKeepOthersFromStarting(t *testing.T) {
	var waiting []store.BusyAlert
	for id := range model.SenderID(500) {
		waiting = append(waiting, store.BusyAlert{ID: id, WatchID: 1, Host: "hung.example"})
	}
	otherWatch, otherHost := store.BusyAlert{ID: 501, WatchID: 2, Host: "hung.example"}, store.BusyAlert{ID: 502, WatchID: 1, Host: "well.example"}
	now := InTurn(append(waiting, otherWatch, otherHost))
	if len(now) != startsPerHost+1 || !slices.Contains(now, otherWatch) || !slices.Contains(now, otherHost) {
		t.Errorf("started %v", now)
	}
}

func TestRetriesAtOneHostAreBounded(t *testing.T) {
	var r retries
	var end func()
	for i := range retriesPerHost {
		end, _ = r.begin(model.Alert{Target: fmt.Sprint("https://hung.example/", i)})
	}
	_, crowdedErr := r.begin(model.Alert{Target: "https://hung.example/next"})
	_, otherErr := r.begin(model.Alert{Target: "https://well.example/"})
	end()
	_, laterErr := r.begin(model.Alert{Target: "https://hung.example/next"})
	if !errors.Is(crowdedErr, ErrCrowded) || otherErr != nil || laterErr != nil {
		t.Errorf("got %v, %v and %v, want only the first put off", crowdedErr, otherErr, laterErr)
	}
}
