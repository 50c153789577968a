package web

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheGuideHasTheButtonsRealNamesAndItsLinksLead(t *testing.T) {
	page, err := guide()
	must(t, err)
	files, err := filepath.Glob("../words/catalogue/*.yaml")
	must(t, err)
	catalogue := "  tr: PDF\n"
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(t, err)
		catalogue += string(content)
	}
	for _, name := range regexp.MustCompile(`<strong>(.*?)</strong>`).FindAllStringSubmatch(string(page), -1) {
		if !strings.Contains(catalogue, "  tr: "+name[1]+"\n") {
			t.Errorf("nothing on the pages is called %q", name[1])
		}
	}
	parts := slices.Collect(maps.Values(guideParts))
	for _, link := range regexp.MustCompile(`href="#(.*?)"`).FindAllStringSubmatch(string(page), -1) {
		parts = append(parts, link[1])
	}
	for _, part := range parts {
		if !strings.Contains(string(page), `id="`+part+`"`) {
			t.Errorf("the guide has no part %q", part)
		}
	}
	if strings.Contains(string(page), `.png"`) {
		t.Error("a picture is missing")
	}
}
