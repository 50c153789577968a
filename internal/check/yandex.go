package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"medya/internal/feed"
)

var (
	yandexNamespaces = []string{"http://haber.yandex.com.tr", "http://haber.yandex.com.tr/", "http://news.yandex.ru"}
	// A full stop after a short word is taken for an abbreviation's, as in "Prof." or "A.Ş.".
	sentenceBreak = regexp.MustCompile(`(?:[!?…]|\pL{5}\.|(?:^|\s)\p{Ll}{4}\.)\s+\p{Lu}`)
	// textOnly are the elements in which a child can only be HTML that was not escaped.
	textOnly = []string{"title", "description", "full-text"}
)

func (c *checker) checkYandex(doc *document) {
	root := doc.tree.Root
	if root == nil || root.Name != "rss" {
		c.add(Error, "yandex-format", `Yandex reads only RSS 2.0. Publish a feed whose root is <rss version="2.0">.`, cmp.Or(root.LocalName(), string(doc.Format)))
		return
	}
	if root.Attributes["version"] != "2.0" {
		c.add(Error, "yandex-format", `Yandex reads only RSS 2.0. Set version="2.0" on <rss>.`, root.Attributes["version"])
	}
	if !declaresYandexNamespace(doc) {
		c.add(Error, "yandex-namespace", `The yandex: namespace is missing or misspelt. `+
			`Add xmlns:yandex="http://haber.yandex.com.tr" or xmlns:yandex="http://news.yandex.ru" to <rss>.`, root.Attributes["xmlns:yandex"])
	}
	channel := root.Child("channel")
	c.checkYandexChannel(channel)
	c.checkYandexItems(doc.listed, sourceNames(channel))
	c.checkYandexEncoding(doc.body)
	c.checkYandexSyntax(doc)
	c.add(Info, "yandex-not-checked",
		"Images are never downloaded. Make sure that the logo is still and at most 100 pixels, and that other images are 100 to 600 pixels wide.")
}

func declaresYandexNamespace(doc *document) bool {
	declared := false
	for _, top := range append([]*feed.Element{doc.tree.Root}, doc.tree.Items...) {
		top.Walk(func(e *feed.Element) {
			for name, value := range e.Attributes {
				declared = declared || strings.HasPrefix(name, "xmlns:") && slices.Contains(yandexNamespaces, value)
			}
		})
	}
	return declared
}

// yandexChild also goes by the prefix, so that a wrong namespace is one finding and not one for each item.
func yandexChild(parent *feed.Element, localName string) *feed.Element {
	return cmp.Or(parent.Where(func(e *feed.Element) bool {
		return e.Name == "yandex:"+localName || e.LocalName() == localName && slices.Contains(yandexNamespaces, e.Space)
	})...)
}

func (c *checker) checkYandexChannel(channel *feed.Element) {
	for _, field := range []struct{ name, content string }{
		{"title", "the publication's name"}, {"link", "the site's address"}, {"description", "one sentence about the publication"},
	} {
		if channel.Child(field.name).Text() == "" {
			c.add(Error, "yandex-channel", fmt.Sprintf("The channel's <%s> is missing or empty. Add it, with %s.", field.name, field.content))
		}
	}
	if description := channel.Child("description").PlainText(); sentenceBreak.MatchString(description) {
		c.add(Warning, "yandex-description", "The channel's description seems to be more than one sentence. Keep one.", description)
	}
	image := channel.Child("image")
	if image == nil {
		c.add(Error, "yandex-image", "The channel has no <image>. Add one, with the logo's <url>, the publication's name as <title> and the site's <link>.")
		return
	}
	for _, name := range []string{"url", "title", "link"} {
		if image.Child(name).Text() == "" {
			c.add(Error, "yandex-image", fmt.Sprintf("The channel's <image> has no <%s>. Add it.", name))
		}
	}
	name, title := channel.Child("title").PlainText(), image.Child("title").PlainText()
	if name != "" && title != "" && !repeatsName(title, name) {
		c.add(Warning, "yandex-image-title", "The image's title differs from the channel's. Put the publication's name in both.", title, name)
	}
	c.checkYandexLogo(image.Child("url").Text())
}

// repeatsName allows the channel's title to add a section, as in "Gazete - Spor".
func repeatsName(imageTitle, channelTitle string) bool {
	return folded(imageTitle) == folded(channelTitle) ||
		slices.ContainsFunc(segments(channelTitle), func(part string) bool { return folded(part) == folded(imageTitle) })
}

func (c *checker) checkYandexLogo(link string) {
	switch kind := typeOfAddress(link); {
	case link == "":
	case webAddress(link) == nil:
		c.add(Error, "yandex-logo", "The logo's address is not a full http or https one. Write it whole.", link)
	case kind == "":
		c.add(Info, "yandex-not-checked", "The logo's address does not show its format. Make sure that it is JPEG, PNG or GIF.")
	case !slices.Contains([]string{"image/jpeg", "image/png", "image/gif"}, kind):
		c.add(Error, "yandex-logo", "The logo is not JPEG, PNG or GIF. Convert it.", link)
	}
}

func (c *checker) checkYandexEncoding(body []byte) {
	served, declared := feed.Charsets(body, c.Reading.ContentType)
	declared = cmp.Or(declared, "utf-8")
	if served != "" && served != declared {
		c.add(Error, "yandex-encoding", fmt.Sprintf("The feed is served as %s, but by its XML declaration it is %s. Make the two agree.", served, declared))
	}
	if faults := feed.DeclaredCharsetFaults(body); faults != nil {
		c.add(Error, "yandex-encoding", "The file is not in the encoding that it declares (UTF-8 if none). Convert it, or correct the XML declaration.", faults...)
	}
}

func (c *checker) checkYandexSyntax(doc *document) {
	for _, warning := range doc.tree.Faults {
		switch it, fault := doc.locate(warning); {
		case strings.Contains(fault, `"&"`): // found below, in every item that has it
		case strings.Contains(fault, `"<"`):
			c.addFor(it, Error, "yandex-escaping", fault+" Write it as &lt;.")
		default:
			c.addFor(it, Error, "yandex-xml", fault+" The feed must be well-formed XML.")
		}
	}
	for _, it := range append([]item{{element: doc.tree.Root}}, doc.listed...) {
		it.element.Walk(func(e *feed.Element) {
			where := "<" + e.Name + ">"
			if strings.Contains(e.Unescaped, "&") {
				c.addFor(it, Error, "yandex-escaping", "An & is bare, or starts an entity that XML lacks, such as &nbsp;. Write it as &amp;, in addresses too.", where)
			}
			if len(e.Children) > 0 && slices.Contains(textOnly, e.LocalName()) {
				c.addFor(it, Error, "yandex-escaping", "HTML tags stand unescaped in text. Write < and > as &lt; and &gt;, or put the text in CDATA.", where)
			}
			if strings.ContainsAny(e.Unescaped, `>'"`) {
				c.addFor(it, Warning, "yandex-escaping", `A >, ' or " is not escaped. XML allows that, but Yandex asks for &gt;, &apos; and &quot;.`, where)
			}
		})
	}
}
