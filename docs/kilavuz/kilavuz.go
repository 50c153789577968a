// Package kilavuz holds the staff's guide, in Turkish, so that the pages can serve it.
package kilavuz

import "embed"

// Files are README.md and its pictures.
//
//go:embed README.md *.png
var Files embed.FS
