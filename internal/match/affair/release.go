package affair

import (
	"math"
	"slices"
	"strings"
	"time"

	"medya/internal/match/event"
	"medya/internal/match/story"
	"medya/internal/match/turkish"
)

const (
	// leastChance was chosen on one labelled day: see TestPickupsOnLabelledDays.
	leastChance, doubtfulChance = 0.56, 0.15
	// rivalShare is how near the likeliest event another must come, as the next step of the same affair is like the release too.
	rivalShare = 0.6
	// mostParagraphs bounds the work. What follows those is mostly about the company, and is in all of its releases.
	mostParagraphs = 4
	copiedShare    = 0.6
)

// Pickups says of each article whether it has taken up a release, whose first line is its headline.
// Its own likeness counts as much as that of its event's other reports, which may have kept more of the words.
func Pickups(release string, at time.Time, articles []Article) []Verdict {
	chances := chancesOf(release, at, articles)
	pickups, isCopy := make([]Verdict, len(articles)), Copies(release)
	events := byEvent(articles)
	means := make([]float64, len(events)+1)
	for nth, places := range events {
		for _, i := range places {
			means[nth] += chances[i] / float64(len(places))
		}
	}
	likeliest := slices.Max(means)
	for nth, places := range events {
		for _, i := range places {
			chance := (chances[i] + means[nth]) / 2
			if chance >= leastChance && means[nth] >= rivalShare*likeliest || chance >= doubtfulChance && isCopy(articles[i]) {
				pickups[i] = Belongs
			} else if chance >= doubtfulChance {
				pickups[i] = Doubtful
			}
		}
	}
	return pickups
}

func chancesOf(release string, at time.Time, articles []Article) []float64 {
	items := make([]event.Item, len(articles))
	for i, a := range articles {
		items[i] = event.Item{ID: a.ID, Outlet: a.Outlet, Title: a.Title, Summary: a.Summary, FirstSeen: a.At}
	}
	corpus, chances := event.NewCorpus(items), make([]float64, len(articles))
	headline, paragraphs := Split(release)
	for _, paragraph := range paragraphs[:min(len(paragraphs), mostParagraphs)] {
		for i, odds := range corpus.LogOdds(headline, paragraph, at) {
			chances[i] = max(chances[i], 1/(1+math.Exp(-odds)))
		}
	}
	return chances
}

// Split gives a release's headline and at least one paragraph. Short lines, such as a date or those of a text that was wrapped, join the next.
func Split(release string) (headline string, paragraphs []string) {
	const fewestWords = 25
	headline, body, _ := strings.Cut(strings.TrimSpace(release), "\n")
	paragraphs = []string{""}
	for line := range strings.Lines(body) {
		if last := len(paragraphs) - 1; len(strings.Fields(paragraphs[last])) < fewestWords {
			paragraphs[last] = strings.TrimSpace(paragraphs[last] + " " + line)
		} else if line = strings.TrimSpace(line); line != "" {
			paragraphs = append(paragraphs, line)
		}
	}
	return strings.TrimSpace(headline), paragraphs
}

// phrasesOf gives each run of three words.
func phrasesOf(text string) map[[3]string]bool {
	phrases, last := map[[3]string]bool{}, [3]string{}
	for _, word := range turkish.Split(text) {
		if last = [3]string{last[1], last[2], turkish.Plain(string(word.Letters))}; last[0] != "" {
			phrases[last] = true
		}
	}
	return phrases
}

// Copies gives the test of whether an article is in a release's own words.
func Copies(release string) func(Article) bool {
	phrases := phrasesOf(release)
	return func(a Article) bool { return isCopied(a, phrases) }
}

// isCopied goes by the summary where there is one, since desks put their own headline over a text that they leave as it is.
func isCopied(a Article, ofRelease map[[3]string]bool) bool {
	const fewestPhrases = 6
	title, summary := story.Undecorated(a.Title, a.Summary)
	phrases := phrasesOf(summary)
	if len(phrases) < fewestPhrases {
		phrases = phrasesOf(title)
	}
	shared := 0
	for phrase := range phrases {
		if ofRelease[phrase] {
			shared++
		}
	}
	return shared > 0 && float64(shared) >= copiedShare*float64(len(phrases))
}
