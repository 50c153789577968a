package report

import "strings"

const rowPadding, headerHeight = 3.2, 14

// tableLayout is a table that has been measured.
type tableLayout struct {
	table
	// rights has where each column ends that is neither the first nor a detail, and 0 for those.
	rights              []float64
	barsLeft, barsWidth float64
	rows                []rowLayout
}

type rowLayout struct {
	name, details [][]run
	height        float64
}

func (p *painter) layOut(t table) tableLayout {
	const gap, narrowest = 12, 34
	l, right := tableLayout{table: t, rights: make([]float64, len(t.Columns))}, p.left+p.width
	for i := len(t.Columns) - 1; i > 0; i-- {
		if t.Columns[i].IsDetail {
			continue
		}
		width := max(narrowest, measure(t.Columns[i].Name, smallFace))
		for _, r := range t.Rows {
			width = max(width, measure(r.Cells[i].Text, rowFace))
		}
		l.rights[i], right = right, right-width-gap
	}
	nameWidth := right - p.left
	if t.HasBars() {
		nameWidth = min(0.29*p.width, 0.6*nameWidth)
		l.barsLeft = p.left + nameWidth + gap
		l.barsWidth = right - l.barsLeft
	}
	for _, r := range t.Rows {
		var details []string
		for i, c := range r.Cells {
			if t.Columns[i].IsDetail {
				details = append(details, c.Text)
			}
		}
		laid := rowLayout{name: wrap(r.Cells[:1], rowFace, nameWidth)}
		if details != nil {
			laid.details = wrap(plainCells(strings.Join(details, " · ")), smallFace, nameWidth)
		}
		laid.height = 2*rowPadding + float64(len(laid.name))*rowFace.leading() + float64(len(laid.details))*smallFace.leading()
		l.rows = append(l.rows, laid)
	}
	return l
}

// keptTogether is the height of all of a short table with its note, and of the first rows of any other.
func (l tableLayout) keptTogether() float64 {
	height := float64(headerHeight)
	for i, r := range l.rows {
		if i < 2 || l.IsShort() {
			height += r.height
		}
	}
	if l.IsShort() && l.Note != "" {
		height += 5 + smallFace.leading()
	}
	return height
}

func (p *painter) table(l tableLayout) {
	const barHeight = 6
	p.tableHeader(l)
	for nth, r := range l.rows {
		if p.needs(r.height) {
			p.tableHeader(l)
		}
		p.lines(p.left, p.lines(p.left, p.y+rowPadding, r.name, rowFace), r.details, smallFace)
		middle := p.y + r.height/2
		if l.HasBars() {
			p.fill(l.barsLeft, middle-barHeight/2, l.barsWidth, barHeight, sunken)
		}
		for _, s := range l.Rows[nth].Bar {
			p.fill(l.barsLeft+l.barsWidth*float64(s.X), middle-barHeight/2, l.barsWidth*float64(s.Width), barHeight, s.Colour)
		}
		for i, right := range l.rights {
			if right > 0 {
				p.writeRight(right, middle+0.34*rowFace.size, l.Rows[nth].Cells[i].Text, rowFace)
			}
		}
		p.y += r.height
		p.fill(p.left, p.y-0.25, p.width, 0.5, rule)
	}
}

func (p *painter) tableHeader(l tableLayout) {
	p.write(p.left, p.y+9, l.Columns[0].Name, smallFace)
	for i, right := range l.rights {
		if right > 0 {
			p.writeRight(right, p.y+9, l.Columns[i].Name, smallFace)
		}
	}
	p.y += headerHeight
	p.fill(p.left, p.y-0.25, p.width, 0.5, rule)
}
