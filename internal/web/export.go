package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/service"
)

// Bounds on the exports of the pages. Those of `medya mentions` have none.
const (
	maxDownloads = 24
	// maxExported is as many as a workbook holds.
	maxExported     = 1<<20 - 1
	downloadTimeout = 20 * time.Minute
)

var exportTypes = map[string]string{
	export.CSV:  "text/csv; charset=utf-8",
	export.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// export makes the whole file before it sends any, so that a slow download holds no connection to ClickHouse.
func (s *site) export(v *visit) error {
	format := v.r.URL.Query().Get("format")
	if exportTypes[format] == "" {
		return v.refuse("The format must be csv or xlsx.")
	}
	select {
	case s.downloading <- struct{}{}:
		defer func() { <-s.downloading }()
	default:
		v.w.Header().Set("Retry-After", "30")
		return refusal{http.StatusServiceUnavailable, v.Language.say("Too many exports are being downloaded. Try again in a moment.")}
	}
	chosen, err := s.selection(v)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "medya-export")
	if err != nil {
		return err
	}
	defer file.Close()
	_ = os.Remove(file.Name()) // so that not even a crash leaves its text behind
	if err := s.writeExport(v, file, format, chosen.Filter); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", exportTypes[format])
	v.w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="mentions-%s.%s"`, time.Now().In(v.zone).Format(time.DateOnly), format))
	_ = http.NewResponseController(v.w).SetWriteDeadline(time.Now().Add(downloadTimeout)) // only a test's recorder has none
	v.r.Header.Del("Range")                                                               // the next request's file may differ
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}

func (s *site) writeExport(v *visit, w io.Writer, format string, filter model.MentionFilter) error {
	how := service.Export{Format: format, Separator: ',', Most: maxExported}
	if v.Language == turkish { // Excel there takes the comma for the decimal mark
		how.Separator = ';'
	}
	err := s.Service.ExportMentions(v.r.Context(), w, filter, how)
	if tooMany, refused := errors.AsType[*service.TooManyError](err); refused {
		return v.refuse("An export holds at most %s. Choose a shorter period.", v.Language.count(tooMany.Most, "mention"))
	}
	return err
}
