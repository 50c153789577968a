package digest

import (
	"fmt"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/model"
	"medya/internal/words"
)

// BenchmarkDigest shows in B/op that what a worker allocates for a digest does not grow with its mentions.
func BenchmarkDigest(b *testing.B) {
	for _, mentions := range []int{3_000, 30_000, 300_000} {
		b.Run(fmt.Sprint(mentions), func(b *testing.B) {
			db := dbtest.Open(b)
			var ids []uint64
			for i := range 5 {
				ids = append(ids, db.PutWatches(customer.Watch{Customer: "kıyı", Name: fmt.Sprint("konu", i)})[0].ID)
			}
			db.Exec(`INSERT INTO medya_data.matches (watch_id, article, source, outlet, title, link, first_seen, found_at, story, version)
				SELECT CAST($1 AS Array(UInt64))[1 + intDiv(number, 6) % 5], cityHash64(number), 'gazete.example', 'gazete' || toString(number % 200) || '.example',
				       'Barajlardaki doluluk oranı bu hafta yeniden değişti ' || toString(number), 'https://gazete.example/haber/' || toString(number),
				       now64() - toIntervalSecond(intDiv(number * 30 * 86400, $2)) AS seen, seen, cityHash64(intDiv(number, 6)), 1 FROM numbers($2)`, ids, mentions)
			d := Digest{ID: 1, CustomerID: "kıyı", Every: model.Monthly, At: "08:00", Timezone: "UTC", Language: words.Turkish, AddedAt: time.Now()}
			var peak int64
			ctx := clickhouse.Context(b.Context(), clickhouse.WithProfileEvents(func(events []clickhouse.ProfileEvent) {
				for _, e := range events {
					if e.Name == "MemoryTrackerPeakUsage" {
						peak = max(peak, e.Value)
					}
				}
			}))
			b.ReportAllocs()
			for b.Loop() {
				content, err := Compose(ctx, db.DB, d, time.Now())
				dbtest.Must(b, err)
				if _, err := content.Render(Copy{}); err != nil || content.Articles != mentions {
					b.Fatalf("got %d articles, %v", content.Articles, err)
				}
			}
			b.ReportMetric(float64(peak>>20), "ClickHouse-MB")
		})
	}
}
