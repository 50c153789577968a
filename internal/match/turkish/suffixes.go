package turkish

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// slot is a place in the order in which a noun takes its suffixes. Slots combine as a set.
type slot uint16

const (
	bare     slot = 1 << iota
	plural        // ev-ler
	mine          // ev-im, ev-imiz, ev-iniz
	yours         // ev-in, which a verb's passive looks like: al-ın-dı
	its           // ev-i, after which a case begins with n
	located       // ev-de and ev-in, which -ki may follow
	cased         // ev-den, ev-le
	relative      // ev-de-ki
	past          // ev-di, ev-se
	reported      // ev-miş
	certain       // ev-dir
	complete

	nominal   = bare | plural | mine | yours
	predicate = bare | plural | mine | its | located | cased | relative
)

// register says which kinds of word take a suffix.
type register uint8

const (
	// outside suffixes may stand before a name's apostrophe: Bakanlığı'nın, Almanlar'ın.
	outside register = 1 << iota
	ordinary
	// personal suffixes are the first and second persons. A name with one is usually another word: Ali, Alim.
	personal
	// verbal suffixes make a predicate. A name takes them after an apostrophe: without one, Çözdü is a verb.
	verbal
	// belonging is -li, which only names take: Fenerbahçeli is about Fenerbahçe, but yağlı is hardly about yağ.
	belonging

	ofNouns = outside | ordinary | personal | verbal
	ofNames = outside | ordinary | belonging
)

// A suffix's shape has A for a or e, I for ı, i, u or ü, and D for d or t, as harmony decides. A leading
// letter in brackets is a buffer, present only where two vowels or two consonants would meet.
type suffix struct {
	shape    string
	after    slot
	to       slot
	register register
}

var grammar = []suffix{
	{"lAr", bare | relative, plural, outside},
	{"lI", bare, bare, belonging},

	{"(s)I", bare | plural, its, outside},
	{"(I)m", bare | plural, mine, personal},
	{"(I)n", bare | plural, yours, personal},
	{"(I)mIz", bare | plural, mine, ordinary},
	{"(I)nIz", bare | plural, mine, personal},

	{"(y)I", nominal, complete, ordinary},
	{"(y)A", nominal, complete, ordinary},
	{"DA", nominal, located, ordinary},
	{"DAn", nominal, cased, ordinary},
	{"(n)In", nominal | its | relative, located, ordinary},
	{"(y)lA", nominal | its | relative, cased, ordinary},
	{"nI", its | relative, complete, ordinary},
	{"nA", its | relative, complete, ordinary},
	{"ndA", its | relative, located, ordinary},
	{"ndAn", its | relative, cased, ordinary},
	{"cA", plural, complete, ordinary},
	{"ncA", its, complete, ordinary},
	{"ki", located, relative, ordinary},

	{"DIr", predicate | reported, certain, ordinary},
	{"(y)DI", predicate, past, verbal},
	{"(y)sA", predicate, past, verbal},
	{"(y)mIş", predicate, reported, verbal},
	{"(y)ken", predicate, complete, verbal},
	{"(y)Im", predicate | reported, complete, personal},
	{"(y)Iz", predicate | reported, complete, verbal},
	{"sIn", predicate | reported, complete, personal},
	{"sInIz", predicate | reported, complete, personal},
	{"m", past, complete, personal},
	{"n", past, complete, personal},
	{"k", past, complete, ordinary},
	{"nIz", past, complete, personal},
	{"lAr", located | past | reported | certain, complete, ordinary},
}

type compiledSuffix struct {
	suffix
	afterVowel, afterConsonant []rune
}

// suffixesByInitial lists the suffixes that may start with each plain letter.
var suffixesByInitial = func() (table [utf8.RuneSelf][]*compiledSuffix) {
	spellings := strings.NewReplacer("A", "ae", "I", "iu", "D", "dt")
	for _, s := range grammar {
		shape := []rune(s.shape)
		c := &compiledSuffix{s, shape, shape}
		if shape[0] == '(' {
			buffered := append([]rune{shape[1]}, shape[3:]...)
			c.afterVowel, c.afterConsonant = buffered, shape[3:]
			if shape[1] == 'I' {
				c.afterVowel, c.afterConsonant = c.afterConsonant, c.afterVowel
			}
		}
		initials := []byte(spellings.Replace(string([]rune{c.afterVowel[0], c.afterConsonant[0]})))
		for _, initial := range slices.Compact(initials) {
			table[initial] = append(table[initial], c)
		}
	}
	return table
}()

// ending is what the next suffix must agree with.
type ending struct {
	slots   slot
	harmony harmony
	// last is the last letter, or 0 if its sound is unknown, as in THY or 2026.
	last rune
}

// chain reads a run of suffixes.
type chain struct {
	registers register
	// loose takes Turkish letters and their ASCII look-alikes for the same.
	loose bool
}

// maxSuffixLetters is longer than any real run of suffixes, and bounds the search.
const maxSuffixLetters = 32

func (c chain) accepts(letters []rune, e ending) bool {
	if len(letters) == 0 || len(letters) > maxSuffixLetters {
		return len(letters) == 0
	}
	if plain(letters[0]) >= utf8.RuneSelf {
		return false
	}
	for _, s := range suffixesByInitial[plain(letters[0])] {
		if s.after&e.slots == 0 || s.register&c.registers == 0 {
			continue
		}
		vowel := classOf(e.last) != 0
		if (vowel || e.last == 0) && c.takes(s, s.afterVowel, letters, e) || !vowel && c.takes(s, s.afterConsonant, letters, e) {
			return true
		}
	}
	return false
}

func (c chain) takes(s *compiledSuffix, shape, letters []rune, e ending) bool {
	if len(shape) > len(letters) {
		return false
	}
	for i, wanted := range shape {
		got := letters[i]
		switch class := classOf(got); wanted {
		case 'A':
			if agrees := got == 'a' && e.harmony&back != 0 || got == 'e' && e.harmony&front != 0; !agrees {
				return false
			}
			e.harmony = class
		case 'I':
			if c.loose && plain(got) == 'i' {
				class = backFlat | frontFlat
			} else if c.loose {
				class = backRound | frontRound
			}
			e.harmony &= class
			if !isHighVowel(got) || e.harmony == 0 {
				return false
			}
		case 'D':
			// Without Turkish letters, c may be ç.
			known := e.last != 0 && (!c.loose || e.last != 'c')
			if got != 'd' && got != 't' || known && (got == 't') != isVoiceless(e.last) {
				return false
			}
		default:
			if !sameLetter(got, wanted, c.loose) {
				return false
			} else if class != 0 {
				e.harmony = classOf(wanted)
			}
		}
		e.last = got
	}
	e.slots = s.to
	if s.register == belonging { // the name has become an ordinary noun: Ankaralıydı
		c.registers |= verbal
	}
	return c.accepts(letters[len(shape):], e)
}

// isSuffix reports whether the letters after an apostrophe could be suffixes of any word at all.
func isSuffix(letters []rune) bool {
	everything := chain{registers: ofNouns | belonging, loose: true}
	return len(letters) == 1 && letters[0] == 's' || // the English genitive
		len(letters) > 0 && everything.accepts(letters, ending{slots: bare | plural | its, harmony: anyHarmony})
}
