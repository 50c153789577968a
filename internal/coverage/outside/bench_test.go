package outside_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"medya/internal/caller"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
)

const benchRows = 100_000

// eachClipping makes up a year in 1,500 outlets. Five rows in turn are about one occurrence, in words that partly differ.
func eachClipping(visit func(cells []string)) {
	random, syllables := rand.New(rand.NewPCG(1, 2)), strings.Fields("ka le mi şu tö ra ğı bü de no ya sa çe ki lu ve zi po ta ne")
	word := func(n int) string { return syllables[n%20] + syllables[n/20%20] + syllables[n/400%20] + "n" }
	visit(strings.Split(strings.TrimSpace(header), ";"))
	for row := range benchRows {
		title, link := "Narbank", ""
		for nth := range 6 {
			title += " " + word((row/5*31+nth*977)%8000)
		}
		title += " " + word(random.IntN(8000)) + " " + word(random.IntN(8000))
		outlet, medium := random.IntN(1500), []string{"İnternet", "Basın", "TV", "Radyo"}[row%4]
		if row%4 == 0 {
			link = fmt.Sprintf("https://gazete%d.example/haber/bir-iki-uc-%d", outlet, 1000001+row)
		}
		visit([]string{daysAgo(row * 360 / benchRows), fmt.Sprint("Gazete ", outlet), title, link, medium, "7", "250.000", "12.500,50", "Olumlu"})
	}
}

func yearAsCSV(*testing.B) []byte {
	var file bytes.Buffer
	eachClipping(func(cells []string) { file.WriteString(strings.Join(cells, ";") + "\r\n") })
	return file.Bytes()
}

func yearAsWorkbook(b *testing.B) []byte {
	book, line := excelize.NewFile(), 0
	stream, err := book.NewStreamWriter("Sheet1")
	must(b, err)
	eachClipping(func(cells []string) {
		row := make([]any, len(cells))
		for i, cell := range cells {
			row[i] = cell
		}
		line++
		must(b, stream.SetRow(fmt.Sprint("A", line), row))
	})
	must(b, stream.Flush())
	file, err := book.WriteToBuffer()
	must(b, err)
	must(b, book.Close())
	return file.Bytes()
}

// peakDuring gives the most megabytes that this process held from the system.
func peakDuring(work func()) (peak float64) {
	debug.FreeOSMemory()
	var sampling sync.WaitGroup
	ended := make(chan struct{})
	sampling.Go(func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for {
			metrics.Read(samples)
			peak = max(peak, float64(samples[0].Value.Uint64()-samples[1].Value.Uint64())/(1<<20))
			select {
			case <-ended:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	work()
	close(ended)
	sampling.Wait()
	return peak
}

// BenchmarkImport fails if 100,000 rows take a minute, or 500 MB.
func BenchmarkImport(b *testing.B) {
	for name, makeFile := range map[string]func(*testing.B) []byte{"CSV": yearAsCSV, "XLSX": yearAsWorkbook} {
		b.Run(name, func(b *testing.B) {
			database, content := dbtest.Open(b), makeFile(b)
			analyst := outside.NewAnalyst(caller.New(caller.Servers{DB: database.DB}).WithActor(caller.Actor{Name: "test", Access: caller.FullAccess}))
			for nth := 0; b.Loop(); nth++ {
				owner, began := fmt.Sprint("Narbank ", nth), time.Now()
				must(b, customer.SaveCustomers(b.Context(), database.DB, customer.Customer{Name: owner, Active: true}))
				database.PutWatches(customer.Watch{Customer: owner, Name: "Narbank", Query: "Narbank", Role: customer.Own})
				peak := peakDuring(func() {
					result, err := analyst.Import(b.Context(), outside.Upload{Customer: owner, Content: content})
					must(b, err)
					dbtest.Equal(b, "added", result.Added, benchRows)
				})
				b.ReportMetric(peak, "peak-MB")
				if took := time.Since(began); took >= time.Minute || peak >= 500 {
					b.Errorf("it took %v and %.0f MB", took, peak)
				}
			}
		})
	}
}
