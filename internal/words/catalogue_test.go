package words

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template/parse"
	"unicode"
)

type goPackage struct {
	ImportPath, Dir, Export string
	GoFiles                 []string
}

// listPackages gives the project's packages and all that they import, compiled.
func listPackages(t *testing.T) map[string]goPackage {
	t.Helper()
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-json=ImportPath,Dir,Export,GoFiles", "medya").Output()
	packages := map[string]goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(listed)); err == nil && decoder.More(); {
		var p goPackage
		err = decoder.Decode(&p)
		packages[p.ImportPath] = p
	}
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

// textsInCode gives the place of every constant that the compiler takes for a Text.
func textsInCode(t *testing.T) map[Text]string {
	t.Helper()
	packages, positions, places := listPackages(t), token.NewFileSet(), map[Text]string{}
	compiled := importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(packages[path].Export) })
	for path, p := range packages {
		if !strings.HasPrefix(path, "medya/") || strings.HasPrefix(path, "medya/internal/embedded") { // which takes long, and says nothing
			continue
		}
		var files []*ast.File
		for _, name := range p.GoFiles {
			file, _ := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution) // it has been compiled
			files = append(files, file)
		}
		info := types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
		if _, err := (&types.Config{Importer: compiled}).Check(path, positions, files, &info); err != nil {
			t.Fatal(err)
		}
		for expression, typed := range info.Types {
			if typed.Value != nil && typed.Type.String() == "medya/internal/words.Text" {
				places[Text(constant.StringVal(typed.Value))] = positions.Position(expression.Pos()).String()
			} else if typed.Value != nil && typed.Type.String() == "medya/internal/words.Stored" && constant.StringVal(typed.Value) != "" {
				t.Errorf("%s: a constant is stored without a code, and so stays in English", positions.Position(expression.Pos()))
			}
		}
	}
	return places
}

// textsInTemplates gives the file of every text that a page's template passes to t.
func textsInTemplates(t *testing.T) map[Text]string {
	t.Helper()
	files, err := filepath.Glob("../web/templates/*.html")
	places := map[Text]string{}
	for _, file := range files {
		content, readErr := os.ReadFile(file)
		trees, root := map[string]*parse.Tree{}, parse.New(file)
		root.Mode = parse.SkipFuncCheck
		_, parseErr := root.Parse(string(content), "", "", trees)
		err = errors.Join(err, readErr, parseErr)
		for _, tree := range trees {
			eachText(tree.Root, func(text Text) { places[text] = file })
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return places
}

func eachText(node parse.Node, visit func(Text)) {
	var inner []parse.Node
	switch node := node.(type) {
	case *parse.ListNode:
		inner = cmp.Or(node, new(parse.ListNode)).Nodes
	case *parse.ActionNode:
		inner = []parse.Node{node.Pipe}
	case *parse.TemplateNode:
		inner = []parse.Node{node.Pipe}
	case *parse.IfNode:
		inner = []parse.Node{node.Pipe, node.List, node.ElseList}
	case *parse.RangeNode:
		inner = []parse.Node{node.Pipe, node.List, node.ElseList}
	case *parse.WithNode:
		inner = []parse.Node{node.Pipe, node.List, node.ElseList}
	case *parse.PipeNode:
		for _, command := range cmp.Or(node, new(parse.PipeNode)).Cmds {
			inner = append(inner, command)
		}
	case *parse.CommandNode:
		if inner = node.Args; len(inner) > 1 && inner[0].String() == "t" {
			if text, isConstant := inner[1].(*parse.StringNode); isConstant {
				visit(Text(text.Text))
			}
		}
	}
	for _, child := range inner {
		eachText(child, visit)
	}
}

func TestEveryTextHasItsTurkish(t *testing.T) {
	c, err := readCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	used := textsInCode(t)
	maps.Copy(used, textsInTemplates(t))
	for text, place := range used {
		if text != "" && c.byCode[c.codes[text]].Turkish == "" {
			t.Errorf("%s: %q has no Turkish in the catalogue", place, text)
		}
	}
	for code, e := range c.byCode {
		if used[e.English] == "" {
			t.Errorf("nothing says %s any more", code)
		}
	}
}

var verb = regexp.MustCompile(`%%|%(?:\[(\d)\])?[.\d]*([a-z])`)

// samplesFor gives each verb a value that can be found again.
func samplesFor(text Text) (args []any) {
	for _, match := range verb.FindAllStringSubmatch(string(text), -1) {
		switch sample := 701 + len(args); {
		case match[2] == "" || match[1] != "": // a percent sign, or a value that is used again
		case match[2] == "d":
			args = append(args, sample)
		case match[2] == "f":
			args = append(args, float64(sample))
		default:
			args = append(args, strconv.Itoa(sample))
		}
	}
	return args
}

func TestEveryMessageKeepsItsValuesWhenItIsStored(t *testing.T) {
	for code, e := range loadCatalogue().byCode {
		args := samplesFor(e.English)
		got := New(e.English, args...).Stored().Message().In(Turkish)
		isLost := func(arg any) bool { return !strings.Contains(got, fmt.Sprint(arg)) }
		if got != Language(Turkish).Say(e.English, args...) || strings.Contains(got, "%!") || slices.ContainsFunc(args, isLost) {
			t.Errorf("%s is translated as %q", code, got)
		}
	}
}

func TestTurkishNamesNoFlagOrCommand(t *testing.T) {
	forOperators := regexp.MustCompile("--[a-z]|`|MEDYA_|\\bmedya (up|worker|status|feed|site)\\b")
	for code, e := range loadCatalogue().byCode {
		if forOperators.MatchString(e.Turkish) {
			t.Errorf("%s: %s", code, e.Turkish)
		}
	}
}

// The glossary in catalogue/README.md has the same terms.
func TestOneTurkishTermForEachThing(t *testing.T) {
	exceptions := []Text{"All outlets", "All watches", "All customers", "mentions", "outlet", "and %d more"}
	for english, turkish := range map[string]string{
		`\bdigests?\b`: "bülten", `\balerts?\b`: "uyarı", `\bwatch(es)?\b`: "taki[pb]", `\boutlets?\b`: "yayın", `\bevents?\b`: "olay",
		`\b(a|the|each|%d) mentions?\b`: "yansıma", `\bspikes?\b`: "ani artış", `\bstory\b`: "haber grub", `\b(a|the) report\b`: "rapor",
		`\bcustomers?\b`: "müşteri",
	} {
		thing, term := regexp.MustCompile("(?i)"+english), regexp.MustCompile(turkish)
		for code, e := range loadCatalogue().byCode {
			lower := strings.ToLowerSpecial(unicode.TurkishCase, e.Turkish)
			if thing.MatchString(string(e.English)) && !term.MatchString(lower) && !slices.Contains(exceptions, e.English) {
				t.Errorf("%s should say %q: %s", code, turkish, e.Turkish)
			}
		}
	}
}
