package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"medya/internal/feed"
)

// Labels and many publications' names are also ordinary words ("acil servis", "Cumhuriyet Bayramı"), so
// they count only where punctuation or capitals set them apart from the headline's sentence.

const (
	numericDate = `\b(?:(?:0?[1-9]|[12]\d|3[01])[./-](?:0?[1-9]|1[0-2])[./-](?:19|20)\d\d|[0-3]\d\.[01]\d\.\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d)\b`
	clockTime   = `\b(?:[01]?\d|2[0-3]):[0-5]\d\b`
	writtenDate = `\b\d\d? (?:ocak|şubat|mart|nisan|mayıs|mayis|haziran|temmuz|ağustos|eylül|ekim|kasım|kasim|aralık|aralik|` +
		`января|февраля|марта|апреля|мая|июня|июля|августа|сентября|октября|ноября|декабря|` +
		`january|february|march|april|may|june|july|august|september|october|november|december) (?:19|20)\d\d\b`
	dateOrTime = `(?:` + numericDate + `|` + clockTime + `|` + writtenDate + `)`
)

var (
	separator     = regexp.MustCompile(`[|!()\[\]…•]|[:.](?:\s|$)|\.{2,}|\s[-–—/]+\s`)
	anyDateOrTime = regexp.MustCompile(dateOrTime)
	onlyStamps    = regexp.MustCompile(`^(?:` + dateOrTime + `[\s,]*)+$`)
	plainLetters  = strings.NewReplacer("ı", "i", "ş", "s", "ğ", "g", "ü", "u", "ö", "o", "ç", "c")

	// labels are folded.
	labels = []string{
		"acil", "sansasyon", "guncel", "guncellendi", "son dakika", "flas", "flas haber", "ozel haber",
		"срочно", "сенсация", "молния", "обновлено", "эксклюзив", "breaking", "breaking news", "urgent", "updated",
	}
)

func (c *checker) checkYandexTitle(it item, sources []string) {
	title := it.element.Child("title").PlainText()
	parts := segments(title)
	hasPart := func(among []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(among, folded(part)) })
	}
	if hasPart(sources) {
		c.addFor(it, Error, "yandex-title-source", "The title holds the publication's name. Leave only the headline.", title)
	} else if slices.ContainsFunc(sources, func(name string) bool { return strings.Contains(name, " ") && hasPhrase(folded(title), name) }) {
		c.addFor(it, Warning, "yandex-title-source", "The title seems to name the publication. Unless the story is about it, leave the name out.", title)
	}
	if hasPart(labels) || hasLabelInCapitals(title) {
		c.addFor(it, Error, "yandex-title-label", "The title holds a label such as Acil, Sansasyon or güncel. Leave only the headline.", title)
	}
	if slices.ContainsFunc(parts, func(part string) bool { return onlyStamps.MatchString(strings.ToLower(part)) }) {
		c.addFor(it, Error, "yandex-title-date", "The title holds a date or a time. That belongs in <pubDate>.", title)
	} else if anyDateOrTime.MatchString(strings.ToLower(title)) {
		c.addFor(it, Warning, "yandex-title-date", "The title seems to hold a date or a time. Unless the story is about it, leave it out.", title)
	}
}

// sourceNames are the folded names under which a channel's titles might sign themselves.
func sourceNames(channel *feed.Element) []string {
	title := channel.Child("title").PlainText()
	names := []string{folded(title), folded(channel.Child("image").Child("title").PlainText())}
	if site := webAddress(channel.Child("link").Text()); site != nil {
		host := folded(strings.TrimPrefix(site.Hostname(), "www."))
		names = append(names, host)
		// Of "Spor - Örnek Gazete", the host tells which part is the name and which the section.
		brand, _, _ := strings.Cut(host, " ")
		for _, part := range segments(title) {
			if strings.Contains(strings.ReplaceAll(folded(part), " ", ""), brand) {
				names = append(names, folded(part))
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func hasLabelInCapitals(title string) bool {
	if !strings.ContainsFunc(title, unicode.IsLower) {
		return false
	}
	titleWords := wordsOf(title)
	for i, word := range titleWords {
		if strings.ContainsFunc(word, unicode.IsLower) {
			titleWords[i] = "_"
		} else {
			titleWords[i] = folded(word)
		}
	}
	capitals := strings.Join(titleWords, " ")
	return slices.ContainsFunc(labels, func(label string) bool { return hasPhrase(capitals, label) })
}

// segments cuts a title at the punctuation that sets a label or a signature apart.
func segments(title string) []string {
	parts := separator.Split(title, -1)
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// folded drops case, punctuation and Turkish accents.
func folded(text string) string {
	return plainLetters.Replace(strings.ToLower(strings.Join(wordsOf(text), " ")))
}

func hasPhrase(text, phrase string) bool { return strings.Contains(" "+text+" ", " "+phrase+" ") }
