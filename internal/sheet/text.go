package sheet

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"medya/internal/words"
)

// Text decodes a file in UTF-8, or in the encoding that its byte order mark names.
func Text(content []byte) (string, error) {
	if isWorkbook(content) {
		return "", words.Errorf(`this is a workbook: save it as "CSV UTF-8"`)
	}
	if err := checkSize(content); err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if at := bytes.IndexAny(decoded, "\x00"+string(utf8.RuneError)); at >= 0 {
		return "", words.Errorf(`line %d is not UTF-8: save the file as "CSV UTF-8" or as UTF-8 text`, bytes.Count(decoded[:at], []byte("\n"))+1)
	}
	return norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))), err
}

// A cell costs some 40 bytes however empty it is, so these bound the memory that a file can take.
const longestLine, mostCells = 1 << 20, 8_000_000

var errTooManyCells = words.Errorf("the file has more than the limit of %d cells", mostCells)

func checkSize(content []byte) error {
	cells, length := 0, 0
	for _, b := range content {
		switch length++; b {
		case '\n', '\r':
			cells, length = cells+1, 0
		case ',', ';', '\t', '|':
			cells++
		}
		if length > longestLine {
			return words.Errorf("a line is longer than the limit of %d MB", longestLine>>20)
		} else if cells > mostCells {
			return errTooManyCells
		}
	}
	return nil
}
