package report

import (
	"strings"
)

// canvas is a PDF's page or a picture. Lengths are in points, from its top left corner.
type canvas interface {
	fill(x, y, width, height float64, colour string)
	// write takes the y of the baseline.
	write(x, y float64, text string, f face)
	link(x, y, width, height float64, target string)
}

type face struct {
	size   float64
	isBold bool
	colour string
}

func (f face) leading() float64 { return 1.38 * f.size }

var (
	titleFace = face{11.5, true, ink}
	proseFace = face{10, false, ink}
	rowFace   = face{9, false, ink}
	smallFace = face{7.5, false, muted}
)

// painter lays blocks out from the top down.
type painter struct {
	canvas
	left, width, y float64
	// needs makes room for a height, on a new page if it must, and reports whether it began one.
	needs       func(height float64) bool
	chartHeight float64
}

// run is a piece of a line that has one link, or none.
type run struct{ text, link string }

// wrap breaks cells into lines at their spaces, and within a word that is too long for one.
func wrap(cells []cell, f face, width float64) (lines [][]run) {
	var line []run
	used := 0.0
	for _, word := range wordsOf(cells) {
		if used > 0 && used+measure(strings.TrimRight(textOf(word), " "), f) > width {
			lines, line, used = append(lines, line), nil, 0
		}
		for _, piece := range word {
			for _, part := range cut(piece.text, f, width) {
				length := measure(part, f)
				if used > 0 && used+measure(strings.TrimRight(part, " "), f) > width {
					lines, line, used = append(lines, line), nil, 0
				}
				if last := len(line) - 1; last >= 0 && line[last].link == piece.link {
					line[last].text += part
				} else {
					line = append(line, run{part, piece.link})
				}
				used += length
			}
		}
	}
	return append(lines, line)
}

// wordsOf keeps a quotation mark with the headline that it stands beside. Each word ends in its space.
func wordsOf(cells []cell) (words [][]run) {
	isOpen := false
	for _, c := range cells {
		for piece := range strings.SplitAfterSeq(drawable(c.Text), " ") {
			if piece == "" {
				continue
			} else if !isOpen {
				words = append(words, nil)
			}
			words[len(words)-1], isOpen = append(words[len(words)-1], run{piece, c.Link}), !strings.HasSuffix(piece, " ")
		}
	}
	return words
}

func textOf(runs []run) string {
	var text strings.Builder
	for _, r := range runs {
		text.WriteString(r.text)
	}
	return text.String()
}

func cut(word string, f face, width float64) (parts []string) {
	if measure(strings.TrimRight(word, " "), f) <= width {
		return []string{word}
	}
	start := 0
	for end := range word {
		if end > start && measure(word[start:end], f) > width-f.size {
			parts, start = append(parts, word[start:end]), end
		}
	}
	return append(parts, word[start:])
}

func plainCells(text string) []cell { return []cell{{Text: text}} }

// lines writes from a top, and returns the y below.
func (p *painter) lines(x, top float64, lines [][]run, f face) float64 {
	for _, line := range lines {
		at := x
		for _, r := range line {
			length, written := measure(r.text, f), f
			if r.link != "" {
				written.colour = linkColour
				p.link(at, top, length, f.leading(), r.link)
			}
			p.write(at, top+f.size, r.text, written)
			at += length
		}
		top += f.leading()
	}
	return top
}

const linkColour = "#14508c"

func (p *painter) paragraph(cells []cell, f face) {
	for _, line := range wrap(cells, f, p.width) {
		p.needs(f.leading())
		p.y = p.lines(p.left, p.y, [][]run{line}, f)
	}
}

func (p *painter) writeRight(right, y float64, text string, f face) {
	text = drawable(text)
	p.write(right-measure(text, f), y, text, f)
}

func (p *painter) block(b block) {
	const gap, tileHeight = 15, 52
	title := titleFace
	if b.Section == Negative {
		title.colour = "#b03328"
	}
	var body tableLayout
	kept := 3 * proseFace.leading() // what must stand on the page of the title
	switch {
	case b.Table != nil:
		body = p.layOut(*b.Table)
		kept = body.keptTogether()
	case b.Chart != nil:
		kept = p.chartHeight + 45
	case b.Tiles != nil:
		kept = tileHeight
	case b.Definitions != nil:
		kept = float64(len(b.Definitions)) * 2 * smallFace.leading()
	}
	if b.Title != "" {
		p.y += gap
		p.needs(title.leading() + 4 + kept)
		p.paragraph(plainCells(b.Title), title)
		p.y += 3
	}
	for _, paragraph := range b.Paragraphs {
		p.paragraph(paragraph, proseFace)
		p.y += 4
	}
	p.tiles(b.Tiles, tileHeight)
	p.definitions(b.Definitions)
	if b.Table != nil {
		p.table(body)
	} else if b.Chart != nil {
		p.chart(*b.Chart)
	}
	if b.Note != "" {
		p.y += 5
		p.paragraph(plainCells(b.Note), smallFace)
	}
}

func (p *painter) tiles(tiles []tile, height float64) {
	const gap, padding = 7, 9
	if len(tiles) == 0 {
		return
	} else if tiles[0].Before == "" {
		height -= 10
	}
	width := (p.width+gap)/float64(len(tiles)) - gap
	for i, t := range tiles {
		x := p.left + float64(i)*(width+gap)
		p.fill(x, p.y, width, height, sunken)
		p.write(x+padding, p.y+14, t.Name, face{8, false, muted})
		p.write(x+padding, p.y+33, t.Figure, face{16, true, ink})
		change := face{7.5, true, ink}
		p.write(x+padding, p.y+45, t.Change, change)
		p.write(x+padding+measure(t.Change, change), p.y+45, strings.Repeat("  ", min(len(t.Change), 1))+t.Before, smallFace)
	}
	p.y += height
}

func (p *painter) definitions(all []definition) {
	termWidth, termFace := 80.0, face{smallFace.size, true, ink}
	for _, d := range all {
		termWidth = max(termWidth, measure(d.Term, termFace)+10)
	}
	for _, d := range all {
		meaning := wrap(plainCells(d.Meaning), smallFace, p.width-termWidth)
		p.needs(float64(len(meaning)) * smallFace.leading())
		p.write(p.left, p.y+smallFace.size, d.Term, termFace)
		p.y = p.lines(p.left+termWidth, p.y, meaning, smallFace) + 2
	}
}

func (p *painter) chart(d drawing) {
	const swatch, axisWidth = 7, 34
	x := p.left
	for _, s := range d.Series {
		name := textOf(wrap(plainCells(s.Name), smallFace, p.width/2)[0])
		length := swatch + 4 + measure(name, smallFace)
		if x+length > p.left+p.width {
			x, p.y = p.left, p.y+smallFace.leading()
		}
		p.fill(x, p.y+1.5, swatch, swatch, s.Colour)
		p.write(x+swatch+4, p.y+smallFace.size, name, smallFace)
		x += length + 12
	}
	left, top, width, height := p.left+axisWidth, p.y+20, p.width-axisWidth, p.chartHeight
	for _, level := range d.Levels {
		y := top + height*float64(level.At)
		p.fill(left, y-0.25, width, 0.5, rule)
		p.writeRight(left-5, y+2.5, level.Text, smallFace)
	}
	for _, b := range d.Boxes {
		p.fill(left+width*float64(b.X), top+height*float64(b.Y), width*float64(b.Width), height*float64(b.Height), b.Colour)
	}
	for _, tick := range d.Ticks {
		length := measure(tick.Text, smallFace)
		p.write(min(left+width*float64(tick.At)-length/2, left+width-length), top+height+12, tick.Text, smallFace)
	}
	p.y = top + height + 15
}
