package scenarios

import (
	"fmt"
	"strings"
	"testing"
)

func TestABracketCanBeRepeated(t *testing.T) {
	for text, want := range map[string]string{
		"1 [7 -1]x3 2":      "[1 7 -1 7 -1 7 -1 2]",
		"[1..2, 5x2]×2 [3]": "[1 2 5 5 1 2 5 5 3]",
		"[[1]x2 3]":         "[1 1 3]",
		"[]x9 4":            "[4]",
		"[[1] 2]x2":         "no other bracket",
		"[1]x0":             "at least once",
		"[1 2]x99999999":    "too many",
		"[" + strings.Repeat("1 ", maxGroup+1) + "]x2": "at most 100 words",
	} {
		draft, err := Open(t.Context(), Source{Text: "problem two-stacks\n" + text})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%d", draft.Scenario().Stream.Times())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
