package scenarios

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ratelab/sim"
)

// flags turns "limit=3/1s" and the like into overrides.
func flags(pairs ...string) (overrides []Override) {
	for _, pair := range pairs {
		flag, value, _ := strings.Cut(pair, "=")
		overrides = append(overrides, Override{flag, value})
	}
	return overrides
}

func mustOpen(t testing.TB, source Source) *Draft {
	t.Helper()
	draft, err := Open(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return draft
}

func mustAdd(t testing.TB, draft *Draft, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := draft.Add(t.Context(), line); err != nil {
			t.Fatalf("Add(%q): %v", line, err)
		}
	}
}

func writeFile(t testing.TB, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "source.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// spell writes every item of a scenario on its own, in running order.
func spell(s *Scenario) string {
	words := make([]string, s.Stream.Len())
	for i := range words {
		item := s.Stream.Item(i)
		words[i] = item.At.In(dialectOf(s.Settings).unit)
		if name := s.Stream.Name(item.Key); name != "" {
			words[i] = name + "@" + words[i]
		}
		if item.Op != sim.Request && item.Op != sim.Value {
			words[i] = fmt.Sprintf("%s(%s)", item.Op, words[i])
		}
	}
	return strings.Join(words, " ")
}

// statuses runs a scenario, and returns what came of each expect.
func statuses(t testing.TB, s *Scenario) string {
	t.Helper()
	findings, err := s.Verify(t.Context(), s.NewRun())
	if err != nil {
		t.Fatal(err)
	}
	words := make([]string, len(findings))
	for i, finding := range findings {
		words[i] = finding.Status()
	}
	return strings.Join(words, " ")
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// checkReplay holds a draft's text to the draft itself.
func checkReplay(t testing.TB, draft *Draft) {
	t.Helper()
	text := draft.Text()
	replay, err := Open(t.Context(), Source{Text: text + "\n"})
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	describe := func(s *Scenario) string {
		var cues []string
		for _, cue := range s.Cues {
			if !cue.Skipped {
				cue.Line, cue.Until = 0, 0
				cues = append(cues, fmt.Sprint(cue))
			}
		}
		return fmt.Sprint(s.Title, s.Settings, spell(s), s.Stream.Late(), cues)
	}
	if got, want := describe(replay.Scenario()), describe(draft.Scenario()); got != want {
		t.Fatalf("the text\n%s\nplays as\n%s\nwant\n%s", text, got, want)
	}
}
