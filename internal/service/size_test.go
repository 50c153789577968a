package service

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// A type that outgrows this has more than one job.
const mostMethods = 40

func TestNoTypeHasTooManyMethods(t *testing.T) {
	methods := map[string]int{}
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, declaration := range file.Decls {
			if function, isFunction := declaration.(*ast.FuncDecl); isFunction && function.Recv != nil {
				methods[filepath.Join(filepath.Dir(path), firstName(function.Recv.List[0].Type))]++
			}
		}
		return nil
	})
	if err != nil || len(methods) == 0 {
		t.Fatalf("found %d types: %v", len(methods), err)
	}
	for name, count := range methods {
		if count > mostMethods {
			t.Errorf("%s has %d methods", name, count)
		}
	}
}

// firstName gives T for T, *T and *T[K].
func firstName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, isName := node.(*ast.Ident); isName {
			return name.Name
		}
	}
	return ""
}
