package check

import (
	"fmt"
	"strings"
)

// maxQuote bounds, in characters, a value that a message quotes.
const maxQuote = 200

// Severity says how much a finding matters.
type Severity string

// An Error loses items or breaks an aggregator's rule. A Warning is survivable, or is a guess.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "info"
)

// Finding is one thing to tell the publisher.
type Finding struct {
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	// Item is the item's ID, else its link, else its position. It is empty for the feed as a whole.
	Item    string `json:"item"`
	Message string `json:"message"`

	// fault is the part of Message that all items with this fault share.
	fault string
}

// Group is one fault: its first finding, and the number of items that have it.
type Group struct {
	Finding
	Items int
}

// Grouped folds the findings of each fault into one, keeping their order.
func Grouped(findings []Finding) []Group {
	var groups []Group
	place := map[[2]string]int{}
	for _, finding := range findings {
		if finding.Item == "" {
			groups = append(groups, Group{Finding: finding})
			continue
		}
		key := [2]string{finding.Rule, finding.fault}
		if _, met := place[key]; !met {
			place[key], groups = len(groups), append(groups, Group{Finding: finding})
		}
		groups[place[key]].Items++
	}
	return groups
}

// String gives the message and the items that it is about.
func (g Group) String() string {
	switch g.Items {
	case 0:
		return g.Message
	case 1:
		return fmt.Sprintf("%s [%s]", g.Message, g.Item)
	}
	return fmt.Sprintf("%s [%d items, first %s]", g.Message, g.Items, g.Item)
}

type reportKey struct {
	rule, fault, item string
	position          int
}

// add reports on the feed as a whole.
func (c *checker) add(severity Severity, rule, fault string, evidence ...string) {
	c.addFor(item{}, severity, rule, fault, evidence...)
}

// addFor reports a fault once for an item. What differs between items belongs in the evidence, so that they group.
func (c *checker) addFor(it item, severity Severity, rule, fault string, evidence ...string) {
	key := reportKey{rule, fault, it.name(), it.position}
	if c.reported[key] {
		return
	} else if c.reported == nil {
		c.reported = map[reportKey]bool{}
	}
	c.reported[key] = true
	message := fault
	if shown := strings.Join(evidence, ", "); shown != "" {
		message += " Found: " + shortened(shown)
	}
	c.findings = append(c.findings, Finding{Severity: severity, Rule: rule, Item: key.item, Message: message, fault: fault})
}

func shortened(text string) string {
	if characters := []rune(text); len(characters) > maxQuote {
		return string(characters[:maxQuote]) + "…"
	}
	return text
}
