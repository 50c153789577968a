package service

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"medya/internal/model"
	"medya/internal/store"
)

const maxAgencyName = 100

// Agency returns the name and the logo under which digests go out.
func (s *Service) Agency(ctx context.Context) (model.Letterhead, error) { return s.store.Agency(ctx) }

// AgencyEdit names what to change. A nil field stays, and an empty one is removed.
type AgencyEdit struct {
	Name *string
	// Logo is a picture file's content.
	Logo *[]byte
}

func (e AgencyEdit) apply(agency *model.Letterhead) (err error) {
	setIfGiven(&agency.Name, e.Name)
	agency.Name = strings.Join(strings.Fields(agency.Name), " ")
	if utf8.RuneCountInString(agency.Name) > maxAgencyName {
		return invalid("the agency's name may have at most %d letters", maxAgencyName)
	}
	if e.Logo != nil {
		agency.Logo, err = model.ParseLogo(*e.Logo)
	}
	if err != nil {
		return invalid("the logo must be a PNG, JPEG or GIF picture of at most %d KB", model.MaxLogoBytes>>10)
	}
	return nil
}

// SetAgency changes them. An empty edit only reads them.
func (s Admin) SetAgency(ctx context.Context, edit AgencyEdit, reason string) (agency model.Letterhead, err error) {
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		agency, err = s.store.Agency(ctx)
		if err != nil || edit == (AgencyEdit{}) {
			return nil, err
		} else if err := edit.apply(&agency); err != nil {
			return nil, err
		}
		change := model.Change{Action: "settings set", Subject: fmt.Sprintf("--agency-name %q", agency.Name), Detail: fmt.Sprint("logo: ", agency.Logo != nil), Reason: reason}
		return []model.Change{change}, s.store.SaveAgency(ctx, agency)
	})
	return agency, err
}
