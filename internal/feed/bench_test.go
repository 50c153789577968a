package feed

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"medya/internal/simulator/shareddata"
)

const paragraph = "Merkez Bankası’nın faiz kararı öncesinde piyasalarda gözler enflasyon verisine çevrildi. "

type sampleShape struct{ opening, item, closing string }

var (
	newsShape = sampleShape{
		`<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/"><channel><title>Gazete</title>`,
		`<item><guid>%[1]d</guid><title>Faiz kararı öncesi piyasalarda son durum %[1]d</title>
<link>https://gazete.example/ekonomi/faiz-karari-%[1]d</link><pubDate>Tue, 22 Sep 2026 18:32:35 +0300</pubDate>
<description><![CDATA[<p>` + strings.Repeat(paragraph, 3) + `</p>]]></description>
<media:content type="image/jpeg" url="https://gazete.example/foto/%[1]d.jpg"/></item>`,
		`</channel></rss>`,
	}
	headlineShape = sampleShape{
		newsShape.opening,
		`<item><title>Haber %[1]d</title><link>https://gazete.example/%[1]d</link><pubDate>22 Eylül 2026 18:32</pubDate></item>`,
		newsShape.closing,
	}
	atomShape = sampleShape{
		`<feed xmlns="http://www.w3.org/2005/Atom"><title>Gazete</title>`,
		`<entry><id>%[1]d</id><title>Faiz kararı öncesi piyasalarda son durum %[1]d</title>
<link href="https://gazete.example/ekonomi/faiz-karari-%[1]d"/><updated>2026-09-22T18:32:35+03:00</updated>
<summary>` + strings.Repeat(paragraph, 3) + `</summary></entry>`,
		`</feed>`,
	}
	sitemapShape = sampleShape{
		`<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">`,
		`<url><loc>https://gazete.example/%[1]d</loc><n:news><n:title>Haber %[1]d</n:title>` +
			`<n:publication_date>2026-09-22</n:publication_date></n:news></url>`,
		`</urlset>`,
	}
)

func (s sampleShape) withItems(count int) []byte {
	body := []byte(s.opening)
	for i := range count {
		body = fmt.Appendf(body, s.item, 10_000+i)
	}
	return append(body, s.closing...)
}

func (s sampleShape) ofSize(size int) []byte {
	return s.withItems(size / len(fmt.Sprintf(s.item, 10_000)))
}

func BenchmarkParse(b *testing.B) {
	for name, shape := range map[string]sampleShape{"news": newsShape, "headlines": headlineShape, "atom": atomShape} {
		b.Run(name, func(b *testing.B) { compareWithGofeed(b, shape.ofSize(100<<10)) })
	}
	for _, name := range []string{"tr-regen-mynet.xml", "tr-regen-milliyet.xml", "msn-futura.xml", "media-guardian.xml"} {
		b.Run(name, func(b *testing.B) { compareWithGofeed(b, shareddata.Read(b, "feeds/"+name)) })
	}
}

// compareWithGofeed alternates the two parsers, so that a busy machine slows both alike.
func compareWithGofeed(b *testing.B, body []byte) {
	var ours, theirs time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := Parse(body, Options{Zone: istanbul}); err != nil {
			b.Fatal(err)
		}
		middle := time.Now()
		if _, err := gofeed.NewParser().Parse(bytes.NewReader(body)); err != nil {
			b.Fatal(err)
		}
		ours, theirs = ours+middle.Sub(start), theirs+time.Since(middle)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(theirs)/float64(b.N), "gofeed-ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "x-gofeed")
}

func BenchmarkPeakHeapFor8MB(b *testing.B) {
	for name, shape := range map[string]sampleShape{"news": newsShape, "headlines": headlineShape, "atom": atomShape, "sitemap": sitemapShape} {
		b.Run(name, func(b *testing.B) {
			body := shape.ofSize(8 << 20)
			var peak uint64
			for b.Loop() {
				peak = max(peak, peakHeap(func() {
					if _, err := Parse(body, Options{Zone: istanbul}); err != nil {
						b.Error(err)
					}
				}))
			}
			b.ReportMetric(float64(peak)/(1<<20), "peak-MB")
		})
	}
}

// peakHeap samples the whole heap, with the input and uncollected garbage, while work runs.
func peakHeap(work func()) (peak uint64) {
	runtime.GC()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for {
		metrics.Read(heap)
		peak = max(peak, heap[0].Value.Uint64())
		select {
		case <-done:
			return peak
		case <-time.After(200 * time.Microsecond):
		}
	}
}
