package story

import "medya/internal/match/turkish"

// Undecorated returns an item's text without its outlet's name and its dateline.
func Undecorated(title, summary string) (bareTitle, bareSummary string) {
	return withoutOutlet(title), withoutDateline(summary)
}

// IsNotice reports whether a title is that of an official notice, which names only the office that issued it.
func IsNotice(title string) bool {
	return noticeTitle.MatchString(turkish.Plain(title)) || officeInCapitals.MatchString(title)
}
