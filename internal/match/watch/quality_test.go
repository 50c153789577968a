package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"medya/internal/simulator/shareddata"
)

func linesOf(content []byte) []string {
	return strings.Split(strings.TrimRight(string(content), "\n"), "\n")
}

func indexOf(t testing.TB, queries []string) *Index {
	index := NewIndex()
	for i, query := range queries {
		parsed, err := Parse(query)
		if err != nil {
			t.Fatal(err)
		}
		index.Set(uint64(i+1), parsed)
	}
	return index
}

func TestAgainstTreebankLemmas(t *testing.T) {
	read := func(name string) []string { return linesOf(shareddata.Read(t, "turkish/dev/"+name)) }
	gold, ignored := map[string]bool{}, map[string]bool{}
	for _, pair := range read("gold.tsv") {
		gold[pair] = true
	}
	for _, pair := range read("ignore.tsv") {
		ignored[pair] = true
	}
	index := indexOf(t, read("watches.txt"))
	var right, wrong float64
	for i, text := range read("texts.txt") {
		for _, hit := range index.Match(Text{Title: text}) {
			if pair := fmt.Sprintf("%d\t%d", hit.ID, i+1); gold[pair] {
				right++
			} else if !ignored[pair] {
				wrong++
			}
		}
	}
	precision, recall := right/(right+wrong), right/float64(len(gold))
	f1 := 2 * precision * recall / (precision + recall)
	t.Logf("precision %.4f, recall %.4f, F1 %.4f", precision, recall, f1)
	if precision < 0.96 || f1 < 0.975 {
		t.Error("want a precision of 0.96 and an F1 of 0.975")
	}
}

// BenchmarkMatch reads queries.txt and docs.txt, one of each a line, from the folder that MEDYA_LOAD names.
func BenchmarkMatch(b *testing.B) {
	read := func(name string) []string {
		content, err := os.ReadFile(filepath.Join(os.Getenv("MEDYA_LOAD"), name))
		if err != nil {
			b.Skipf("MEDYA_LOAD names no folder with a load: %v", err)
		}
		return linesOf(content)
	}
	queries, docs := read("queries.txt"), read("docs.txt")
	started := time.Now()
	index := indexOf(b, queries)
	loading := time.Since(started)
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	hits := 0
	for i := 0; b.Loop(); i++ {
		hits += len(index.Match(Text{Title: docs[i%len(docs)]}))
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "items/s")
	b.ReportMetric(float64(hits)/float64(b.N), "hits/item")
	b.ReportMetric(loading.Seconds(), "load-s")
	b.ReportMetric(float64(memory.HeapAlloc>>20), "heap-MB")
}
