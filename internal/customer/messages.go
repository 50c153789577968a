package customer

import (
	"strings"

	"medya/internal/caller"
	"medya/internal/match/watch"
)

// Message is something that a customer wants said of it, and the query that finds that.
type Message struct {
	Name  string `json:"name"`
	Query string `json:"query"`
}

const mostMessages = 10

// ParseMessages reads lines such as "Green finance = yeşil OR sürdürülebilir". One without a name is its own.
func ParseMessages(lines []string) []Message {
	messages := []Message{}
	for _, line := range lines {
		name, query, hasName := strings.Cut(line, " = ")
		if !hasName {
			name, query = strings.ReplaceAll(line, `"`, ""), line
		}
		if strings.TrimSpace(line) != "" {
			messages = append(messages, Message{name, query})
		}
	}
	return messages
}

// CheckMessages also tidies them.
func CheckMessages(messages []Message) error {
	if len(messages) > mostMessages {
		return caller.Invalid("there may be at most %d key messages", mostMessages)
	}
	for i, message := range messages {
		messages[i] = Message{strings.Join(strings.Fields(message.Name), " "), strings.TrimSpace(message.Query)}
		if _, err := watch.Parse(messages[i].Query); err != nil {
			return err
		} else if err := caller.CheckName(messages[i].Name); err != nil {
			return err
		}
	}
	return nil
}

// MessageLines is the reverse of ParseMessages.
func MessageLines(messages []Message) string {
	lines := make([]string, len(messages))
	for i, message := range messages {
		lines[i] = message.Name + " = " + message.Query
	}
	return strings.Join(lines, "\n")
}

// MessageColumns are key messages as a table has them.
type MessageColumns struct {
	Names   []string `ch:"message_names"`
	Queries []string `ch:"message_queries"`
}

// ColumnsOf is the reverse of Messages.
func ColumnsOf(messages []Message) (c MessageColumns) {
	for _, message := range messages {
		c.Names, c.Queries = append(c.Names, message.Name), append(c.Queries, message.Query)
	}
	return c
}

// Messages is never nil.
func (c MessageColumns) Messages() []Message {
	messages := make([]Message, len(c.Names))
	for i, name := range c.Names {
		messages[i] = Message{name, c.Queries[i]}
	}
	return messages
}
