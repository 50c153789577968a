package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"medya/internal/feed"
	"medya/internal/words"
)

var (
	// Local names, in lower case.
	updateElements = []string{"modified", "updated"}
	expiryElements = []string{"expirationdate", "valid"}
	dateElements   = slices.Concat(updateElements, expiryElements, []string{"pubdate", "published", "date", "issued", "created"})

	periodField = regexp.MustCompile(`(?i)\b(start|end|scheme|name)\s*=`)
)

func isOneOf(element *feed.Element, localNames []string) bool {
	return slices.Contains(localNames, strings.ToLower(element.LocalName()))
}

func (c *checker) checkMSN(doc *document) {
	firstWithID := map[string]int{}
	for _, it := range doc.readItems() {
		switch first, met := firstWithID[it.ID]; {
		case it.ID == "":
			c.addFor(it, Error, "msn-id", "The item has no ID. Add a <guid>, or an Atom <id>, that never changes.")
		case met:
			c.addFor(it, Error, "msn-id", "An earlier item has the same ID. Give each its own.", fmt.Sprintf("items %d and %d", first, it.position))
		default:
			firstWithID[it.ID] = it.position
		}
		if !it.Expires.IsZero() && it.Updated.IsZero() {
			c.addFor(it, Error, "msn-expiry",
				"The item has an expiry but no update date, so a takedown would be ignored. Add <dcterms:modified>, and move it with every change.")
		}
		for _, element := range it.element.Where(func(e *feed.Element) bool { return isOneOf(e, dateElements) }) {
			c.checkMSNDates(it, element)
		}
	}
	if doc.Format != feed.JSONFeed {
		return
	}
	// Without elements, only the reader has seen the dates.
	for _, warning := range words.AllInEnglish(doc.Warnings) {
		if it, fault := doc.locate(warning); strings.Contains(fault, "date could not be read") {
			c.addFor(it, Error, "msn-date", fault+" Write dates as in 2026-03-16T09:30:00+03:00.")
		}
	}
}

func (c *checker) checkMSNDates(it item, element *feed.Element) {
	for _, date := range datesIn(element.Text()) {
		evidence := fmt.Sprintf("<%s> %s", element.Name, date)
		if _, ok := feed.ParseDate(date, c.Reading.Zone); !ok {
			c.addFor(it, Error, "msn-date", "A date cannot be read. Write it as in 2026-03-16T09:30:00+03:00.", evidence)
		} else if !isRFC822(date) && !rfc3339Date.MatchString(date) {
			c.addFor(it, Warning, "msn-date", "A date is neither RFC 3339 nor RFC 822, so MSN may misread it. Write it as in 2026-03-16T09:30:00+03:00.", evidence)
		}
	}
}

// datesIn gives the start and end of a period, or else the text itself. An empty element states no date.
func datesIn(text string) []string {
	fields, values := periodField.FindAllStringSubmatch(text, -1), periodField.Split(text, -1)
	var dates []string
	if fields == nil {
		dates = []string{text}
	}
	for i, field := range fields {
		if name := strings.ToLower(field[1]); name == "start" || name == "end" {
			dates = append(dates, strings.Trim(values[i+1], "; \t\r\n"))
		}
	}
	return slices.DeleteFunc(dates, func(date string) bool { return date == "" })
}
