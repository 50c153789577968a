package export

import "medya/internal/model"

var inTurkish = map[string]string{
	"id": "Kimlik", "customer": "Müşteri", "watch": "Takip", "source": "Site", "title": "Başlık", "link": "Bağlantı",
	"published": "Yayımlanma", "first_seen": "İlk görülme", "words": "Eşleşen sözcükler", "story": "Haber grubu",
	"outlet": "Alan adı", "outlet_name": "Yayın", "tags": "Etiketler", "tone": "Ton",
	model.Positive: "olumlu", model.Neutral: "nötr", model.Negative: "olumsuz",
	sheetName: "Yansımalar", "mentions": "yansimalar",
}

func (l Layout) say(text string) string {
	if translated, found := inTurkish[text]; found && l.Language == model.Turkish {
		return translated
	}
	return text
}

// FileName names an export of a customer's or a watch's mentions.
func (l Layout) FileName(owner string, span model.Span) string {
	return FileName(owner, l.say("mentions"), span, l.Format)
}
