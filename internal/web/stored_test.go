package web

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
)

func TestStoredTextInTurkish(t *testing.T) {
	_, badHost := address.Parse("http://a_b")
	_, badZone := model.ParseZone("no feed: this or that")
	_, emptyBody := feed.Parse(nil, feed.Options{})
	for stored, want := range map[string]string{
		badHost.Error():   `"http://a_b" bir web adresi değil: "a_b" bir alan adı değil`,
		badZone.Error():   `"no feed: this or that", Europe/Istanbul gibi bir saat dilimi değil`,
		emptyBody.Error(): "içerik bir akış ya da site haritası değil: boş",

		"item 3 and later ones: no title":                            "3. haber ve sonraki bazıları: başlık yok",
		"robots.txt disallows it (line 2: Disallow: /rss)":           "robots.txt izin vermiyor (2. satır: Disallow: /rss)",
		"https://a.example/%C3%BC: a comment feed":                   "https://a.example/%C3%BC: yorum akışı",
		"no feed: HTTP 404 Not Found; the site is blocked":           "akış yok: HTTP 404 Bulunamadı; site engellendi",
		"the file holds no address\nline 2: there is no address":     "dosyada adres yok\n2. satır: adres yok",
		"the body, sent as gzip and br, could not be unpacked: x":    "gzip ve br olarak gönderilen içerik açılamadı: x",
		"mail server a.example:25: a recipient was refused with 550": "e-posta sunucusu a.example:25: bir alıcı 550 koduyla reddedildi",
		"dial tcp [::1]:80: connect: connection refused":             "[::1]:80 adresine bağlanılamadı: bağlantı reddedildi",

		"100% new: a cause; or\n\nanother \xff": "100% new: a cause; or\n\nanother \xff",
		"":                                      "",
	} {
		if got := turkish.stored(stored); got != want {
			t.Errorf("%q: got %q, want %q", stored, got, want)
		}
		if got := english.stored(stored); got != stored {
			t.Errorf("%q became %q in English", stored, got)
		}
	}
}

func TestEveryStoredMessageKeepsItsValues(t *testing.T) {
	verb := regexp.MustCompile(`%[dsqv]`)
	for _, table := range []map[string]string{messagesInTurkish, composedInTurkish} {
		for text := range table {
			var values []string
			sample := verb.ReplaceAllStringFunc(text, func(verb string) string {
				value := strconv.Itoa(7001 + len(values))
				values = append(values, value)
				if verb == "%q" {
					return strconv.Quote(value)
				}
				return value
			})
			got := turkish.stored(sample)
			isLost := func(value string) bool { return !strings.Contains(got, value) }
			if got == sample || strings.Contains(got, "%!") || slices.ContainsFunc(values, isLost) {
				t.Errorf("%q is translated as %q", sample, got)
			}
		}
	}
}

// messageSources are the files whose messages reach the pages as text.
var messageSources = []string{
	"service/health/*.go", "crawl/*.go", "crawl/fetch/*.go", "crawl/discover/*.go", "feed/*.go", "feed/feedlist/*.go",
	"model/address/*.go", "model/outlet.go", "model/settings.go", "sheet/*.go", "deliver/notify/*.go",
}

// notMessages are the files, declarations and strings whose words are data, a reason, a mail or a flag's error.
var notMessages = []string{
	"health.go ofDisk", "health.go ClickHouseDown", "health.go TemporalDown", // no page shows these
	"datenames.go", "summary.go", "password_link.go", "wording.go",
	"crawler.go reason", "move.go move", "proxy.go checkProxy", "transport.go isDropped", "discover.go commentsTitle",
	"feedlist.go columns", "settings.go With", "email.go emailPage", "smtp.go ParseSMTP", "smtp.go parseTrust", "smtp_session.go deadMailbox", "oauth.go parseOAuth",
	"socks connect", "SMTP AUTH", "<!doctype html", "news sitemap", "taken down", "expiry set", "Medya feeds",
}

// phraseEnd cuts a message wherever code may have put it together.
var (
	phraseEnd = regexp.MustCompile(`%[.\d]*[a-z]|[:;] `)
	prose     = regexp.MustCompile(`[a-zA-Z] [a-zA-Z]`)
)

func phrasesOf(text string) (phrases []string) {
	for _, phrase := range phraseEnd.Split(text, -1) {
		if prose.MatchString(phrase) {
			phrases = append(phrases, strings.TrimSpace(phrase))
		}
	}
	return phrases
}

// literalsOf gives a file's strings, each with the name of the declaration that holds it.
func literalsOf(t *testing.T, path string) map[string]string {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	must(t, err)
	literals := map[string]string{}
	collect := func(name string, declaration ast.Node) {
		for node := range ast.Preorder(declaration) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, err := strconv.Unquote(literal.Value)
				must(t, err)
				literals[text] = name
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch declaration := node.(type) {
		case *ast.FuncDecl:
			collect(declaration.Name.Name, declaration)
		case *ast.ValueSpec:
			collect(declaration.Names[0].Name, declaration)
		default:
			return true
		}
		return false
	})
	return literals
}

func TestStoredMessagesKeepInStepWithTheirPackages(t *testing.T) {
	known := strings.Join(slices.Concat(slices.Collect(maps.Keys(messagesInTurkish)), slices.Collect(maps.Keys(composedInTurkish))), "\n")
	var written strings.Builder
	for _, pattern := range messageSources {
		paths, err := filepath.Glob(filepath.Join("..", pattern))
		must(t, err)
		for _, path := range paths {
			file := filepath.Base(path)
			if strings.HasSuffix(file, "_test.go") || slices.Contains(notMessages, file) {
				continue
			}
			for text, declaration := range literalsOf(t, path) {
				written.WriteString(text + "\n")
				isUnknown := func(phrase string) bool { return !strings.Contains(known, phrase) }
				isMessage := !slices.Contains(notMessages, file+" "+declaration) && !slices.Contains(notMessages, text)
				if isMessage && slices.ContainsFunc(phrasesOf(text), isUnknown) {
					t.Errorf("%s %s: %.90q is missing from messagesInTurkish, or from notMessages", file, declaration, text)
				}
			}
		}
	}
	for text := range messagesInTurkish {
		if slices.ContainsFunc(phrasesOf(text), func(phrase string) bool { return !strings.Contains(written.String(), phrase) }) {
			t.Errorf("no package says %q any more", text)
		}
	}
}
