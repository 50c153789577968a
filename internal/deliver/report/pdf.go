package report

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/draw"

	"medya/internal/settings"
)

// An A4 page, in points.
const pageWidth, pageHeight, margin, footerHeight = 595.28, 841.89, 48.0, 14.0

type pdfCanvas struct {
	*fpdf.Fpdf
}

var fontStyles = map[bool]string{false: "", true: "B"}

func (c pdfCanvas) fill(x, y, width, height float64, colour string) {
	if rgb := settings.RGB(colour); width > 0 && height > 0 {
		c.SetFillColor(int(rgb.R), int(rgb.G), int(rgb.B))
		c.Rect(x, y, width, height, "F")
	}
}

func (c pdfCanvas) write(x, y float64, text string, f face) {
	rgb := settings.RGB(f.colour)
	c.SetFont("sans", fontStyles[f.isBold], f.size)
	c.SetTextColor(int(rgb.R), int(rgb.G), int(rgb.B))
	c.Text(x, y, drawable(text))
}

// link escapes what is not ASCII, which a PDF's addresses may not have.
func (c pdfCanvas) link(x, y, width, height float64, target string) {
	var escaped strings.Builder
	for _, b := range []byte(target) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	c.LinkString(x, y, width, height, escaped.String())
}

// logo draws it at the left or the right margin, and reports whether it could. It is encoded anew, as a PDF takes only some kinds of PNG.
func (c pdfCanvas) logo(logo *settings.Logo, isRight bool) bool {
	const widest, highest = 150, 38
	if logo == nil {
		return false
	}
	picture, err := logo.Decode()
	if err != nil {
		return false
	}
	pixelWidth, pixelHeight := logo.Fit(pixelsInPoint*widest, pixelsInPoint*highest)
	scaled := image.NewNRGBA(image.Rect(0, 0, int(math.Ceil(pixelWidth)), int(math.Ceil(pixelHeight))))
	draw.Draw(scaled, scaled.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Over, nil)
	var encoded bytes.Buffer
	c.SetError(png.Encode(&encoded, scaled))
	name, options := strconv.FormatBool(isRight), fpdf.ImageOptions{ImageType: "png"}
	c.RegisterImageOptionsReader(name, options, &encoded)
	x := margin
	width, height := logo.Fit(widest, highest)
	if isRight {
		x = pageWidth - margin - width
	}
	c.ImageOptions(name, x, margin+(highest-height)/2, width, height, false, options, 0, "")
	return true
}

func (d Document) writePDF(w io.Writer) error {
	file := pdfCanvas{fpdf.New("P", "pt", "A4", "")}
	for isBold, font := range fontFiles {
		file.AddUTF8FontFromBytes("sans", fontStyles[isBold], bytes.Clone(font)) // the library writes to what it is given
	}
	file.SetAutoPageBreak(false, 0)
	file.SetTitle(drawable(d.Customer+" · "+d.Heading+" · "+d.Period), true)
	file.SetAuthor(drawable(d.Agency.Name), true)
	file.SetLang(d.Language)
	p := &painter{canvas: file, left: margin, width: pageWidth - 2*margin, chartHeight: 100}
	newPage := func() {
		file.AddPage()
		file.fill(0, 0, pageWidth, 8, d.Agency.Fill())
		p.y = margin
	}
	p.needs = func(height float64) bool {
		isFull := p.y+height > pageHeight-margin-footerHeight && p.y > margin
		if isFull {
			newPage()
		}
		return isFull
	}
	newPage()
	d.paintHeader(p, file)
	for _, b := range d.Blocks {
		p.block(b)
	}
	if d.IsOnePage && file.PageCount() > 1 && d.shorten() {
		return d.writePDF(w)
	}
	d.paintFooters(p, file)
	return file.Output(w)
}

func (d Document) paintHeader(p *painter, file pdfCanvas) {
	hasLogo, hasCustomers := file.logo(d.Agency.Logo, false), file.logo(d.CustomerLogo, true)
	if name := (face{13, true, ink}); !hasLogo {
		p.lines(p.left, p.y+10, wrap(plainCells(d.Agency.Name), name, p.width-160), name)
	}
	if hasLogo || hasCustomers || d.Agency.Name != "" {
		p.y += 56
	}
	p.paragraph(plainCells(d.Heading), face{10, true, muted})
	p.paragraph(plainCells(d.Customer), face{23, true, ink})
	p.writeRight(p.left+p.width, p.y+11, d.Comparison, smallFace)
	p.paragraph(plainCells(d.Period), face{11, false, ink})
	p.fill(p.left, p.y+6, p.width, 2, d.Agency.Fill())
	p.y += 8
}

func (d Document) paintFooters(p *painter, file pdfCanvas) {
	pages := file.PageCount()
	for page := 1; page <= pages; page++ {
		file.SetPage(page)
		text := d.Customer + " · " + d.Period
		if page == pages {
			text = d.Imprint
		}
		text = strings.TrimPrefix(d.Agency.Name+" · "+text, " · ")
		p.lines(p.left, pageHeight-margin, wrap(plainCells(text), smallFace, p.width-40), smallFace)
		p.writeRight(p.left+p.width, pageHeight-margin+smallFace.size, fmt.Sprintf("%d / %d", page, pages), smallFace)
	}
}

// shorten takes a row off the longest table without bars, and reports whether it could.
func (d Document) shorten() bool {
	var longest *block
	for i, b := range d.Blocks {
		if t := b.Table; t != nil && !t.HasBars() && len(t.Rows) > 1 && (longest == nil || len(t.Rows) >= len(longest.Table.Rows)) {
			longest = &d.Blocks[i]
		}
	}
	if longest != nil {
		longest.Table.Rows = longest.Table.Rows[:len(longest.Table.Rows)-1]
		longest.Note = cmp.Or(newWording(d.Language).rest(*longest.Table), longest.Note)
	}
	return longest != nil
}
