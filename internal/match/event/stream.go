package event

import "medya/internal/match/story"

// Stream gives items their stories and events in one process, as the workers do between them.
type Stream struct {
	stories *story.Finder
	events  *Grouper
	// ofStory is the event of each story's first item, and first the first item given each event.
	ofStory, first map[uint64]uint64
}

// NewStream makes a Stream that has met no item.
func NewStream() *Stream {
	return &Stream{story.NewFinder(), NewGrouper(), map[uint64]uint64{}, map[uint64]uint64{}}
}

// Add returns the IDs of the first items of an item's story and event. Copies stay with their story's first item.
func (s *Stream) Add(item Item) (storyID, eventID uint64) {
	storyID = s.stories.Join(item.ID, item.FirstSeen, story.NewFingerprint(item.Title, item.Summary)).Story
	decided := s.events.Add(item).Event
	if storyID == item.ID {
		s.ofStory[storyID] = decided
	}
	decided = s.ofStory[storyID]
	if s.first[decided] == 0 {
		s.first[decided] = item.ID
	}
	return storyID, s.first[decided]
}
