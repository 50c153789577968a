package words

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message/catalog"
)

//go:embed catalogue/*.yaml
var catalogueFiles embed.FS

// entry is one thing that Medya says. catalogue/README.md describes it for translators.
type entry struct {
	English Text `yaml:"en"`
	// One is the English for when the first value is 1. Turkish has no plural after a number.
	One     string `yaml:"one"`
	Turkish string `yaml:"tr"`
}

type catalogue struct {
	byCode       map[string]entry
	codes        map[Text]string
	translations *catalog.Builder
}

// loadCatalogue waits until it is needed, because most commands need none.
var loadCatalogue = sync.OnceValue(func() catalogue {
	c, err := readCatalogue()
	if err != nil {
		panic(err) // the files are built in, and a test reads them
	}
	return c
})

func readCatalogue() (catalogue, error) {
	c := catalogue{byCode: map[string]entry{}, codes: map[Text]string{}, translations: catalog.NewBuilder()}
	names, err := fs.Glob(catalogueFiles, "catalogue/*.yaml")
	for _, name := range names {
		if fileErr := c.addFile(name); fileErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", name, fileErr))
		}
	}
	return c, err
}

func (c catalogue) addFile(name string) error {
	content, err := catalogueFiles.ReadFile(name)
	if err != nil {
		return err
	}
	var entries map[string]entry
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&entries); err != nil {
		return err
	}
	for code, e := range entries {
		if _, taken := c.byCode[code]; taken || c.codes[e.English] != "" {
			return fmt.Errorf("%s repeats the code or the English of another entry", code)
		}
		c.codes[e.English] = code
		err = errors.Join(err, c.translations.SetString(language.Turkish, string(e.English), e.Turkish))
		if e.One != "" {
			forms := plural.Selectf(1, "", plural.One, e.One, plural.Other, string(e.English))
			err = errors.Join(err, c.translations.Set(language.English, string(e.English), forms))
		}
	}
	maps.Copy(c.byCode, entries)
	return err
}
