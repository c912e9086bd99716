package scenarios

import (
	"fmt"
	"slices"
	"testing"
)

func TestCuesFireOnceEverythingAboveHasRun(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"in order", "say a\n1 2\nsay b\nsay c\n3\nsay d", "[0 2 2 3]"},
		{"sorted", "say a\n30\nsay b\n10\nsay c\n20 40\nsay d", "[0 3 3 4]"},
		{"as they came", "order arrival\n30\nsay a\n10\nsay b", "[1 2]"},
		{"after the end of a problem's input", "problem tickets\n2\nsay a\n3\nsay b", "[1 3]"},
	} {
		var after []int
		for _, cue := range mustOpen(t, Source{Text: test.text, Sandbox: true}).Scenario().Cues {
			after = append(after, cue.After)
		}
		if got := fmt.Sprint(after); got != test.want {
			t.Errorf("%s: cues fire after %s, want %s", test.name, got, test.want)
		}
	}
}

func TestQuestions(t *testing.T) {
	s := mustOpen(t, Source{Sandbox: true, Text: `
		1 2
		ask Deque verdict Does #4 pass?
		hint Count them.
		3 4
		choose Why? | luck | * the window is full | a bug
		5`}).Scenario()
	ask, choose := s.Cues[0], s.Cues[2]
	if ask.After != 2 || ask.Until != 4 || ask.Text != "Does #4 pass?" {
		t.Fatalf("got %+v", ask)
	}
	run := s.NewRun()
	if err := run.Advance(t.Context(), ask.Until); err != nil || ask.Value(run) != No {
		t.Errorf("the answer is %q (%v), want no", ask.Value(run), err)
	}
	if !slices.Equal(choose.Choices, []string{"luck", "the window is full", "a bug"}) || choose.Right != 1 {
		t.Errorf("got %+v", choose)
	}
}

func TestExpectReadsEachKindOfFigure(t *testing.T) {
	s := mustOpen(t, Source{Text: `
		limit 1000/1s
		0x1001
		expect deque allowed 1,000   # a comment
		expect deque allowed 999
		expect deque verdict denied
		expect deque over-limit 0
		expect deque answer none
		count 1; allowed 1s
		expect deque answer true
		expect deque verdict yes
		expect deque answers [1000, true]
		expect deque decisions AD`}).Scenario()
	if got, want := statuses(t, s), "held failed held held held held held held failed"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOverridesSkipOnlyTheExpectsThatTheyBearOn(t *testing.T) {
	const text = `
		limit 2/100ms
		compare deque gcra circular-counter
		1 2 3
		expect deque allowed 2
		expect gcra allowed 2
		expect circular-counter allowed 2`
	for override, want := range map[string]string{
		"limit=2/100":   "held held held",
		"edge=open":     "held held held",
		"order=arrival": "held held held",
		"burst=2":       "held held held",
		"slots=100":     "held held held",
		"algos=all":     "held held held",
		"algos=deque":   "held skipped skipped",
		"burst=1":       "held skipped held",
		"slots=3":       "held held skipped",
		"limit=3/100":   "skipped skipped skipped",
		"edge=closed":   "skipped skipped skipped",
		"unit=s":        "skipped skipped skipped",
		"servers=2":     "skipped skipped skipped",

		"problem=first-unique": "skipped skipped skipped",
	} {
		s := mustOpen(t, Source{Text: text, Overrides: flags(override)}).Scenario()
		if got := statuses(t, s); got != want {
			t.Errorf("--%s: got %s, want %s", override, got, want)
		}
	}
}

func TestFlagsThatCompleteAScenarioSkipNothing(t *testing.T) {
	const text = "compare deque gcra\n0 100\nexpect deque allowed 2\nexpect gcra allowed 2"
	s := mustOpen(t, Source{Text: text, Overrides: flags("limit=1/100", "edge=closed", "algos=deque")}).Scenario()
	if got, want := statuses(t, s), "failed skipped"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryLesson(t *testing.T) {
	names := map[string]bool{}
	for _, lesson := range Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			if lesson.Title == "" || lesson.Summary == "" || names[lesson.Name] {
				t.Error("a lesson needs a title, a summary and a name of its own")
			}
			names[lesson.Name] = true
			s := mustOpen(t, Source{Name: lesson.Name}).Scenario()
			findings, err := s.Verify(t.Context(), s.NewRun())
			if err != nil || len(findings) == 0 {
				t.Fatalf("checked %d expects, with error %v", len(findings), err)
			}
			for _, finding := range findings {
				if finding.Status() != Held {
					t.Errorf("line %d: %s", finding.Line, finding)
				}
			}
		})
	}
}
