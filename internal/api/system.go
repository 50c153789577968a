package api

import (
	"context"
	"time"

	"medya/internal/model"
	"medya/internal/service"
)

type settingsRequest struct {
	KeepMatchedSeconds   uint32 `json:"keep_matched_seconds,omitempty"`
	KeepUnmatchedSeconds uint32 `json:"keep_unmatched_seconds,omitempty"`
	Timezone             string `json:"timezone,omitempty"`
	Yes                  bool   `json:"yes,omitempty" doc:"Needed for a shorter retention. Without it the refusal says what would be deleted."`
	Reason               string `json:"reason,omitempty"`
}

type changeList struct {
	Changes []model.Change `json:"changes" doc:"The latest first."`
}

func (a *server) system() {
	a.section = "system"
	route(a, admin, op("GET /status", "get-status", "Show the totals, the workers and any trouble"),
		func(ctx context.Context, s service.Admin, _ *nothing) (service.Status, error) {
			status, err := s.Status(ctx)
			if len(status.Troubles) > 0 { // they say what the error says
				return status, nil
			}
			return status, err
		})
	route(a, admin, op("GET /settings", "get-settings", "Show the retention and the time zone"),
		func(ctx context.Context, s service.Admin, _ *nothing) (model.SettingsView, error) {
			settings, err := s.Settings(ctx)
			return settings.View(), err
		})
	route(a, admin, op("PATCH /settings", "edit-settings", "Change them for all workers"), editSettings)
	route(a, admin, op("GET /changes", "list-changes", "List the edits, with who made them"),
		func(ctx context.Context, s service.Admin, in *Paging) (changeList, error) {
			changes, err := s.Changes(ctx, in.Offset, in.Limit)
			return changeList{listed(changes)}, err
		})
}

func editSettings(ctx context.Context, s service.Admin, in *request[settingsRequest]) (model.SettingsView, error) {
	change := model.SettingsChange{Timezone: in.Body.Timezone}
	change.Matched, change.Unmatched = time.Duration(in.Body.KeepMatchedSeconds)*time.Second, time.Duration(in.Body.KeepUnmatchedSeconds)*time.Second
	outcome, err := s.PreviewSettings(ctx, change)
	if err != nil {
		return model.SettingsView{}, err
	} else if outcome.Shortens && !in.Body.Yes {
		return model.SettingsView{}, &service.InvalidError{
			Format: "the shorter retention deletes %d mentions and %d items for good: set yes to go on", Args: []any{outcome.Loss.Mentions, outcome.Loss.Items},
		}
	}
	outcome, err = s.SetSettings(ctx, change, in.Body.Reason)
	return outcome.After.View(), err
}
