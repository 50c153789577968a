package report

import (
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"medya/internal/caller"
	"medya/internal/settings"
)

// A picture is as wide as a slide of 1920 pixels.
const pictureWidth, pixelsInPoint = 480, 4

type pictureCanvas struct{ *image.RGBA }

func pixels(points float64) int { return int(math.Round(points * pixelsInPoint)) }

func (c pictureCanvas) fill(x, y, width, height float64, colour string) {
	area := image.Rect(pixels(x), pixels(y), pixels(x+width), pixels(y+height))
	draw.Draw(c.RGBA, area, image.NewUniform(settings.RGB(colour)), image.Point{}, draw.Src)
}

func (c pictureCanvas) write(x, y float64, text string, f face) {
	sized, _ := opentype.NewFace(fonts()[f.isBold], &opentype.FaceOptions{Size: f.size, DPI: 72 * pixelsInPoint}) // it never fails
	drawer := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(settings.RGB(f.colour)), Face: sized, Dot: fixed.P(pixels(x), pixels(y))}
	for _, letter := range drawable(text) {
		drawer.DrawString(string(letter))
	}
}

func (pictureCanvas) link(_, _, _, _ float64, _ string) {}

// Pictures names the charts that the document has.
func (d Document) Pictures() (names []string) {
	for _, b := range d.Blocks {
		if name := b.Picture(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (d Document) writePicture(w io.Writer, name string) error {
	const padding, highest = 18, 1500
	at := slices.IndexFunc(d.Blocks, func(b block) bool { return b.Picture() == name && name != "" })
	if at < 0 {
		return caller.Invalid("this report has no chart %q, but these: %s", name, strings.Join(d.Pictures(), ", "))
	}
	paint := func(height float64) (pictureCanvas, float64) {
		picture := pictureCanvas{image.NewRGBA(image.Rect(0, 0, pixels(pictureWidth), pixels(height)))}
		picture.fill(0, 0, pictureWidth, height, "#ffffff")
		p := &painter{canvas: picture, left: padding, width: pictureWidth - 2*padding, chartHeight: 165, needs: func(float64) bool { return false }}
		p.block(d.Blocks[at])
		p.y += 6
		p.paragraph(plainCells(strings.TrimSuffix(d.Customer+" · "+d.Period+" · "+d.Agency.Name, " · ")), smallFace)
		return picture, p.y + padding/2
	}
	_, height := paint(0)
	picture, _ := paint(min(height, highest))
	return png.Encode(w, picture.RGBA)
}
