package web

import (
	"errors"
	"net/http"
	"time"

	"medya/internal/deliver/export"
	"medya/internal/words"
)

const maxDownloads = 24

func exportMentions(v *visit) error {
	format := v.r.URL.Query().Get("format")
	if export.MediaTypes[format] == "" {
		return v.refuse("The format must be csv or xlsx.")
	}
	chosen, err := choose(v, v.r.URL.Query())
	if err != nil {
		return err
	}
	layout := export.Layout{Format: format, Language: v.Language, Separator: v.Language.Separator(), ByArticle: true}
	if v.r.URL.Query().Get("headings") == words.English {
		layout.Language = words.English
	}
	return sendFile(v, func() (export.Download, error) {
		return v.service.Exports.Download(v.ctx(), chosen.Filter, layout)
	})
}

// sendFile makes a file and sends it, unless too many are under way.
func sendFile(v *visit, prepare func() (export.Download, error)) error {
	select {
	case v.site.downloading <- struct{}{}:
		defer func() { <-v.site.downloading }()
	default:
		v.w.Header().Set("Retry-After", "30")
		return refusal{http.StatusServiceUnavailable, v.say("Too many exports are being downloaded. Try again in a moment.")}
	}
	file, err := prepare()
	if tooMany, refused := errors.AsType[*export.TooManyError](err); refused {
		return v.refuse("An export holds at most %s. Choose a shorter period.", v.say("%d articles", tooMany.Most))
	} else if err != nil {
		return err
	}
	defer file.Close()
	v.w.Header().Set("Content-Type", file.MediaType)
	v.w.Header().Set("Content-Disposition", export.Disposition(file.Name))
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(export.DownloadTime)) // only a test's recorder has none
	v.r.Header.Del("Range")                                                                   // the next request's file may differ
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}
