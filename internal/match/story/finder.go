package story

import "time"

// PerBand bounds the articles with which a new one is compared, when thousands are nearly alike.
// The latest will do, because each carries the start of its story.
const PerBand = 50

// Member is an article of a story.
type Member struct {
	Article, Story uint64
	// FirstSeen is that of the story's first article, so that a headline which recurs every day does not make one endless story.
	FirstSeen time.Time
	Words     []uint32
	Bands     []uint64
}

// Finder gives articles their stories.
type Finder struct{ byBand map[uint64][]*Member }

// NewFinder makes a Finder that knows no article.
func NewFinder() *Finder { return &Finder{map[uint64][]*Member{}} }

// Remember takes in an article whose story is known.
func (f *Finder) Remember(m Member) {
	for _, band := range m.Bands {
		sharing := append(f.byBand[band], &m)
		f.byBand[band] = sharing[max(len(sharing)-PerBand, 0):]
	}
}

// Join puts an article into the oldest story of which it is a copy, or begins one.
func (f *Finder) Join(article uint64, firstSeen time.Time, own Fingerprint) Member {
	m := Member{Article: article, Story: article, FirstSeen: firstSeen, Words: own.Words, Bands: own.Bands}
	for _, band := range own.Bands {
		for _, other := range f.byBand[band] {
			isOlder := m.Story == article || other.FirstSeen.Before(m.FirstSeen)
			if isOlder && firstSeen.Sub(other.FirstSeen).Abs() <= Window && Same(own.Words, other.Words) {
				m.Story, m.FirstSeen = other.Story, other.FirstSeen
			}
		}
	}
	f.Remember(m)
	return m
}
