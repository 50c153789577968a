package api

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/botauth"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/system"
	"medya/internal/words"
)

type settingsRequest struct {
	KeepMatchedSeconds   uint32  `json:"keep_matched_seconds,omitempty"`
	KeepUnmatchedSeconds uint32  `json:"keep_unmatched_seconds,omitempty"`
	Timezone             string  `json:"timezone,omitempty"`
	AgencyName           *string `json:"agency_name,omitempty" doc:"All that clients see carries it."`
	AgencyColour         *string `json:"agency_colour,omitempty" doc:"Like #12868c."`
	AgencyLogo           *string `json:"agency_logo,omitempty" doc:"A PNG, JPEG or GIF of at most 200 KB, in base64. An empty one removes it."`
	Yes                  bool    `json:"yes,omitempty" doc:"Needed for a shorter retention. Without it the refusal says what would be deleted."`
	Reason               string  `json:"reason,omitempty"`
}

type storedSettings struct {
	settings.View
	settings.LetterheadView
}

type changeList struct {
	Changes []caller.Change `json:"changes" doc:"The latest first."`
}

func (a *server) system() {
	a.section = "system"
	route(a, admin, op("GET /status", "get-status", "Show the totals, the workers and any trouble"),
		func(ctx context.Context, s service.Admin, _ *nothing) (system.Status, error) {
			status, err := s.System.Status(ctx)
			if len(status.Troubles) > 0 { // they say what the error says
				return status, nil
			}
			return status, err
		})
	route(a, admin, op("GET /settings", "get-settings", "Show the retention, the time zone and the agency"),
		func(ctx context.Context, s service.Admin, _ *nothing) (storedSettings, error) {
			settings, err := s.Settings.Read(ctx)
			agency, agencyErr := s.Settings.Agency(ctx)
			return storedSettings{settings.View(), agency.View()}, cmp.Or(err, agencyErr)
		})
	route(a, admin, op("PATCH /settings", "edit-settings", "Change them for all workers"), editSettings)
	route(a, admin, op("GET /keys", "list-keys", "Show the key that signs requests to publishers, and any that is to take over"),
		func(ctx context.Context, s service.Admin, _ *nothing) (keyList, error) {
			keys, err := s.Settings.SigningKeys(ctx)
			return keyList{listed(keys)}, err
		})
	route(a, admin, op("POST /keys/rotate", "rotate-key", "Make a new key, which is published now and signs from tomorrow"),
		func(ctx context.Context, s service.Admin, in *rotationInput) (keyList, error) {
			keys, err := s.Settings.RotateSigningKey(ctx, in.Now, in.Reason)
			return keyList{listed(keys)}, err
		})
	route(a, admin, op("GET /changes", "list-changes", "List the edits, with who made them"),
		func(ctx context.Context, s service.Admin, in *changesInput) (changeList, error) {
			changes, err := s.System.Changes(ctx, in.Search, in.Offset, in.Limit)
			return changeList{listed(changes)}, err
		})
}

func editSettings(ctx context.Context, s service.Admin, in *request[settingsRequest]) (storedSettings, error) {
	change := settings.Change{Timezone: in.Body.Timezone}
	change.Matched, change.Unmatched = time.Duration(in.Body.KeepMatchedSeconds)*time.Second, time.Duration(in.Body.KeepUnmatchedSeconds)*time.Second
	outcome, err := s.Settings.Preview(ctx, change)
	if err != nil {
		return storedSettings{}, err
	} else if outcome.Shortens && !in.Body.Yes {
		return storedSettings{}, caller.AsInvalid(fmt.Errorf("the shorter retention deletes %d mentions and %d items for good: set yes to go on",
			outcome.Loss.Mentions, outcome.Loss.Items))
	}
	letterhead := settings.AgencyEdit{Name: in.Body.AgencyName, Colour: in.Body.AgencyColour}
	if letterhead.Logo, err = decodeLogo(in.Body.AgencyLogo); err != nil {
		return storedSettings{}, err
	}
	agency, err := s.Settings.SetAgency(ctx, letterhead, in.Body.Reason)
	if err != nil {
		return storedSettings{}, err
	}
	outcome, err = s.Settings.Set(ctx, change, words.Verbatim(in.Body.Reason))
	return storedSettings{outcome.After.View(), agency.View()}, err
}

type changesInput struct {
	Paging
	Search string `query:"search" doc:"Words that must all be in a change."`
}

type keyList struct {
	Keys []botauth.Key `json:"keys"`
}

type rotationInput struct {
	Now    bool   `query:"now" doc:"Withdraw the old key at once."`
	Reason string `query:"reason" doc:"For the log of changes."`
}

// decodeLogo takes text, because the schema would refuse bytes that are empty.
func decodeLogo(encoded *string) (*[]byte, error) {
	if encoded == nil {
		return nil, nil
	}
	logo, err := base64.StdEncoding.DecodeString(*encoded)
	if err != nil {
		return nil, caller.AsInvalid(errors.New("the logo is not base64"))
	}
	return &logo, nil
}
