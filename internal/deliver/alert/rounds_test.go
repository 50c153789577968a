package alert

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"medya/internal/model"
)

func TestACrowdedHostCannotKeepOthersFromStarting(t *testing.T) {
	var waiting []Busy
	for id := range model.SenderID(500) {
		waiting = append(waiting, Busy{ID: id, About: 1, Host: "hung.example"})
	}
	otherWatch, otherHost := Busy{ID: 501, About: 2, Host: "hung.example"}, Busy{ID: 502, About: 1, Host: "well.example"}
	now := PickToStart(append(waiting, otherWatch, otherHost))
	if len(now) != startsPerHost+1 || !slices.Contains(now, otherWatch) || !slices.Contains(now, otherHost) {
		t.Errorf("started %v", now)
	}
}

func TestRetriesAtOneHostAreBounded(t *testing.T) {
	var r retries
	var end func()
	for i := range retriesPerHost {
		end, _ = r.begin(Alert{Target: fmt.Sprint("https://hung.example/", i)})
	}
	_, crowdedErr := r.begin(Alert{Target: "https://hung.example/next"})
	_, otherErr := r.begin(Alert{Target: "https://well.example/"})
	end()
	_, laterErr := r.begin(Alert{Target: "https://hung.example/next"})
	if !errors.Is(crowdedErr, ErrCrowded) || otherErr != nil || laterErr != nil {
		t.Errorf("got %v, %v and %v, want only the first put off", crowdedErr, otherErr, laterErr)
	}
}
