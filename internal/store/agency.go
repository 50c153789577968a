package store

import (
	"context"
	"encoding/base64"
	"errors"

	"medya/internal/model"
)

type agencyRow struct {
	Name    string `ch:"name"`
	Logo    string `ch:"logo"`
	Version int64  `ch:"version"`
}

// Agency returns the agency's name and logo, as far as it has been given any.
func (s *Store) Agency(ctx context.Context) (agency model.Letterhead, err error) {
	row, err := one[agencyRow](ctx, s, "SELECT * FROM medya_data.agency FINAL")
	if err != nil && !errors.Is(err, model.ErrNotFound) {
		return agency, err
	}
	content, err := base64.StdEncoding.DecodeString(row.Logo)
	if err != nil {
		return agency, err
	}
	agency.Name = row.Name
	agency.Logo, err = model.ParseLogo(content)
	return agency, err
}

// SaveAgency stores the agency's name and logo.
func (s *Store) SaveAgency(ctx context.Context, agency model.Letterhead) error {
	row := agencyRow{Name: agency.Name, Version: nextVersion(0)}
	if agency.Logo != nil {
		row.Logo = base64.StdEncoding.EncodeToString(agency.Logo.Content)
	}
	return insert(ctx, s, "agency", row)
}
