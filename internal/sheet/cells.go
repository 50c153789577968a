package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/words"
)

// YesOrNo reads a cell as people and spreadsheets write that. An empty one gives nil.
func YesOrNo(cell string) (*bool, error) {
	switch model.FoldName(cell) {
	case "":
		return nil, nil
	case "true", "yes", "y", "1", "x", "evet", "e", "doğru":
		return new(true), nil
	case "false", "no", "n", "0", "hayir", "h", "yanliş":
		return new(false), nil
	}
	return nil, words.Errorf("%q is neither yes nor no", cell)
}

// failedFormula is what spreadsheets show for one, in any language: #AD?, #REF!, #SAYI/0!, Err:502, or ##### for a narrow column.
var failedFormula = regexp.MustCompile(`^(?:#[\p{Lu}/0_]{2,12}[!?]|(?i:#(?:ad\?|name\?|ref!|value!|n/a))|#YOK|#NV|#GETTING_DATA|#{3,}|(?:Err|Hata):\d{3})$`)

// CheckCell refuses a spreadsheet's error, which is no value.
func CheckCell(cell string) error {
	if cell != "" && strings.ContainsRune("#EH", rune(cell[0])) && failedFormula.MatchString(cell) {
		return words.Errorf("a cell holds the spreadsheet’s error %s: type its text again, with ' before it if it begins with = + - or @", cell)
	}
	return nil
}

// IsBlank reports whether a cell is empty, or holds one of the signs that people and spreadsheets put for that.
func IsBlank(cell string) bool {
	return slices.Contains([]string{"", "-", "–", "—", "?", "n/a", "#n/a", "#yok", "na", "null"}, strings.ToLower(cell))
}

var (
	// A whole number has no fraction, so a mark before three digits can only group them.
	wholeNumber  = regexp.MustCompile(`^(\d+|\d{1,3}(?:\.\d{3})+|\d{1,3}(?:,\d{3})+|\d{1,3}(?:[ ']\d{3})+)(?:[.,]0{1,2})?$`)
	scaledNumber = regexp.MustCompile(`^(\d{1,3})(?:[.,](\d{1,2}))? ?(bin|k|thousand|milyon|mn|m|million)$`)
	spaces       = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")
)

// WholeNumber reads 1250000, 1.250.000, 1,250,000, 1 250 000 or 1,25 milyon. Nothing is 0.
func WholeNumber(typed string) (uint64, error) {
	text := spaces.Replace(strings.ToLower(strings.TrimSpace(typed)))
	digits := "0"
	if whole := wholeNumber.FindStringSubmatch(text); whole != nil {
		digits = strings.NewReplacer(".", "", ",", "", " ", "", "'", "").Replace(whole[1])
	} else if scaled := scaledNumber.FindStringSubmatch(text); scaled != nil {
		zeros := 3
		if scaled[3][0] == 'm' {
			zeros = 6
		}
		digits = scaled[1] + scaled[2] + strings.Repeat("0", zeros-len(scaled[2]))
	} else if text != "" {
		digits = ""
	}
	n, err := strconv.ParseUint(digits, 10, 48)
	if err != nil {
		return 0, words.Errorf("%q is not a whole number such as 1250000 or 1.250.000", typed)
	}
	return n, nil
}
