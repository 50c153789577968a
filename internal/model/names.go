package model

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// FoldName ignores case and takes the four Turkish i's for one letter: "IZMIR" and "İzmir" are one name.
func FoldName(name string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFC.String(name)), "ı", "i")
}

// TagKey is equal for two spellings of one tag.
func TagKey(typed string) string { return FoldName(strings.Join(strings.Fields(typed), " ")) }

// MostFeedTags bounds a feed's tags, and any list of tags in an edit.
const MostFeedTags = 100

// Tags trims tags and drops empty and repeated ones.
func Tags(typed []string) []string {
	tags, met := []string{}, map[string]bool{"": true}
	for _, tag := range typed {
		if !met[TagKey(tag)] {
			tags, met[TagKey(tag)] = append(tags, strings.Join(strings.Fields(tag), " ")), true
		}
	}
	return tags
}

// BareName drops what people leave out or add when they type a name: case, marks on letters, spaces and punctuation.
func BareName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFD.String(FoldName(name)))
}

// WithoutTags leaves out some tags, however they are spelt.
func WithoutTags(tags, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool {
		return slices.ContainsFunc(unwanted, func(other string) bool { return TagKey(other) == TagKey(tag) })
	})
}
