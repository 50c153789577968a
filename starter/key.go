package starter

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"medya/internal/crawl/botauth"
)

func keyCommand(a *app) *cobra.Command {
	var atOnce bool
	var reason string
	rotate := command("rotate", "Make a new key, which is published now and signs from tomorrow",
		"medya key rotate\nmedya key rotate --now --reason 'a backup was lost'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			return s.listKeys(s.service.Settings.RotateSigningKey(ctx, atOnce, reason))
		}))
	rotate.Flags().BoolVar(&atOnce, "now", false, "withdraw the old key at once; sites may refuse us until they have read the new one")
	reasonFlag(rotate, &reason)
	return group("key", "Show and replace the key with which requests to publishers are signed", rotate,
		command("list", "Show the key that signs, and any that is to take over", "medya key list",
			a.connected(func(ctx context.Context, s *session, _ []string) error {
				return s.listKeys(s.service.Settings.SigningKeys(ctx))
			})))
}

func (s *session) listKeys(keys []botauth.Key, err error) error {
	if err != nil {
		return err
	}
	return list(s.app, keys, "No key. A worker with an https --public-url makes one.", []string{"KEY", "MADE", "SIGNS FROM"},
		func(k botauth.Key) []string {
			return []string{k.ID, s.clock(&k.MadeAt), s.clock(new(cmp.Or(k.From, k.MadeAt)))}
		})
}
