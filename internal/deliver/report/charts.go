package report

import (
	"fmt"
	"math"
	"slices"

	"medya/internal/customer"
	"medya/internal/settings"
)

// Colours are attributes in HTML, since the pages allow no inline styles.
const (
	amber, grey              = "#f0a63a", "#b9c2ca"
	green, slate, red        = "#2e9960", "#7d8a96", "#cf4a3f"
	ink, muted, rule, sunken = "#17222b", "#5c6974", "#e3e6e9", "#f1f3f4"
)

const colouredVoices = 7

// voiceColour is the agency's for the first voice, and for the next ones those that can be told from that.
func (l layout) voiceColour(place int) string {
	own := settings.RGB(l.agency.Fill())
	others := slices.DeleteFunc([]string{amber, "#5b6fd8", "#df6a7b", "#8cba58", "#8f62b8", "#5cc2d6", "#8a6a4f", "#2f3e4d"}, func(colour string) bool {
		other := settings.RGB(colour)
		return math.Hypot(math.Hypot(float64(own.R)-float64(other.R), float64(own.G)-float64(other.G)), float64(own.B)-float64(other.B)) < 75
	})
	if colours := append([]string{l.agency.Fill()}, others...); place < min(len(colours), colouredVoices) {
		return colours[place]
	}
	return grey
}

// series is one colour of a chart, with a count for each step of the timeline.
type series struct {
	Name, Colour string
	counts       []uint64
}

// stack is a chart over time, with its first series at the bottom.
type stack struct {
	Title  string
	Series []series
	// ofShares fills each column to the top.
	ofShares bool
}

func (l layout) articlesOverTime() stack {
	s := stack{Title: l.Say("Articles %s", l.Say(stepNames[l.Timeline.Step]))}
	for _, one := range []series{
		{l.Say(roleNames[customer.Own]), l.voiceColour(0), l.Timeline.Own},
		{l.Say(roleNames[customer.Competitor]), l.voiceColour(1), l.Timeline.Competitor},
		{l.Say(roleNames[customer.Topic]), grey, l.Timeline.Topic},
	} {
		if slices.Max(one.counts) > 0 {
			s.Series = append(s.Series, one)
		}
	}
	if len(s.Series) == 1 {
		s.Series[0].Colour = l.agency.Fill()
	}
	return s
}

// voicesOverTime adds up the watches for which there is no colour left.
func (l layout) voicesOverTime() stack {
	if !l.hasRivals() {
		return stack{}
	}
	s := stack{Title: l.Say("Share of voice %s", l.Say(stepNames[l.Timeline.Step])), ofShares: true}
	rest := series{l.Say("Others"), grey, make([]uint64, len(l.Timeline.Starts))}
	for place, w := range l.ShareOfVoice {
		if l.voiceColour(place) != grey {
			s.Series = append(s.Series, series{w.Label, l.voiceColour(place), w.Timeline})
			continue
		}
		for step, n := range w.Timeline {
			rest.counts[step] += n
		}
	}
	if len(l.ShareOfVoice) > len(s.Series) {
		s.Series = append(s.Series, rest)
	}
	return s
}

func (s stack) total(step int) (sum uint64) {
	for _, one := range s.Series {
		sum += one.counts[step]
	}
	return sum
}

// Percent is a length for SVG, which then stretches the bars and not the text.
func (s share) Percent() string { return fmt.Sprintf("%.2f%%", 100*float64(s)) }

// segment is a part of a row's bar.
type segment struct {
	X, Width share
	Colour   string
}

// barOf lays segments end to end.
func barOf(segments ...segment) []segment {
	for i := 1; i < len(segments); i++ {
		segments[i].X = segments[i-1].X + segments[i-1].Width
	}
	return segments
}

// drawing is a stack as SVG shows it.
type drawing struct {
	stack
	Boxes         []box
	Levels, Ticks []label
}

type box struct {
	X, Y, Width, Height share
	Colour, Hint        string
}

type label struct {
	At   share
	Text string
}

func (l layout) draw(s stack) drawing {
	const mostTicks, barWidth = 5, 0.76
	d, steps := drawing{stack: s}, len(l.Timeline.Starts)
	var top uint64
	for step := range steps {
		top = max(top, s.total(step))
	}
	if s.ofShares {
		d.Levels = []label{{0, l.WithPercentSign("100")}, {0.5, l.WithPercentSign("50")}, {1, "0"}}
	} else {
		d.Levels, top = l.levels(top)
	}
	width, every := 1/share(steps), (steps+mostTicks-1)/mostTicks
	for step := range steps {
		x, y, name := width*share(step), share(1), l.step(l.Timeline, step)
		if s.ofShares {
			top = s.total(step)
		}
		for _, one := range s.Series {
			if n := one.counts[step]; n > 0 {
				height := shareOf(n, top)
				y = max(y-height, 0)
				d.Boxes = append(d.Boxes, box{x + width*(1-barWidth)/2, y, width * barWidth, height, one.Colour, name + " · " + one.Name + ": " + l.Number(n)})
			}
		}
		if step%every == every/2 {
			d.Ticks = append(d.Ticks, label{x + width/2, name})
		}
	}
	return d
}

// levels marks an axis in round steps, up to a top that is not below highest.
func (l layout) levels(highest uint64) (levels []label, top uint64) {
	const mostSteps = 5
	step := uint64(1)
	for i := 0; step*mostSteps < highest; i++ {
		step = step * []uint64{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10, 20
	}
	top = max((highest+step-1)/step, 1) * step
	for n := uint64(0); n <= top; n += step {
		levels = append(levels, label{1 - shareOf(n, top), l.Number(n)})
	}
	return levels, top
}
