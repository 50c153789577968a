package web

import (
	"errors"
	"net/http"
	"time"

	"medya/internal/deliver/export"
	"medya/internal/service"
)

const maxDownloads = 24

func (s *site) export(v *visit) error {
	format := v.r.URL.Query().Get("format")
	if export.MediaTypes[format] == "" {
		return v.refuse("The format must be csv or xlsx.")
	}
	chosen, err := v.choose(v.r.URL.Query())
	if err != nil {
		return err
	}
	layout := export.Layout{Format: format, Language: string(v.Language), Separator: ','}
	if v.Language == turkish { // Excel there takes the comma for the decimal mark
		layout.Separator = ';'
	}
	if v.r.URL.Query().Get("headings") == string(english) {
		layout.Language = string(english)
	}
	return s.download(v, func() (service.Download, error) {
		return v.service.DownloadMentions(v.ctx(), chosen.Filter, layout)
	})
}

// download makes a file and sends it, unless too many are under way.
func (s *site) download(v *visit, prepare func() (service.Download, error)) error {
	select {
	case s.downloading <- struct{}{}:
		defer func() { <-s.downloading }()
	default:
		v.w.Header().Set("Retry-After", "30")
		return refusal{http.StatusServiceUnavailable, v.say("Too many exports are being downloaded. Try again in a moment.")}
	}
	file, err := prepare()
	if tooMany, refused := errors.AsType[*service.TooManyError](err); refused {
		return v.refuse("An export holds at most %s. Choose a shorter period.", v.Language.count(tooMany.Most, "mention"))
	} else if err != nil {
		return err
	}
	defer file.Close()
	v.w.Header().Set("Content-Type", file.MediaType)
	v.w.Header().Set("Content-Disposition", export.Disposition(file.Name))
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(service.DownloadTime)) // only a test's recorder has none
	v.r.Header.Del("Range")                                                                    // the next request's file may differ
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}
