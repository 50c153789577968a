package settings

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
)

// MaxLogoBytes bounds the logo, which goes into every digest.
const MaxLogoBytes = 200 << 10

// Letterhead is the name and the logo of the agency. Either part may be absent.
type Letterhead struct {
	Name string
	Logo *Logo
}

// LetterheadView is the agency as JSON has it.
type LetterheadView struct {
	AgencyName string `json:"agency_name"`
	HasLogo    bool   `json:"has_logo"`
}

// View gives the agency for JSON.
func (a Letterhead) View() LetterheadView { return LetterheadView{a.Name, a.Logo != nil} }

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

// ContentType is the logo's media type.
func (l *Logo) ContentType() string { return "image/" + l.Format }

// DataURL holds the whole logo, for a page or a file.
func (l *Logo) DataURL() string {
	return "data:" + l.ContentType() + ";base64," + base64.StdEncoding.EncodeToString(l.Content)
}
