package settings

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

const maxAgencyName = 100

// Agency returns the name, the logo and the colour of all that a client sees.
func (s Reader) Agency(ctx context.Context) (Letterhead, error) { return ReadAgency(ctx, s.db) }

// AgencyEdit names what to change. A nil field stays, and an empty one is removed.
type AgencyEdit struct {
	Name, Colour *string
	// Logo is a picture file's content.
	Logo *[]byte
}

func (e AgencyEdit) apply(agency *Letterhead) (err error) {
	caller.SetIfGiven(&agency.Name, e.Name)
	agency.Name = strings.Join(strings.Fields(agency.Name), " ")
	if utf8.RuneCountInString(agency.Name) > maxAgencyName {
		return caller.Invalid("the agency's name may have at most %d letters", maxAgencyName)
	}
	if e.Logo != nil {
		agency.Logo, err = CheckLogo(*e.Logo)
	}
	if e.Colour != nil && err == nil {
		agency.Colour, err = parseColour(*e.Colour)
	}
	return err
}

// SetAgency changes them. An empty edit only reads them.
func (s Admin) SetAgency(ctx context.Context, edit AgencyEdit, reason string) (agency Letterhead, err error) {
	err = s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		agency, err = ReadAgency(ctx, s.db)
		if err != nil || edit == (AgencyEdit{}) {
			return nil, err
		} else if err := edit.apply(&agency); err != nil {
			return nil, err
		}
		name := words.New("the agency's name %q", agency.Name).WithEnglish(fmt.Sprintf("--agency-name %q", agency.Name))
		change := caller.Change{Action: "settings set", Subject: name, Detail: words.New("logo: false"), Reason: words.Verbatim(reason)}
		if agency.Logo != nil {
			change.Detail = words.New("logo: true")
		}
		return []caller.Change{change}, saveAgency(ctx, s.db, agency)
	})
	return agency, err
}

type agencyRow struct {
	Name    string `ch:"name"`
	Logo    string `ch:"logo"`
	Colour  string `ch:"colour"`
	Version int64  `ch:"version"`
}

// ReadAgency returns the agency's name and logo, as far as it has been given any.
func ReadAgency(ctx context.Context, conn *db.DB) (Letterhead, error) {
	agency, err := db.Cached(ctx, conn, []string{"agency"}, func() (*Letterhead, error) {
		row, err := db.One[agencyRow](ctx, conn, "SELECT * FROM medya_data.agency FINAL")
		if err != nil && !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
		logo, err := StoredLogo(row.Logo)
		return &Letterhead{row.Name, logo, row.Colour}, err
	})
	if err != nil {
		return Letterhead{}, err
	}
	return *agency, nil
}

func saveAgency(ctx context.Context, conn *db.DB, agency Letterhead) error {
	return db.Insert(ctx, conn, "agency", agencyRow{agency.Name, agency.Logo.Stored(), agency.Colour, db.NextVersion(0)})
}
