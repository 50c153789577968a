package event

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"
)

// inventedNews has words of Zipf's distribution. Half of its items retell one of the latest occurrences.
type inventedNews struct {
	random      *rand.Rand
	zipf        *rand.Zipf
	step        time.Duration
	items       uint64
	occurrences [][]string
}

func newInventedNews(seed uint64, inWindow int) *inventedNews {
	random := rand.New(rand.NewPCG(seed, 0))
	return &inventedNews{random: random, zipf: rand.NewZipf(random, 1.05, 10, 300_000), step: Window / time.Duration(inWindow)}
}

func (n *inventedNews) word() string {
	rank, letters := n.zipf.Uint64(), []rune("abcdefghjklmnprstuvyzçş")
	word := make([]rune, 5)
	for i := range word {
		word[i], rank = letters[rank%uint64(len(letters))], rank/uint64(len(letters))
	}
	if word[0] < 'e' {
		return strings.ToUpper(string(word[:1])) + string(word[1:]) + "'nin"
	}
	return string(word) + "lar"
}

func (n *inventedNews) next() Item {
	const titleWords, allWords, retold = 10, 50, 500
	words := make([]string, allWords)
	for i := range words {
		words[i] = n.word()
	}
	if len(n.occurrences) > 0 && n.random.IntN(2) == 0 {
		for i, word := range n.occurrences[n.random.IntN(len(n.occurrences))] {
			if n.random.IntN(10) < 7 {
				words[i] = word
			}
		}
	} else {
		n.occurrences = append(n.occurrences[max(len(n.occurrences)-retold, 0):], words)
	}
	n.items++
	return Item{
		ID: n.items, Outlet: fmt.Sprint(n.random.IntN(1000)), FirstSeen: morning.Add(time.Duration(n.items) * n.step),
		Title: strings.Join(words[:titleWords], " "), Summary: strings.Join(words[titleWords:], " "),
	}
}

// processorTime does not count the time that a shared machine gives to others.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkGrouper fills a window and then times items that push older ones out. Run it with -cpu 1.
func BenchmarkGrouper(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(50)) // as in a worker
	for _, inWindow := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(inWindow), func(b *testing.B) {
			news, g := newInventedNews(1, inWindow), NewGrouper()
			for range inWindow {
				g.Add(news.next())
			}
			before := processorTime(b)
			for b.Loop() { // making up the item is timed too
				g.Add(news.next())
			}
			b.ReportMetric(float64(b.N)/(processorTime(b)-before).Seconds(), "items/cpu-s")
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "items/s")
			b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MB-held")
			b.ReportMetric(float64(memory.Sys)/(1<<20), "MB-peak")
			b.ReportMetric(float64(g.Len()), "in-window")
		})
	}
}
