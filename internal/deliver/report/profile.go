package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// Profile is what holds for all of a customer's reports.
type Profile struct {
	Logo     *settings.Logo     `json:"-"`
	HasLogo  bool               `json:"has_logo"`
	Messages []customer.Message `json:"messages"`
	LeftOut  []Section          `json:"left_out"`
}

// ProfileEdit names what to change. A nil field stays.
type ProfileEdit struct {
	// Logo is a picture file's content. An empty one removes it.
	Logo     *[]byte
	Messages *[]customer.Message
	LeftOut  *[]Section
}

func (e ProfileEdit) apply(p *Profile) (err error) {
	caller.SetIfGiven(&p.Messages, e.Messages)
	caller.SetIfGiven(&p.LeftOut, e.LeftOut)
	if err := customer.CheckMessages(p.Messages); err != nil {
		return err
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
	CustomerID string `ch:"customer"`
	Logo       string `ch:"logo"`
	customer.MessageColumns
	LeftOut []string `ch:"left_out"`
	Version int64    `ch:"version"`
}

func readProfile(ctx context.Context, conn *db.DB, customerID string) (Profile, error) {
	row, err := db.One[profileRow](ctx, conn, "SELECT * FROM medya_data.report_profiles FINAL WHERE customer = ?", customerID)
	if err != nil && !errors.Is(err, model.ErrNotFound) {
		return Profile{}, err
	}
	profile := Profile{Messages: row.Messages(), LeftOut: texts[Section](row.LeftOut), HasLogo: row.Logo != ""}
	profile.Logo, err = settings.StoredLogo(row.Logo)
	return profile, err
}

func saveProfile(ctx context.Context, conn *db.DB, customerID string, p Profile) error {
	return db.Insert(ctx, conn, "report_profiles",
		profileRow{customerID, p.Logo.Stored(), customer.ColumnsOf(p.Messages), texts[string](p.LeftOut), db.NextVersion(0)})
}
