package web

import (
	"errors"
	"fmt"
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
	select {
	case s.downloading <- struct{}{}:
		defer func() { <-s.downloading }()
	default:
		v.w.Header().Set("Retry-After", "30")
		return refusal{http.StatusServiceUnavailable, v.say("Too many exports are being downloaded. Try again in a moment.")}
	}
	chosen, err := v.choose(v.r.URL.Query())
	if err != nil {
		return err
	}
	separator := ','
	if v.Language == turkish { // Excel there takes the comma for the decimal mark
		separator = ';'
	}
	file, err := v.service.Download(v.ctx(), chosen.Filter, format, separator)
	if tooMany, refused := errors.AsType[*service.TooManyError](err); refused {
		return v.refuse("An export holds at most %s. Choose a shorter period.", v.Language.count(tooMany.Most, "mention"))
	} else if err != nil {
		return err
	}
	defer file.Close()
	v.w.Header().Set("Content-Type", export.MediaTypes[format])
	v.w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="mentions-%s.%s"`, time.Now().In(v.zone).Format(time.DateOnly), format))
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(service.DownloadTime)) // only a test's recorder has none
	v.r.Header.Del("Range")                                                                    // the next request's file may differ
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}
