package words

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Message is something to be said later, in a language that is not known yet. It is stored as JSON with its
// code, its arguments and its English. What earlier releases stored as plain text is a Message too, shown as it is.
// Logs, commands and the API give the English.
type Message struct{ stored string }

// codedPrefix tells the two stored forms apart. schema.go has it too, for the analysts' views.
const codedPrefix = `{"code":`

type coded struct {
	Code string     `json:"code"`
	Args []argument `json:"args,omitempty"`
	// Text is the English, which a message within another does not repeat.
	Text string `json:"text,omitempty"`
}

// argument has one field set, or none for an empty string.
type argument struct {
	String   string         `json:"string,omitempty"`
	Int      *int64         `json:"int,omitempty"`
	Float    *float64       `json:"float,omitempty"`
	Duration *time.Duration `json:"duration,omitempty"`
	Roughly  *Roughly       `json:"roughly,omitempty"`
	Time     *time.Time     `json:"time,omitempty"`
	Message  *coded         `json:"message,omitempty"`
}

// New makes a message. Its arguments are those that Language.Say takes. No text gives no message.
func New(text Text, args ...any) Message {
	if text == "" {
		return Message{}
	}
	c := coded{Code: loadCatalogue().codes[text], Text: inPlainEnglish(text, args...)}
	for _, arg := range args {
		c.Args = append(c.Args, argumentOf(arg))
	}
	return c.message()
}

func inPlainEnglish(text Text, args ...any) string { return fmt.Sprintf(string(text), args...) }

// Verbatim is a message that is the same in every language, such as a name or an address.
func Verbatim(text string) Message {
	if strings.HasPrefix(text, codedPrefix) {
		return coded{Text: text}.message()
	}
	return Message{text}
}

// Quoted is a list of names. Its English has brackets, as programs that read the log of changes expect.
func Quoted(names []string) Message {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name)
	}
	return New("%s", strings.Join(quoted, ", ")).WithEnglish(fmt.Sprintf("%q", names))
}

// Join puts together those of some messages that are not empty, with a text that takes two, such as "%s; %s".
func Join(pair Text, messages ...Message) (joined Message) {
	for _, next := range messages {
		if joined.IsZero() {
			joined = next
		} else if !next.IsZero() {
			joined = New(pair, joined, next)
		}
	}
	return joined
}

// WithEnglish gives a message other English, where programs already count on that.
func (m Message) WithEnglish(text string) Message {
	c := m.decode()
	if c.Code == "" {
		return Verbatim(text)
	}
	c.Text = text
	return c.message()
}

func (c coded) message() Message {
	encoded, err := json.Marshal(c)
	if err != nil { // a number that JSON lacks, or a year past 9999
		return Verbatim(c.Text)
	}
	return Message{string(encoded)}
}

func (m Message) decode() (c coded) {
	if !strings.HasPrefix(m.stored, codedPrefix) || json.Unmarshal([]byte(m.stored), &c) != nil {
		return coded{Text: m.stored}
	}
	return c
}

func argumentOf(arg any) argument {
	switch arg := arg.(type) {
	case Message:
		inner := arg.decode()
		if inner.Code == "" {
			return argument{String: inner.Text}
		}
		return argument{Message: &coded{Code: inner.Code, Args: inner.Args}}
	case Text:
		return argumentOf(New(arg))
	case error:
		return argumentOf(Of(arg))
	case time.Duration:
		return argument{Duration: &arg}
	case Roughly:
		return argument{Roughly: &arg}
	case time.Time:
		return argument{Time: &arg}
	case float64:
		return argument{Float: &arg}
	case fmt.Stringer:
		return argument{String: arg.String()}
	}
	switch number := reflect.ValueOf(arg); {
	case number.CanInt():
		return argument{Int: new(number.Int())}
	case number.CanUint():
		return argument{Int: new(int64(number.Uint()))}
	}
	return argument{String: fmt.Sprint(arg)}
}

// In gives the message in a language, or in its English if the catalogue no longer has it.
func (m Message) In(l Language) string {
	c := m.decode()
	if l != Turkish {
		return c.Text
	}
	if translated, isKnown := c.in(l); isKnown {
		return translated
	}
	return c.Text
}

func (c coded) in(l Language) (text string, isKnown bool) {
	e, isKnown := loadCatalogue().byCode[c.Code]
	args := make([]any, len(c.Args))
	for i := 0; isKnown && i < len(args); i++ {
		switch arg := c.Args[i]; {
		case arg.Message != nil:
			args[i], isKnown = arg.Message.in(l)
		case arg.Int != nil:
			args[i] = *arg.Int
		case arg.Float != nil:
			args[i] = *arg.Float
		case arg.Duration != nil:
			args[i] = *arg.Duration
		case arg.Roughly != nil:
			args[i] = *arg.Roughly
		case arg.Time != nil:
			args[i] = *arg.Time
		default:
			args[i] = arg.String
		}
	}
	return l.Say(e.English, args...), isKnown
}

// String is the English.
func (m Message) String() string { return m.decode().Text }

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.stored == "" }

// MarshalText gives the English, for public JSON.
func (m Message) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads that back.
func (m *Message) UnmarshalText(text []byte) error {
	*m = Verbatim(string(text))
	return nil
}

// Stored is a Message with its code, as the JSON of a workflow's history or of a feed's memory has it.
type Stored string

// Stored keeps the code, which a Message's own JSON leaves out.
func (m Message) Stored() Stored { return Stored(m.stored) }

// Message also reads the plain text of an earlier release.
func (s Stored) Message() Message { return Message{string(s)} }

// Value implements driver.Valuer.
func (m Message) Value() (driver.Value, error) { return m.stored, nil }

// Scan implements sql.Scanner.
func (m *Message) Scan(value any) error {
	stored, isText := value.(string)
	if !isText {
		return fmt.Errorf("a message cannot be a %T", value)
	}
	m.stored = stored
	return nil
}

// AllStored is Message.Stored for a list.
func AllStored(messages []Message) (stored []Stored) {
	for _, m := range messages {
		stored = append(stored, m.Stored())
	}
	return stored
}

// Messages is Stored.Message for a list.
func Messages(stored []Stored) (messages []Message) {
	for _, one := range stored {
		messages = append(messages, one.Message())
	}
	return messages
}

// AllInEnglish is String for a list.
func AllInEnglish(messages []Message) (texts []string) {
	for _, m := range messages {
		texts = append(texts, m.String())
	}
	return texts
}
