package service

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/model"
)

const maxName = 200

// checkName refuses what cannot be the name of a watch or a customer.
func checkName(name string) error {
	oneLine := name == strings.TrimSpace(name) && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
	if name == "" || !oneLine || utf8.RuneCountInString(name) > maxName {
		return invalid("a name must be one line of 1 to %d characters, with no space around it", maxName)
	}
	return nil
}

func sameName(a, b string) bool { return model.FoldName(a) == model.FoldName(b) }

// pick finds the one thing that a name means in any letter case. Of several, one that is spelt just so wins.
func pick[T any](noun Noun, name string, all []T, nameOf, describe func(T) string) (found T, err error) {
	meant := slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !sameName(nameOf(one), name) })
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

func bareLetters(name string) []rune { return []rune(model.BareName(name)) }

// oneSlipApart reports whether two names' bare letters are the same but for one that is added, changed or swapped with the next.
func oneSlipApart(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return len(a) <= 1 && len(b) <= 1 || swapped
}

// checkTagLists comes before an edit's turn, in which each tag is compared with each of every mention or feed.
func checkTagLists(replacing *[]string, others ...[]string) error {
	for _, tags := range append(others, *cmp.Or(replacing, new([]string))) {
		if len(tags) > model.MostFeedTags || slices.ContainsFunc(tags, func(tag string) bool { return utf8.RuneCountInString(tag) > maxName }) {
			return invalid("name at most %d tags, each of at most %d characters", model.MostFeedTags, maxName)
		}
	}
	return nil
}
