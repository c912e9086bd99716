//go:build linux

package main

import (
	"strings"
	"testing"
)

// The figures of so small a run mean nothing, but each side must run and agree.
func TestEveryComparisonRuns(t *testing.T) {
	var out strings.Builder
	b := &bench{out: &out, python: "python3", rounds: 1, shrink: 100}
	if err := b.run(""); err != nil {
		t.Fatal(err)
	}
	if tables := strings.Count(out.String(), "\n|---"); tables != len(sections) {
		t.Errorf("%d tables in:\n%s", tables, &out)
	}
}
