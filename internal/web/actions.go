package web

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"medya/internal/export"
)

// back is the query of the page that a form was on. Being only a query, it cannot lead off the site.
func (v *visit) back() url.Values {
	query, _ := url.ParseQuery(v.r.PostFormValue("back")) // what could be read will do
	return query
}

// hide hides a mention or a whole story, or undoes that.
func (s *site) hide(v *visit) error {
	field, hide := "mention", s.Store.Hide
	if v.r.PostFormValue("story") != "" {
		field, hide = "story", s.Store.HideStory
	}
	id, hidden, back := v.r.PostFormValue(field), v.r.PostFormValue("undo") == "", v.back()
	if err := hide(v.r.Context(), id, hidden); err != nil {
		return err
	}
	if hidden {
		back.Set("hid_"+field, id)
	}
	return v.toMentions(back)
}

// share creates or revokes a watch's Atom feed.
func (s *site) share(v *visit) error {
	w, err := s.watch(v, v.r.PostFormValue("watch"))
	if err != nil {
		return err
	}
	if v.r.PostFormValue("revoke") != "" {
		err = s.Store.UnshareWatch(v.r.Context(), w.ID)
	} else {
		_, err = s.Store.ShareWatch(v.r.Context(), w.ID)
	}
	if err != nil {
		return err
	}
	return v.toMentions(v.back())
}

var exportTypes = map[string]string{
	export.CSV:  "text/csv; charset=utf-8",
	export.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

func (s *site) export(v *visit) error {
	format := v.r.URL.Query().Get("format")
	if exportTypes[format] == "" {
		return v.refuse("The format must be csv or xlsx.")
	}
	chosen, err := s.selection(v)
	if err != nil {
		return err
	}
	separator := ','
	if v.Language == turkish { // Excel there takes the comma for the decimal mark
		separator = ';'
	}
	v.w.Header().Set("Content-Type", exportTypes[format])
	v.w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="mentions-%s.%s"`, time.Now().In(s.Zone).Format(time.DateOnly), format))
	body := &startedWriter{ResponseWriter: v.w}
	held := bufio.NewWriter(body) // keeps the heading back until there are rows, or the end
	file, err := export.New(held, format, s.Zone, separator)
	if err == nil {
		err = s.Store.EachMention(v.r.Context(), chosen.Filter, file.Write)
		body.discard = err != nil
		err = errors.Join(err, file.Close(), held.Flush())
	}
	if err != nil && body.started {
		s.Log.Warn("an export was cut short", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not keep half a file as if it were whole
	} else if err != nil {
		v.w.Header().Del("Content-Disposition")
	}
	return err
}

// startedWriter knows whether it is too late for an error page.
type startedWriter struct {
	http.ResponseWriter
	started, discard bool
}

func (w *startedWriter) Write(p []byte) (int, error) {
	if w.discard {
		return len(p), nil
	}
	w.started = true
	return w.ResponseWriter.Write(p)
}
