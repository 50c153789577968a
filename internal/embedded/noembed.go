//go:build noembed

package embedded

import (
	"context"
	"errors"
	"io"

	"medya/internal/embedded/datadir"
)

// Launch refuses: the noembed build tag leaves the servers out, for a small container image.
func Launch(context.Context, datadir.Dir, bool, io.Writer) (datadir.Servers, error) {
	return datadir.Servers{}, errors.New("this build has no embedded servers: use `medya worker` with --temporal and --clickhouse")
}
