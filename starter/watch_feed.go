package starter

import (
	"context"

	"github.com/spf13/cobra"

	"medya/internal/web"
)

func (a *app) watchFeedCommand() *cobra.Command {
	type watchFeed struct {
		Customer string `json:"customer"`
		Watch    string `json:"watch"`
		Path     string `json:"path,omitempty"`
	}
	var customer string
	var revoke bool
	cmd := command("feed NAME", "Print the secret path of a watch's Atom feed", "medya watch feed thy\nmedya watch feed thy --revoke",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w, err := s.findWatch(ctx, customer, args[0])
			if err != nil {
				return err
			}
			result := watchFeed{Customer: w.Customer, Watch: w.Name}
			if revoke {
				if err := s.store.UnshareWatch(ctx, w.ID); err != nil {
					return err
				}
				return s.report(result, "The watch %s has no Atom feed now.", w.Name)
			}
			token, err := s.store.ShareWatch(ctx, w.ID)
			if err != nil {
				return err
			}
			result.Path = web.AtomPath(token)
			s.note("Workers serve this path on --public-listen. Anyone who has it can read the watch's mentions.")
			return s.report(result, "%s", result.Path)
		}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	cmd.Flags().BoolVar(&revoke, "revoke", false, "end the feed; the next one gets a new path")
	return cmd
}
