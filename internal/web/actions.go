package web

import (
	"net/url"
)

// back is the query of the page that a form was on. Being only a query, it cannot lead off the site.
func (v *visit) back() url.Values {
	query, _ := url.ParseQuery(v.r.PostFormValue("back")) // what could be read will do
	return query
}

// hide hides a mention or a whole story, or undoes that.
func (s *site) hide(v *visit) error {
	field, hide := "mention", v.analyst.HideMention
	if v.r.PostFormValue("story") != "" {
		field, hide = "story", v.analyst.HideStory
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
		err = v.analyst.UnshareWatch(v.r.Context(), w)
	} else {
		_, err = v.analyst.ShareWatch(v.r.Context(), w)
	}
	if err != nil {
		return err
	}
	return v.toMentions(v.back())
}
