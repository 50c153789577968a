package concern

import (
	"strings"
	"testing"

	"medya/internal/simulator/shareddata"
)

func BenchmarkRealNews(b *testing.B) {
	news := shareddata.News(b, "stream-2025-08.tsv")
	for i := 0; b.Loop(); i++ {
		item := news[i%len(news)]
		Read(item.Title, item.Summary).For(strings.Fields(item.Title)[:1])
	}
}
