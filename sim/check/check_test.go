package check

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func failureOf(t *testing.T, p Problem, options Options) *Failure {
	t.Helper()
	report, err := p.Run(t.Context(), options)
	if err != nil || report.Failure == nil {
		t.Fatalf("%s with %v: the error is %v, and the failure %v", p.Name, options.Command[1:], err, report.Failure)
	}
	return report.Failure
}

func TestARightSolutionPassesEveryStage(t *testing.T) {
	for _, p := range Problems() {
		report, err := p.Run(t.Context(), learner(p.Name))
		if err != nil || report.Failure != nil {
			t.Fatalf("%s: the error is %v, and the failure %+v", p.Name, err, report.Failure)
		}
		var stages []Stage
		for _, result := range report.Passed {
			stages = append(stages, result.Stage)
		}
		if want := []Stage{Examples, Edges, Random, Speed}; !slices.Equal(slices.Compact(stages), want) {
			t.Errorf("%s passed %v, want %v", p.Name, stages, want)
		}
	}
}

func TestEachClassicMistakeIsNamedAndShrunk(t *testing.T) {
	for mistake, smallest := range map[string]string{
		"fixed-window": "1 2\n1 2\n", "counts-denied": "1 2\n0 1 2\n", "wrong-edge": "1 1\n0 1\n",
	} {
		for _, p := range []Problem{limiter(), perUser()} {
			f := failureOf(t, p, learner(mistake))
			if f.Mistake == nil || f.Mistake.Lane != mistake || !slices.Equal(f.Settings.Lanes, []string{mistake, "deque"}) {
				t.Fatalf("%s in %s was taken for %+v", mistake, p.Name, f.Mistake)
			}
			if !f.Minimal || p.Name == "limiter" && f.Input != smallest {
				t.Errorf("%s in %s shrank to %q, want %q", mistake, p.Name, f.Input, smallest)
			}
		}
	}
}

func TestAnotherWrongAnswerIsShrunkAndNotNamed(t *testing.T) {
	f := failureOf(t, limiter(), learner("two-mistakes"))
	if f.Fault != Wrong || f.Mistake != nil || f.Input != "1 1\n0 1\n" || f.FirstDifference() != 1 {
		t.Errorf("got %+v", f)
	}
}

func TestEveryProblemShrinksToOneAnswer(t *testing.T) {
	for _, p := range Problems() {
		f := failureOf(t, p, learner("silent"))
		_, items, _ := strings.Cut(f.Input, "\n")
		if f.Fault != Wrong || !f.Minimal || len(f.Expected) != 1 || len(strings.Fields(items)) > 2 {
			t.Errorf("%s: %+v", p.Name, f)
		}
	}
}

func TestAProgramThatMisbehavesIsReported(t *testing.T) {
	for part, want := range map[string]Fault{"crash": Crashed, "hang": TimedOut, "flood": Flooded, "flood-errors": Flooded} {
		options := learner(part)
		if want == TimedOut {
			options.Timeout = 20 * time.Millisecond
		}
		f := failureOf(t, limiter(), options)
		if f.Fault != want || f.Stage != Examples || len(f.Errors) > 2*keptErrorBytes {
			t.Errorf("%s: fault %d in %s, want %d", part, f.Fault, f.Stage, want)
		}
		if want == Crashed && (f.Exit != "exit status 3" || f.Errors != "it broke\n") {
			t.Errorf("the crash is reported as %q, %q", f.Exit, f.Errors)
		}
	}
}

func TestACrashOnSomeInputsIsShrunk(t *testing.T) {
	if f := failureOf(t, limiter(), learner("crash-on-ties")); f.Fault != Crashed || f.Scenario != "1 1" {
		t.Errorf("got %+v", f)
	}
}

func TestASlowProgramFailsASpeedTestWithAHint(t *testing.T) {
	options := learner("slow")
	options.Timeout = time.Second
	if f := failureOf(t, limiter(), options); f.Fault != TimedOut || f.Stage != Speed || f.Hint == "" {
		t.Errorf("fault %d in %s, with the hint %q", f.Fault, f.Stage, f.Hint)
	}
}

func TestAProgramThatCannotStartIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("solution.py", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"./absent": "not found", "solution.py": `"./solution.py"`, "./solution.py": "name what runs it",
		"python3 solution.py": "leave out the quotes", ".": "folder",
	} {
		_, err := limiter().Run(t.Context(), Options{Command: []string{name}, Timeout: time.Minute})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestOutputIsReadHoweverItIsWritten(t *testing.T) {
	for _, output := range []string{"true false", "[True, FALSE]\r\n", "1\n0", "(200,429)", "\ufefftrue false"} {
		if got := limiter().read(output); !slices.Equal(got, []string{"true", "false"}) {
			t.Errorf("%q was read as %q", output, got)
		}
	}
	if got := hitCounter().read("[1 0 200]"); !slices.Equal(got, []string{"1", "0", "200"}) {
		t.Errorf("counts were read as %q", got)
	}
}

func TestEveryInputIsValidAndFollowsFromItsSeed(t *testing.T) {
	for _, p := range Problems() {
		tests := slices.Concat(p.examples, p.edges, p.speed())
		for seed := range uint64(30) {
			tests = append(tests, p.randomTests(seed)...)
		}
		for _, test := range tests {
			if !p.valid(test.input) {
				t.Errorf("%s: %s is not valid", p.Name, test.name)
			}
		}
		text := func(seed uint64) string { return p.text(p.randomTests(seed)[1].input) }
		if once, again, other := text(1), text(1), text(2); once != again || once == other {
			t.Errorf("%s: the seed does not decide the input", p.Name)
		}
	}
}

// The starters answer wrongly, but give as many answers as the input calls for.
func TestStartersDoTheInputAndOutput(t *testing.T) {
	for _, language := range Languages() {
		t.Run(language.Name, func(t *testing.T) {
			runner := strings.Fields(language.runner)
			if _, err := exec.LookPath(runner[0]); err != nil {
				t.Skip(err)
			}
			for _, p := range Problems() {
				text, err := p.Starter(language)
				file := filepath.Join(t.TempDir(), "solution"+language.extension)
				if err != nil || os.WriteFile(file, []byte(text), 0o600) != nil {
					t.Fatal(p.Name, err)
				}
				if tidy, _ := format.Source([]byte(text)); language.Name == "go" && string(tidy) != text {
					t.Errorf("%s is not as gofmt leaves it", p.Name)
				}
				c := checker{Problem: p, program: program{command: append(slices.Clip(runner), file), timeout: time.Minute}}
				a, err := c.attempt(t.Context(), p.examples[0].input)
				if err != nil || a.Fault != Wrong || len(a.Actual) != len(a.Expected) {
					t.Errorf("%s: %v, %+v", p.Name, err, a)
				}
			}
		})
	}
}
