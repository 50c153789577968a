package concern

import (
	"hash/fnv"
	"strings"
	"testing"

	"medya/internal/simulator/shareddata"
)

// isHeldOut picks the organisations whose rows were not read while the rules were written. Keep it so.
func isHeldOut(name string) bool {
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return hash.Sum32()>>8&1 == 1
}

func TestQualityOnLabelledNews(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(string(shareddata.Read(t, "news/tone.tsv"))), "\n")[1:]
	for half, least := range map[string]float64{"tuned on": 0.72, "held out": 0.72} {
		t.Run(half, func(t *testing.T) {
			var bad, flagged, right float64
			for _, row := range rows {
				cells := strings.Split(row, "\t")
				if isHeldOut(cells[0]) != (half == "held out") {
					continue
				}
				isBad, found := cells[1] == "neg", concernOf(t, `"`+cells[0]+`"`, cells[4], cells[5])
				if isBad {
					bad++
				}
				if found.Kind != "" {
					flagged++
				}
				if isBad && found.Kind != "" {
					right++
				}
			}
			t.Logf("of %.0f bad rows: precision %.3f, recall %.3f", bad, right/flagged, right/bad)
			if min(right/flagged, right/bad) < least {
				t.Errorf("want %.2f of both", least)
			}
		})
	}
}
