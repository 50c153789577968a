package event

import (
	"math"
	"math/bits"
	"time"
)

// The terms of the log odds that two items report one occurrence. They were fitted to two labelled days of news,
// and belong together: TestQualityOnLabelledDays checks a change.
const (
	unlike = -5.9
	// Each multiplies the square root of a cosine: of all words, of the names, and of the words that are no names.
	// Reports of two occurrences often share who or what, but seldom both.
	perCosine, perNames, perOthers = 7.1, 0.2, 2.8
	// perTitles multiplies the share of each title that the other item has anywhere.
	perTitles = 2.3
	// perGap multiplies the logarithm of the hours between the two, up to a night's length.
	perGap, longestGap = 0.1, 12 * time.Hour
	// An outlet that writes much the same twice is more often running a series than repeating itself.
	sameOutlet = 2.3
	// perCrowd multiplies the logarithm of the number of events, up to mostCrowd, that have an item within alikeCosine.
	perCrowd, mostCrowd, alikeCosine = 1.3, 8, 0.17
)

const (
	// leastChance is the mean chance, over an event's members, from which an item joins it.
	leastChance = 0.39
	// An item that has less than leastShare of another is not compared further. Fewer than leastWords may be just a name.
	leastShare, leastWords = 0.08, 3
	titleWeight            = 1.4
	// priorItems stand in for the statistics that a new database lacks, so that its first words do not look common.
	priorItems = 1000
)

// probe is a new item, ready to be compared.
type probe struct {
	words   []word
	weights []float64
	mass    mass
	outlet  uint32
	at      int64
	// items is the number of items in the statistics, and logItems its logarithm.
	items    uint32
	logItems float64
}

// mass sums the products of weights: over all words, over the names, and over the title's words.
type mass struct {
	all, names, title float64
	// Of the title: its subjects other than places, its words for what happened, and those of them that the summary has too.
	subjects, action, echoed float64
}

func (m *mass) add(w word, product float64) {
	m.all += product
	if w&name != 0 {
		m.names += product
	}
	if w&inTitle == 0 {
		return
	}
	m.title += product
	switch {
	case w.facts()&aSubject != 0:
		m.subjects += product
	case w&(subject|name) == 0 && w.facts()&(aFigure|aMonth) == 0:
		m.action += product
		if w&inSummary != 0 {
			m.echoed += product
		}
	}
}

// isEmotive is true of a title that names nobody, and has little in common with its own summary.
func (m *mass) isEmotive() bool { return m.subjects == 0 && m.echoed < otherAction*m.action }

func (g *Grouper) newProbe(words []word, o Outline) *probe {
	items := uint32(g.Len() + priorItems)
	p := &probe{words: words, weights: make([]float64, len(words)), outlet: o.Outlet, at: o.At.Unix(), items: items, logItems: math.Log(float64(items))}
	for i, w := range words {
		p.weights[i] = p.weight(w, g.usage[w.stem()].events)
		p.mass.add(w, p.weights[i]*p.weights[i])
	}
	return p
}

// byOccurrences is 1 + ln n.
var byOccurrences = [...]float64{1: 1, 2: 1.69, 3: 2.1}

// weight is TF-IDF, of a word that a number of events have.
func (p *probe) weight(w word, events uint32) float64 {
	rarity := p.logItems - math.Log(float64(events)+1)
	if w&inTitle != 0 {
		rarity *= titleWeight
	}
	return rarity * byOccurrences[bits.OnesCount32(uint32(w&(inTitle|inSummary|repeated)))]
}

// closestEvent returns the latest members of the event that an item belongs to, or none.
func (g *Grouper) closestEvent(p *probe) (closest []*entry) {
	type candidate struct {
		members []*entry
		scores  []float64
	}
	var candidates []candidate
	alike := 0
	for _, event := range g.candidates(p) {
		c, nearest := candidate{members: g.sample(event)}, 0.0
		for _, member := range c.members {
			score, cosine := g.compare(p, member)
			c.scores, nearest = append(c.scores, score), max(nearest, cosine)
		}
		if nearest > alikeCosine {
			alike++
		}
		candidates = append(candidates, c)
	}
	// An item that is like many events is part of a series or of a running affair, where likeness says less.
	crowding := perCrowd * math.Log1p(float64(min(alike, mostCrowd)))
	best := 0.0
	for _, c := range candidates {
		gain := 0.0
		for _, score := range c.scores {
			gain += 1/(1+math.Exp(crowding-score)) - leastChance
		}
		if gain > best {
			best, closest = gain, c.members
		}
	}
	return closest
}

// compare gives the log odds that two items report one occurrence, and the cosine of their words.
func (g *Grouper) compare(p *probe, e *entry) (score, cosine float64) {
	share, words := p.share(e)
	if share < leastShare || words < leastWords {
		return math.Inf(-1), 0
	}
	var there, sharedHere, sharedThere mass
	var product, ofNames, ofOthers float64
	var contrast contrast
	events := make([]uint32, 0, maxWords+maxAliases) // read in a loop of their own, so that the reads overlap
	for _, other := range e.postings {
		events = append(events, g.usage[other.word.stem()].events)
	}
	i := 0
	for nth, other := range e.postings {
		for ; i < len(p.words) && p.words[i].stem() < other.word.stem(); i++ {
			contrast.onlyHere |= p.words[i].facts()
		}
		weight := p.weight(other.word, events[nth])
		there.add(other.word, weight*weight)
		if i == len(p.words) || p.words[i].stem() != other.word.stem() {
			contrast.onlyThere |= other.word.facts()
			continue
		}
		sharedHere.add(p.words[i], p.weights[i]*p.weights[i])
		sharedThere.add(other.word, weight*weight)
		product += weight * p.weights[i]
		if p.words[i]&other.word&name != 0 {
			ofNames += weight * p.weights[i]
		} else if (p.words[i]|other.word)&name == 0 {
			ofOthers += weight * p.weights[i]
		}
		contrast.share(p.words[i], other.word, events[nth] <= p.items/itemsPerRareWord)
		i++
	}
	for _, w := range p.words[i:] {
		contrast.onlyHere |= w.facts()
	}
	cosine = ratio(product, math.Sqrt(p.mass.all*there.all))
	names := ratio(ofNames, math.Sqrt(p.mass.names*there.names))
	others := ratio(ofOthers, math.Sqrt((p.mass.all-p.mass.names)*(there.all-there.names)))
	titles := (ratio(sharedHere.title, p.mass.title) + ratio(sharedThere.title, there.title)) / 2
	score = unlike + perCosine*math.Sqrt(cosine) + perNames*math.Sqrt(names) + perOthers*math.Sqrt(others) + perTitles*titles
	score -= perGap * math.Log1p(min(apart(p.at, e.at), longestGap).Hours())
	if e.outlet == p.outlet {
		score -= sameOutlet
	}
	action := min(ratio(sharedHere.action, p.mass.action), ratio(sharedThere.action, there.action))
	emotive := e.outlet != p.outlet && names >= sameNames && (p.mass.isEmotive() || there.isEmotive())
	score += contrast.logOdds(action, emotive)
	return score, cosine
}

// share is how much of the probe an item has, and in how many words. Unlike a cosine it needs no statistics, which are slow to reach.
func (p *probe) share(e *entry) (share float64, words int) {
	var shared float64
	i := 0
	for _, other := range e.postings {
		for i < len(p.words) && p.words[i].stem() < other.word.stem() {
			i++
		}
		if i < len(p.words) && p.words[i].stem() == other.word.stem() {
			shared += p.weights[i] * p.weights[i]
			if !p.words[i].isAlias() && !other.word.isAlias() {
				words++
			}
		}
	}
	return ratio(shared, p.mass.all), words
}

func ratio(part, whole float64) float64 {
	if part == 0 {
		return 0
	}
	return part / whole
}
