package org

import "medya/internal/match/turkish"

// IsForeignCountry reports whether a word names another country, its people, or a land with ministries of its own.
func IsForeignCountry(word string) bool {
	switch turkish.Plain(word) {
	case "turkiye", "turk":
		return false
	case "gazze":
		return true
	}
	return roleOfWord(turkish.KeyOf(word))&country != 0
}
