package settings

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"image"
	"image/color"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"regexp"
	"strconv"
	"strings"

	"medya/internal/caller"
)

// MaxLogoBytes bounds the logo, which goes into every digest.
const MaxLogoBytes = 200 << 10

// MostLogoPixels bounds the memory that drawing one takes.
const MostLogoPixels = 4000 * 4000

// Letterhead is the name, the logo and the colour of the agency. Any part may be absent.
type Letterhead struct {
	Name string
	Logo *Logo
	// Colour is like #12868c.
	Colour string
}

const usualColour = "#12868c"

// Fill is the colour of bands and bars.
func (a Letterhead) Fill() string { return cmp.Or(a.Colour, usualColour) }

// IsDark reports whether text in Fill can be read on white.
func (a Letterhead) IsDark() bool { return a.brightness() < 115 }

// brightness is from 0 to 255.
func (a Letterhead) brightness() int {
	c := RGB(a.Fill())
	return (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
}

// Ink is the colour of text that can be read on Fill.
func (a Letterhead) Ink() string {
	if a.brightness() > 140 {
		return "#17222b"
	}
	return "#ffffff"
}

// RGB reads a colour like #12868c.
func RGB(colour string) color.RGBA {
	n, _ := strconv.ParseUint(strings.TrimPrefix(colour, "#"), 16, 24) // parseColour has checked what is not a constant
	return color.RGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: 255}
}

var hexColour = regexp.MustCompile(`^#?([0-9a-f]{6}|[0-9a-f]{3})$`)

func parseColour(typed string) (string, error) {
	found := hexColour.FindStringSubmatch(strings.ToLower(strings.TrimSpace(typed)))
	switch {
	case typed == "":
		return "", nil
	case found == nil:
		return "", caller.Invalid("a colour is written like #12868c")
	case len(found[1]) == 3:
		return fmt.Sprintf("#%[1]c%[1]c%[2]c%[2]c%[3]c%[3]c", found[1][0], found[1][1], found[1][2]), nil
	}
	return "#" + found[1], nil
}

// LetterheadView is the agency as JSON has it.
type LetterheadView struct {
	AgencyName   string `json:"agency_name"`
	HasLogo      bool   `json:"has_logo"`
	AgencyColour string `json:"agency_colour,omitempty"`
}

// View gives the agency for JSON.
func (a Letterhead) View() LetterheadView { return LetterheadView{a.Name, a.Logo != nil, a.Colour} }

// Logo is a picture that is embedded wherever it is shown.
type Logo struct {
	Content []byte
	// Format is png, jpeg or gif.
	Format        string
	Width, Height int
}

// ParseLogo reads a picture's format and size. No content is no logo.
func ParseLogo(content []byte) (*Logo, error) {
	if len(content) == 0 {
		return nil, nil
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil || size.Width == 0 || size.Height == 0 || len(content) > MaxLogoBytes {
		return nil, errors.New("not a PNG, JPEG or GIF picture of at most 200 KB")
	}
	return &Logo{content, format, size.Width, size.Height}, nil
}

// CheckLogo is ParseLogo for a picture that is new. It must be whole, and not too large to be drawn.
func CheckLogo(content []byte) (*Logo, error) {
	logo, err := ParseLogo(content)
	if logo != nil {
		_, err = logo.Decode()
	}
	if err != nil {
		return nil, caller.Invalid("the logo must be a PNG, JPEG or GIF picture of at most %d KB and 4000 × 4000 pixels", MaxLogoBytes>>10)
	}
	return logo, nil
}

// Decode gives the picture.
func (l *Logo) Decode() (image.Image, error) {
	if l.Width*l.Height > MostLogoPixels {
		return nil, errors.New("the logo has too many pixels")
	}
	picture, _, err := image.Decode(bytes.NewReader(l.Content))
	return picture, err
}

// Fit gives the size at which it fills a box, or its own if that is smaller.
func (l *Logo) Fit(widest, highest float64) (width, height float64) {
	scale := min(1, widest/float64(l.Width), highest/float64(l.Height))
	return scale * float64(l.Width), scale * float64(l.Height)
}

// Stored is the logo as tables have it, which is "" for none.
func (l *Logo) Stored() string {
	if l == nil {
		return ""
	}
	return base64.StdEncoding.EncodeToString(l.Content)
}

// StoredLogo is the reverse of Stored.
func StoredLogo(stored string) (*Logo, error) {
	content, err := base64.StdEncoding.DecodeString(stored)
	if err != nil {
		return nil, err
	}
	return ParseLogo(content)
}

// ContentType is the logo's media type.
func (l *Logo) ContentType() string { return "image/" + l.Format }

// DataURL holds the whole logo, for a page or a file.
func (l *Logo) DataURL() template.URL {
	return template.URL("data:" + l.ContentType() + ";base64," + l.Stored()) //nolint:gosec // a picture's type, and Base64
}
