package web

import (
	"cmp"
	"encoding/base64"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/gomarkdown/markdown"
	"github.com/gomarkdown/markdown/html"

	"medya/docs/kilavuz"
)

// guide has its pictures inside it, as the pages may load no others.
var guide = sync.OnceValues(func() (template.HTML, error) {
	text, err := kilavuz.Files.ReadFile("README.md")
	page := string(markdown.ToHTML(text, nil, html.NewRenderer(html.RendererOptions{})))
	pictures, globErr := fs.Glob(kilavuz.Files, "*.png")
	for _, name := range pictures {
		picture, readErr := kilavuz.Files.ReadFile(name)
		page, err = strings.ReplaceAll(page, `"`+name+`"`, `"data:image/png;base64,`+base64.StdEncoding.EncodeToString(picture)+`"`), cmp.Or(err, readErr)
	}
	return template.HTML(page), cmp.Or(err, globErr) //nolint:gosec // our own file
})

// guideParts has the part of the guide for each page, by the start of its path.
var guideParts = map[string]string{
	"": "tur", "desk": "tur", "events": "tur", "articles": "tur", "set-up": "musteri", "customers": "musteri", "customer": "musteri",
	"try": "takip", "watches": "takip", "proposals": "takip", "alerts": "uyari", "digests": "bulten", "dossiers": "dosya", "warnings": "dosya",
	"revisions": "dosya",
	"report":    "rapor", "reports": "rapor", "imports": "kupur", "feeds": "yayin", "gaps": "yayin", "outlets": "yayin", "outlet": "yayin",
	"system": "ilk-gun", "outgoing": "ilk-gun", "users": "yonetim", "tokens": "yonetim", "erasures": "yonetim", "changes": "yonetim", "requests": "yonetim",
}

func guideLink(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return strings.TrimSuffix("/guide#"+guideParts[first], "#")
}

func showGuide(v *visit) error {
	body, err := guide()
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "guide", v.say("Guide"), struct {
		*visit
		Body template.HTML
	}{v, body})
}
