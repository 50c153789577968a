package check

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"medya/internal/feed"
)

// The length, in characters, of the text of a "lenta" item.
const shortestLenta, longestLenta = 50, 80

var emailAddress = regexp.MustCompile(`[^\s@]+@[^\s@.]+\.\pL`)

func (c *checker) checkYandexItems(items []item, sources []string) {
	if len(items) == 0 {
		c.add(Error, "yandex-items", "The channel has no <item>. List the latest articles.")
	}
	firstWithLink := map[string]int{}
	for _, it := range items {
		c.checkYandexFields(it)
		c.checkYandexTitle(it, sources)
		c.checkYandexGenre(it)
		c.checkYandexExtras(it)
		for _, enclosure := range it.element.All("enclosure") {
			c.checkYandexEnclosure(it, enclosure)
		}
		link, _, _ := strings.Cut(it.element.Child("link").Text(), "#")
		if first, met := firstWithLink[link]; met {
			c.addFor(it, Error, "yandex-unique-link", "An earlier item has the same link; what follows # does not count. Give each item a page of its own.",
				fmt.Sprintf("items %d and %d", first, it.position))
		} else if link != "" {
			firstWithLink[link] = it.position
		}
	}
}

func (c *checker) checkYandexFields(it item) {
	if it.element.Child("title").PlainText() == "" {
		c.addFor(it, Error, "yandex-title", "The item has no <title>. Add its headline.")
	}
	if link := it.element.Child("link").Text(); webAddress(link) == nil {
		c.addFor(it, Error, "yandex-link", "The item has no <link> with a full address. Add the article's, from http or https on.", link)
	}
	misspelt := it.element.Where(func(e *feed.Element) bool { return e.Name != "pubDate" && strings.EqualFold(e.Name, "pubDate") })
	switch date := it.element.Child("pubDate").Text(); {
	case date == "" && misspelt != nil:
		c.addFor(it, Error, "yandex-pubdate", "The date's element is misspelt. Write exactly <pubDate>.", "<"+misspelt[0].Name+">")
	case date == "":
		c.addFor(it, Error, "yandex-pubdate", "The item has no <pubDate>. Add one, as in Mon, 16 Mar 2026 09:30:00 +0300.")
	case !isRFC822(date):
		c.addFor(it, Error, "yandex-pubdate", "<pubDate> is not an RFC 822 date. Write it as in Mon, 16 Mar 2026 09:30:00 +0300.", date)
	}
	if yandexChild(it.element, "full-text").PlainText() == "" {
		c.addFor(it, Error, "yandex-full-text",
			"The item's <yandex:full-text> is missing or empty. Add it, with the article's whole text; <description> and <content:encoded> do not count.")
	}
}

func (c *checker) checkYandexGenre(it item) {
	genre := yandexChild(it.element, "genre")
	if genre == nil {
		return
	}
	switch genre.Text() {
	case "message", "article", "interview":
	case "lenta":
		if length := utf8.RuneCountInString(yandexChild(it.element, "full-text").PlainText()); length < shortestLenta || length > longestLenta {
			c.addFor(it, Error, "yandex-genre", "The genre lenta is for texts of 50 to 80 characters. Use message for others.", fmt.Sprintf("%d characters", length))
		}
	default:
		c.addFor(it, Error, "yandex-genre", "<yandex:genre> is not a genre that Yandex knows. Use lenta, message, article or interview.", genre.Text())
	}
}

func (c *checker) checkYandexExtras(it item) {
	if categories := it.element.All("category"); len(categories) > 1 {
		c.addFor(it, Error, "yandex-category", "The item has more than one <category>. Keep the main one.", fmt.Sprint(len(categories)))
	}
	for _, author := range it.element.All("author") {
		if emailAddress.MatchString(author.Text()) {
			c.addFor(it, Error, "yandex-author", "<author> holds an e-mail address. Give only the name.", author.Text())
		}
	}
	if mobile := it.element.Child("pdalink").Text(); mobile != "" && webAddress(mobile) == nil {
		c.addFor(it, Warning, "yandex-pdalink", "<pdalink> is not a full address. Write it whole, or leave it out.", mobile)
	}
	for _, link := range yandexChild(it.element, "related").All("link") {
		if link.Attributes["url"] == "" {
			c.addFor(it, Error, "yandex-related", `A <link> in <yandex:related> has no url attribute. Write <link url="ADDRESS">TITLE</link>.`, link.Text())
		}
	}
}

func (c *checker) checkYandexEnclosure(it item, enclosure *feed.Element) {
	link, declared := enclosure.Attributes["url"], declaredType(enclosure)
	switch expected := typeOfAddress(link); {
	case webAddress(link) == nil:
		c.addFor(it, Error, "yandex-enclosure", "An <enclosure> has no url with a full address. Add the file's.", link)
	case !strings.Contains(declared, "/"):
		c.addFor(it, Error, "yandex-enclosure", "An <enclosure> has no media type. Add one, such as type=\"image/jpeg\".", link)
	case expected != "" && expected != declared && expected != typeAliases[declared]:
		c.addFor(it, Error, "yandex-enclosure", "An <enclosure>'s type does not fit its file. Correct the type.", declared+" in place of "+expected, link)
	case declared == "image/jpg":
		c.addFor(it, Warning, "yandex-enclosure", "image/jpg is not a media type. Write image/jpeg.")
	}
}
