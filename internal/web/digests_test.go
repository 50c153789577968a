package web

import (
	"fmt"
	"net/http/httptest"

	"medya/internal/deliver/digest"
	"medya/internal/model"
	"medya/internal/words"
)

// checkDigest has the worked case's day as a first digest, which covers the day before it was added.
func checkDigest(c workedCase) {
	d := digest.Digest{CustomerID: bank, Customer: bank, Every: model.Daily, At: "00:00", Timezone: c.Zone.String(), Language: words.English, AddedAt: c.day.Until}
	content, err := digest.Compose(c.t.Context(), c.DB, d, c.day.Until)
	must(c.t, err)
	letter, err := content.Render(digest.Copy{})
	must(c.t, err)
	shown := answer{httptest.NewRecorder(), c.t}
	fmt.Fprintln(shown, letter.Subject+"\n"+letter.HTML)
	shown.lacks(neverShown...).lacks("<script", "javascript:").reads(
		": 7 articles", "7 articles · 3 outlets",
		"kestane 4 articles · 2 events", "Kestane Bank’ta kesinti 2 outlets · Ulus", "Kestane Bank özür diledi",
		"palamut · Competitor 2 articles · 1 article in an earlier section", "Palamut şube açtı",
		"faiz 4 articles · 3 events · 2 articles in earlier sections", "Bir takipte gizlenen", hostileTitle)
}
