package web

import (
	"net/http"
	"slices"

	"golang.org/x/text/language"

	"medya/internal/words"
)

const languageCookie = "medya_language"

var (
	languages = []words.Language{words.English, words.Turkish}
	matcher   = language.NewMatcher([]language.Tag{language.English, language.Turkish})
)

// chooseLanguage goes by the address, then by the last choice, then by the browser.
func chooseLanguage(w http.ResponseWriter, r *http.Request, remember, secure bool) words.Language {
	chosen := r.URL.Query().Get("lang")
	if known := slices.Contains(languages, words.Language(chosen)); known && remember {
		http.SetCookie(w, yearlyCookie(languageCookie, chosen, secure))
	} else if cookie, err := r.Cookie(languageCookie); !known && err == nil {
		chosen = cookie.Value
	}
	_, index := language.MatchStrings(matcher, chosen, r.Header.Get("Accept-Language"))
	return languages[index]
}
