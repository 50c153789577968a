package press

import (
	"bytes"
	"slices"
	"testing"

	"medya/internal/model"
)

func TestTheBuiltInList(t *testing.T) {
	list, err := Read(BuiltIn)
	if err != nil || list.Problems != nil || Outlets(list.Rows) < 1500 {
		t.Fatalf("got %d outlets, %v and %v", Outlets(list.Rows), list.Problems, err)
	}
	provinces := map[string]bool{}
	for _, row := range list.Rows {
		if row.Kind == "" || row.Home == "" || (row.Kind == model.Local) != slices.Contains(model.Provinces(), row.Province) {
			t.Errorf("got %+v", row)
		}
		provinces[row.Province] = true
	}
	if len(provinces) != 81+1 {
		t.Errorf("got %d provinces", len(provinces)-1)
	}
	var written bytes.Buffer
	err = Write(&written, list.Rows)
	if again, _ := Read(written.Bytes()); !slices.Equal(again.Rows, list.Rows) {
		t.Errorf("it is not read back as it was written: %v", err)
	}
}

func TestChoices(t *testing.T) {
	rows := []Row{{Domain: "a", Kind: model.National}, {Domain: "b", Kind: model.Local, Province: "İzmir"}, {Domain: "c", Kind: model.Local, Province: "Van"}}
	for want, choice := range map[string]Choice{
		"abc": {}, "bc": {Kinds: []string{"YEREL"}}, "b": {Provinces: []string{"izmir"}}, "ac": {[]string{"ulusal", "local"}, []string{"65"}},
		`"Ege" is not a province of Turkey`: {Provinces: []string{"Ege"}},
	} {
		picked, err := choice.Pick(rows)
		got := ""
		for _, row := range picked {
			got += row.Domain
		}
		if got != want && (err == nil || err.Error() != want) {
			t.Errorf("%v: got %q and %v, want %q", choice, got, err, want)
		}
	}
}
