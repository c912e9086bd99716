package listing

import (
	"slices"
	"strings"
	"testing"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
)

const sample = `package sample

func plain() {}

// Sum has a doc comment.
func (s *set) Sum(p *probe.Probe) int {
	p.Step(began, 0)
	sum := 0 // so far
	if p.Charged() {
		sum = s.known
		p.Skip(added, 1)
	} else {
		for _, n := range s.all {
			p.Read(1)
			sum += n
		}
	}
	p.ReadEach(added, 1)
	// Only worth a step when there is something.
	if sum > 0 {
		p.Step(found, 0)
	}
	if p.Charged() && p.Folding() {
		p.Skip(halved, 1)
		return 0
	}
	switch {
	case sum > 10: // too much
		p.Step(large, 0)
		sum /= 2
	}
	return sum
}

func (s *set) Ignore(*probe.Probe) {}
`

func sampleListing(source string) *Listing {
	l := new(Listing)
	l.add("sample.go", []byte(source))
	return l
}

func TestProbeCodeIsLeftOut(t *testing.T) {
	want := []string{
		"func (s *set) Sum(p *probe.Probe) int {",
		"  sum := 0 // so far",
		"  for _, n := range s.all {",
		"    sum += n",
		"  }",
		"  switch {",
		"  case sum > 10: // too much",
		"    sum /= 2",
		"  }",
		"  return sum",
		"}",
	}
	for _, ending := range []string{"\n", "\r\n"} {
		var got []string
		for _, line := range sampleListing(strings.ReplaceAll(sample, "\n", ending)).Lines {
			got = append(got, line.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %q endings:\n%s", ending, strings.Join(got, "\n"))
		}
	}
}

func TestTokensHaveKinds(t *testing.T) {
	lines := sampleListing(sample).Lines
	for i, want := range [][]Token{
		{{"func", Keyword}, {" (s *set) ", Plain}, {"Sum", Name}, {"(p *probe.Probe) int {", Plain}},
		{{"  sum := ", Plain}, {"0", Number}, {" ", Plain}, {"// so far", Comment}},
	} {
		if !slices.Equal(lines[i].Tokens, want) {
			t.Errorf("line %d = %v, want %v", i, lines[i].Tokens, want)
		}
	}
}

func TestLocate(t *testing.T) {
	l := sampleListing(sample)
	for site, want := range map[int]int{7: 6, 11: 13, 14: 13, 18: 13, 21: 13, 24: 27, 29: 28} {
		for _, file := range []string{"/home/algos/ratelab/algos/sample.go", "example.com/ratelab/algos/sample.go"} {
			at, ok := l.Locate(probe.Site{File: file, Line: site})
			if !ok || l.Lines[at].Number != want {
				t.Errorf("%s:%d runs line %d (%v), want %d", file, site, l.Lines[at].Number, ok, want)
			}
		}
	}
	for _, site := range []probe.Site{{}, {File: "x/algos/queue/sample.go", Line: 7}, {File: "x/algos/sample.go", Line: 3}} {
		if _, ok := l.Locate(site); ok {
			t.Errorf("%v was located", site)
		}
	}
}

// stepLines is part of the text of the line on which each step must land.
var stepLines = map[probe.Step][]string{
	"checked":                {"room :="},
	"counted":                {"count :="},
	"recorded":               {"Push(", "Append(", "Insert(", "count++", "current++", "b.level =", "g.booked ="},
	"advanced":               {"count = 0", "b.level =", "w.previous, w.current ="},
	"dropped":                {"expired(at, now)"},
	"filed late":             {"Insert("},
	"were read":              {"range c.times"},
	"left the window":        {"expired("},
	"shifted left":           {"copy("},
	"steps of the head":      {"r.head ="},
	"ring grew":              {"grow()"},
	"poured into the outbox": {"s.Out.Append("},
	"overwritten":            {"slot.stamp, slot.count ="},
}

// described are the algorithms whose lines are in stepLines. Another's steps
// need only land in its listing.
var described = strings.Fields(`count-everything slice-queue deque two-stack fixed-window
	circular-counter weighted-counter token-bucket gcra counts-denied wrong-edge`)

func TestEveryStepLandsOnItsLine(t *testing.T) {
	seen := map[probe.Step]bool{}
	for _, algorithm := range algos.Catalog() {
		l := Of(algorithm.Files)
		exercise(algorithm, func(e probe.Event) {
			step := e.Step
			if step == "" {
				step = e.Folds[0].Step
			}
			seen[step] = true
			at, ok := l.Locate(e.Site)
			if !ok {
				t.Fatalf("%s: %q at %v is not in the listing", algorithm.Name, step, e.Site)
			}
			text := l.Lines[at].String()
			parts, known := stepLines[step]
			if known && slices.Contains(described, algorithm.Name) && !slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) }) {
				t.Fatalf("%s: %q lands on %q", algorithm.Name, step, text)
			}
		})
	}
	for step := range stepLines {
		if !seen[step] {
			t.Errorf("no algorithm took the step %q", step)
		}
	}
}

// exercise takes an algorithm through short and folded loops, late hits and questions.
func exercise(algorithm algos.Algorithm, report func(probe.Event)) {
	client := algorithm.Clients(algos.Policy{Rules: []algos.Rule{{Limit: 70, Window: 100}}})()
	var p probe.Probe
	for at := range algos.Time(130) {
		p.Watch(func() { client.Allow(at, &p) }, report)
	}
	for _, at := range []algos.Time{120, 2, 500} {
		p.Watch(func() { client.Hit(at, &p) }, report)
		p.Watch(func() { client.Count(at, &p) }, report)
	}
}

func TestListingsFitThePane(t *testing.T) {
	const widest = 66
	for _, algorithm := range algos.Catalog() {
		files := map[string]bool{}
		for _, line := range Of(algorithm.Files).Lines {
			files[line.File] = true
			if text := line.String(); len(text) > widest || strings.Contains(text, " p.") {
				t.Errorf("%s:%d is too long or shows the probe: %s", line.File, line.Number, text)
			}
		}
		if len(files) != len(algorithm.Files) {
			t.Errorf("%s lists %v of %v", algorithm.Name, files, algorithm.Files)
		}
	}
}
