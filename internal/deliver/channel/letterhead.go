package channel

import (
	"html/template"
	"math"

	"medya/internal/settings"
)

// Letterhead is the agency as the HTML of a mail shows it.
type Letterhead struct {
	Name, Fill, Ink string
	// Logo is empty if there is none. It has its size, because Outlook heeds no max-width.
	Logo          template.URL
	Width, Height int
}

// NewLetterhead also gives the picture that the letter must carry.
func NewLetterhead(agency settings.Letterhead) (head Letterhead, pictures []File) {
	head = Letterhead{Name: oneLine(agency.Name), Fill: agency.Fill(), Ink: agency.Ink()}
	if logo := agency.Logo; logo != nil {
		name := "logo." + logo.Format
		width, height := logo.Fit(200, 48)
		head.Logo, head.Width, head.Height = template.URL("cid:"+name), int(math.Ceil(width)), int(math.Ceil(height)) //nolint:gosec // our own name
		pictures = []File{{Name: name, ContentType: logo.ContentType(), Content: logo.Content}}
	}
	return head, pictures
}
