package backup

// These are for the tests that also use package health, which imports this one.
var (
	Filled   = filled
	Written  = write
	Restored = restore
	Tended   = (*Folder).tend
)
