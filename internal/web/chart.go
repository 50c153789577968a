package web

import (
	"fmt"
	"slices"
	"strings"

	"medya/internal/words"
)

// chart is stacked bars, placed in percent so that SVG stretches the bars and not the text.
type chart struct {
	Columns []column
	// Levels label the vertical axis and Ticks the horizontal one.
	Levels, Ticks []mark
}

type column struct {
	X, Width, BarX, BarWidth percent
	Label                    string
	Bars                     []bar
}

type bar struct {
	Y, Height percent
	Class     string
}

type mark struct {
	At    percent
	Label string
}

type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

func share(part, whole int) percent { return percent(100 * float64(part) / float64(max(whole, 1))) }

// layer is one colour of a chart, with a count for each bucket.
type layer struct {
	class  string
	counts []int
}

// newChart stacks the layers, the first at the bottom. describe says what a bucket holds.
func newChart(l words.Language, t timeline, layers []layer, describe func(bucket int) string) chart {
	totals := make([]int, len(t.starts))
	for _, layer := range layers {
		for i, n := range layer.counts {
			totals[i] += n
		}
	}
	top := roundTop(slices.Max(totals))
	c := chart{Levels: []mark{{0, l.Number(top)}, {50, l.Number(top / 2)}, {100, "0"}}}
	axis, _ := t.layouts()
	width := share(1, len(t.starts))
	for i := range t.starts {
		x := width * percent(i)
		col := column{X: x, Width: width, BarX: x + width*0.14, BarWidth: width * 0.72, Label: t.name(l, i) + " · " + describe(i)}
		stacked := 0
		for _, layer := range layers {
			if n := layer.counts[i]; n > 0 {
				stacked += n
				col.Bars = append(col.Bars, bar{Y: 100 - share(stacked, top), Height: share(n, top), Class: layer.class})
			}
		}
		c.Columns = append(c.Columns, col)
	}
	const axisLetters = 36 // what fits on a phone
	mostTicks := min(axisLetters/len(axis+" "), 5)
	every := (len(t.starts) + mostTicks - 1) / mostTicks
	for i := every / 2; i < len(t.starts); i += every {
		c.Ticks = append(c.Ticks, mark{width * (percent(i) + 0.5), l.Date(t.starts[i], axis)})
	}
	return c
}

// roundTop is the first round number not below n whose half is whole.
func roundTop(n int) int {
	for scale := 1; ; scale *= 10 {
		for _, top := range []int{2, 3, 4, 5, 6, 8, 10, 12, 16} {
			if top*scale >= n && top*scale%2 == 0 {
				return top * scale
			}
		}
	}
}

// sparkline gives the points of a line in a box of 100 by 20.
func sparkline(counts []int) string {
	var points strings.Builder
	highest := slices.Max(counts)
	for i, n := range counts {
		fmt.Fprintf(&points, "%.1f,%.1f ", float64(share(i, len(counts)-1)), 19-0.18*float64(share(n, highest)))
	}
	return points.String()
}
