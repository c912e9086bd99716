// Package check tests a learner's own program, in any language, against the
// simulator's answers. It shrinks an input that the program gets wrong, and
// recognises the classic mistakes.
package check

import (
	"context"
	"slices"
	"time"

	"example.com/ratelab/sim"
)

// DefaultTimeout is ample for an O(n) program in a slow language.
const DefaultTimeout = 5 * time.Second

// Options says what to check, and how.
type Options struct {
	// Command is the program and its arguments.
	Command []string
	// Seed chooses the random inputs.
	Seed uint64
	// Timeout is how long a test may take, beyond the program's start-up.
	Timeout time.Duration

	// Doing, if set, hears what is being done now, in a few words.
	Doing func(string)
}

// Report is how a program did. Testing ends at the first failure.
type Report struct {
	Passed []Result
	// Failure is nil if the program passed every test.
	Failure *Failure
}

// Result is a stage that was passed. Each speed test has a result of its own.
type Result struct {
	Stage Stage
	// Name is that of the last test.
	Name  string
	Tests int
	Took  time.Duration
}

// Fault is the way in which a program failed.
type Fault uint8

// The faults.
const (
	None Fault = iota
	Wrong
	Crashed
	TimedOut
	Flooded
)

// Failure is the test that a program failed.
type Failure struct {
	Stage Stage
	Test  string
	Attempt
	// Hint guesses why the program was too slow, if this is a speed test.
	Hint string
	// Mistake is the one that the program's answers match, if any.
	Mistake *Mistake
	// Shrunk says that Input is smaller than the test's own, and Minimal that
	// no further step makes it smaller and still fails.
	Shrunk, Minimal bool
	// Settings and Scenario are the input as the simulator can play it.
	Settings sim.Settings
	Scenario string
}

// Attempt is what the program made of one input.
type Attempt struct {
	Input            string
	Expected, Actual []string
	Execution
}

// FirstDifference returns the position of the first answer that is wrong,
// missing or extra.
func (a Attempt) FirstDifference() (i int) {
	for i < min(len(a.Expected), len(a.Actual)) && a.Expected[i] == a.Actual[i] {
		i++
	}
	return i
}

// Run tests the program. An error means that it could not be started, or that
// ctx ended. No process outlives the call: on Linux, that is every child of the
// caller in another session, so calls must not overlap.
func (p Problem) Run(ctx context.Context, options Options) (report Report, err error) {
	c := &checker{Problem: p, Options: options, program: program{command: options.Command, timeout: options.Timeout}}
	stages := []stage{{Examples, p.examples}, {Edges, p.edges}, {Random, p.randomTests(options.Seed)}}
	for _, s := range stages {
		c.small = append(c.small, s.tests...)
	}
	for _, t := range p.speed() {
		stages = append(stages, stage{Speed, []test{t}})
	}
	for _, s := range stages {
		var result Result
		if result, report.Failure, err = c.runStage(ctx, s); report.Failure != nil || err != nil {
			break
		}
		report.Passed = append(report.Passed, result)
	}
	return report, err
}

type stage struct {
	name  Stage
	tests []test
}

type checker struct {
	Problem
	Options
	program program
	small   []test // all but the speed tests
	passed  int
}

func (c *checker) doing(what string) {
	if c.Doing != nil {
		c.Doing(what)
	}
}

func (c *checker) runStage(ctx context.Context, s stage) (Result, *Failure, error) {
	result := Result{Stage: s.name, Tests: len(s.tests)}
	for _, t := range s.tests {
		c.doing(string(s.name) + ": " + t.name)
		attempt, err := c.attempt(ctx, t.input)
		if err != nil {
			return result, nil, err
		}
		if attempt.Fault != None {
			failure, err := c.diagnose(ctx, s.name, t, attempt)
			return result, failure, err
		}
		c.passed++
		result.Name, result.Took = t.name, result.Took+attempt.Took
	}
	return result, nil, nil
}

func (c *checker) attempt(ctx context.Context, in input) (a Attempt, err error) {
	// No answer is this long, even with brackets and a line to itself.
	const answerBytes, spareBytes = 32, 1 << 20
	a.Input = c.text(in)
	if a.Expected, err = c.answers(ctx, in, c.rightLane()); err != nil {
		return a, err
	}
	if a.Execution, err = c.program.run(ctx, a.Input, spareBytes+answerBytes*len(a.Expected)); err != nil {
		return a, err
	}
	a.Actual = c.read(a.Output)
	if a.Fault == None && !slices.Equal(a.Actual, a.Expected) {
		a.Fault = Wrong
	}
	return a, nil
}
