package digest

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"

	"medya/internal/model"
)

// Sections picks and orders those of a customer's watches that a digest shows. Unless the analyst has chosen,
// they are its own, its competitors and then the topics, each by name.
func Sections(d model.Digest, watches []model.Watch) []model.Watch {
	shown := slices.DeleteFunc(slices.Clone(watches), func(w model.Watch) bool {
		return slices.Contains(d.LeftOutIDs, w.ID) || len(d.SectionIDs) > 0 && !slices.Contains(d.SectionIDs, w.ID)
	})
	alphabet := collate.New(languages[d.Language].tag)
	slices.SortFunc(shown, func(a, b model.Watch) int {
		return cmp.Or(slices.Index(d.SectionIDs, a.ID)-slices.Index(d.SectionIDs, b.ID),
			slices.Index(model.WatchRoles, cmp.Or(a.Role, model.Topic))-slices.Index(model.WatchRoles, cmp.Or(b.Role, model.Topic)),
			alphabet.CompareString(a.Name, b.Name))
	})
	return shown
}
