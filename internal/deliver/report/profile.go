package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// Profile is what holds for all of a customer's reports.
type Profile struct {
	Logo     *settings.Logo `json:"-"`
	HasLogo  bool           `json:"has_logo"`
	Messages []Message      `json:"messages"`
	LeftOut  []Section      `json:"left_out"`
}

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

// ProfileEdit names what to change. A nil field stays.
type ProfileEdit struct {
	// Logo is a picture file's content. An empty one removes it.
	Logo     *[]byte
	Messages *[]Message
	LeftOut  *[]Section
}

func (e ProfileEdit) apply(p *Profile) (err error) {
	caller.SetIfGiven(&p.Messages, e.Messages)
	caller.SetIfGiven(&p.LeftOut, e.LeftOut)
	if len(p.Messages) > mostMessages {
		return caller.Invalid("a customer has at most %d key messages", mostMessages)
	}
	for i, message := range p.Messages {
		p.Messages[i] = Message{strings.Join(strings.Fields(message.Name), " "), strings.TrimSpace(message.Query)}
		if _, err := watch.Parse(p.Messages[i].Query); err != nil {
			return err
		} else if err := caller.CheckName(p.Messages[i].Name); err != nil {
			return err
		}
	}
	for _, section := range p.LeftOut {
		if !slices.Contains(Sections, section) {
			return caller.Invalid("%q is no section of a report: they are %s", string(section), strings.Join(texts[string](Sections), ", "))
		}
	}
	if e.Logo != nil {
		p.Logo, err = settings.CheckLogo(*e.Logo)
	}
	p.HasLogo = p.Logo != nil
	return err
}

// texts converts between a list of sections and one of strings.
func texts[To, From ~string](all []From) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = To(one)
	}
	return converted
}

// ParseSections takes their keys.
func ParseSections(typed []string) []Section {
	return texts[Section](slices.DeleteFunc(slices.Clone(typed), func(key string) bool { return key == "" }))
}

// SetProfile changes a customer's. An empty edit only reads it.
func (s Analyst) SetProfile(ctx context.Context, name string, edit ProfileEdit) (profile Profile, err error) {
	if edit == (ProfileEdit{}) {
		owner, err := s.customers.Find(ctx, name)
		if err != nil {
			return profile, err
		}
		return readProfile(ctx, s.db, owner.ID)
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		owner, err := s.customers.Find(ctx, name)
		if err != nil {
			return nil, err
		}
		profile, err = readProfile(ctx, s.db, owner.ID)
		if err := cmp.Or(err, edit.apply(&profile)); err != nil {
			return nil, err
		}
		detail := words.New("key messages: %d, sections left out: %d", len(profile.Messages), len(profile.LeftOut))
		return caller.Changes("report set", owner.Name, detail), saveProfile(ctx, s.db, owner.ID, profile)
	})
	return profile, err
}

type profileRow struct {
	CustomerID string   `ch:"customer"`
	Logo       string   `ch:"logo"`
	Names      []string `ch:"message_names"`
	Queries    []string `ch:"message_queries"`
	LeftOut    []string `ch:"left_out"`
	Version    int64    `ch:"version"`
}

func readProfile(ctx context.Context, conn *db.DB, customerID string) (Profile, error) {
	row, err := db.One[profileRow](ctx, conn, "SELECT * FROM medya_data.report_profiles FINAL WHERE customer = ?", customerID)
	if err != nil && !errors.Is(err, model.ErrNotFound) {
		return Profile{}, err
	}
	profile := Profile{Messages: []Message{}, LeftOut: texts[Section](row.LeftOut), HasLogo: row.Logo != ""}
	for i, name := range row.Names {
		profile.Messages = append(profile.Messages, Message{name, row.Queries[i]})
	}
	profile.Logo, err = settings.StoredLogo(row.Logo)
	return profile, err
}

func saveProfile(ctx context.Context, conn *db.DB, customerID string, p Profile) error {
	row := profileRow{CustomerID: customerID, Logo: p.Logo.Stored(), LeftOut: texts[string](p.LeftOut), Version: db.NextVersion(0)}
	for _, message := range p.Messages {
		row.Names, row.Queries = append(row.Names, message.Name), append(row.Queries, message.Query)
	}
	return db.Insert(ctx, conn, "report_profiles", row)
}
