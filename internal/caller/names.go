package caller

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/model"
)

// LongestName is in characters.
const LongestName = 200

// CheckName refuses what cannot be the name of a watch or a customer.
func CheckName(name string) error {
	oneLine := name == strings.TrimSpace(name) && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
	if name == "" || !oneLine || utf8.RuneCountInString(name) > LongestName {
		return Invalid("a name must be one line of 1 to %d characters, with no space around it", LongestName)
	}
	return nil
}

// SameName ignores letter case, as Turkish and English have it.
func SameName(a, b string) bool { return model.FoldName(a) == model.FoldName(b) }

// Pick finds the one thing that a name means in any letter case. Of several, one that is spelt just so wins.
func Pick[T any](noun Noun, name string, all []T, nameOf, describe func(T) string) (found T, err error) {
	meant := slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !SameName(nameOf(one), name) })
	exact := slices.DeleteFunc(slices.Clone(meant), func(one T) bool { return nameOf(one) != name })
	switch {
	case len(meant) == 0 || name == "":
		return found, &NotFoundError{noun, name}
	case len(meant) == 1:
		return meant[0], nil
	case len(exact) == 1:
		return exact[0], nil
	}
	ambiguous := &AmbiguousError{Noun: noun, Name: name}
	for _, one := range meant {
		ambiguous.Among = append(ambiguous.Among, describe(one))
	}
	return found, ambiguous
}

// CheckTagLists comes before an edit's lock, under which each tag is compared with each of every mention or feed.
func CheckTagLists(replacing *[]string, others ...[]string) error {
	for _, tags := range append(others, *cmp.Or(replacing, new([]string))) {
		if len(tags) > model.MostFeedTags || slices.ContainsFunc(tags, func(tag string) bool { return utf8.RuneCountInString(tag) > LongestName }) {
			return Invalid("name at most %d tags, each of at most %d characters", model.MostFeedTags, LongestName)
		}
	}
	return nil
}

// SetIfGiven leaves a field as it is unless an edit has a value for it.
func SetIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// WithoutRepeats keeps the first of each value, in order.
func WithoutRepeats[T comparable](values []T) (distinct []T) {
	for _, value := range values {
		if !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}
