package model

import "errors"

// ErrNotFound is returned for a feed, watch or other thing that is asked for by name and does not exist.
var ErrNotFound = errors.New("not found")
