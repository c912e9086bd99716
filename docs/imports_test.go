package docs_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

const module = "example.com/ratelab/"

// layers may each import only from their own layer and those after it.
var layers = []string{"docs", "main.go", "ui", "scenarios", "sim", "algos"}

func layerOf(path string) int {
	top, _, _ := strings.Cut(path, "/")
	return slices.Index(layers, top)
}

func TestImportsRunOneWayAndOnlyTheUIUsesCharm(t *testing.T) {
	root, files := os.DirFS(".."), 0
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasPrefix(path, ".") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		layer := layerOf(path)
		if layer < 0 {
			t.Errorf("%s is in none of %v", path, layers)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) < layer {
				t.Errorf("%s imports %s, against the order %v", path, imported, layers)
			}
			if strings.HasPrefix(imported, "github.com/charmbracelet/") && layer > layerOf("ui") {
				t.Errorf("%s imports %s, which is for ui alone", path, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
