package check

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"

	"example.com/ratelab/algos"
	"example.com/ratelab/sim"
)

// Problem is a task that a program can be checked on.
type Problem struct {
	Name string
	// Task states the problem and its protocol, in lines that fit a comment.
	Task string
	// Simulated is the simulator's problem that this one is played as.
	Simulated string

	firstLine heading
	// verdicts says that the answers are true or false, and not numbers.
	verdicts bool

	examples, edges []test
	random          func(r *rand.Rand, size int) input
	speed           func() []test
}

// Problems returns every problem that can be checked.
func Problems() []Problem {
	return []Problem{limiter(), perUser(), hitCounter(), tickets(), twoStacks(), firstUnique()}
}

// Find returns the problem of that name, in any letter case.
func Find(name string) (Problem, bool) {
	for _, problem := range Problems() {
		if strings.EqualFold(problem.Name, name) {
			return problem, true
		}
	}
	return Problem{}, false
}

// Statement is the task, followed by its first example.
func (p Problem) Statement() (string, error) {
	in := p.examples[0].input
	answers, err := p.answers(context.Background(), in, p.rightLane())
	return fmt.Sprintf("%s\n\nFor example:\nline 1   %s\nline 2   %s\noutput   %s",
		p.Task, p.firstLine.write(in), in.words(), strings.Join(answers, " ")), err
}

// FirstLine says in a few words what line 1 of the input holds.
func (p Problem) FirstLine() string { return p.firstLine.meaning }

func (p Problem) timed() bool { return p.Simulated == sim.Limiter }

// rightLane names the lane whose answers are the expected ones.
func (p Problem) rightLane() string {
	if p.timed() {
		return algos.Reference
	}
	return "best"
}

// text is what the program reads.
func (p Problem) text(in input) string { return p.firstLine.write(in) + "\n" + in.words() + "\n" }

// valid reports whether a program can fairly be given the input.
func (p Problem) valid(in input) bool {
	settings, stream := in.settings(p.Simulated), in.stream(p.Simulated)
	return len(in.items) > 0 && stream.InOrder() && settings.Validate(stream) == nil
}

// answers runs one of the simulator's lanes on a valid input.
func (p Problem) answers(ctx context.Context, in input, lane string) (answers []string, err error) {
	settings, stream := in.settings(p.Simulated, lane), in.stream(p.Simulated)
	contenders, err := settings.Contenders()
	if err != nil {
		return nil, err
	}
	run := sim.NewRun(stream, settings, contenders)
	if err := run.Advance(ctx, stream.Len()); err != nil {
		return nil, err
	}
	for _, decision := range run.Lanes[0].Decisions() {
		answers = append(answers, strconv.FormatBool(decision == 'A'))
	}
	for _, answer := range run.Lanes[0].Answers() {
		answers = append(answers, answer.String())
	}
	return answers, nil
}

var verdictWords = map[string]string{"1": "true", "200": "true", "0": "false", "429": "false"}

// read splits a program's output into answers, spelt as the expected ones are.
func (p Problem) read(output string) []string {
	answers := strings.FieldsFunc(strings.ToLower(output), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("[](){},\ufeff", r)
	})
	for i, answer := range answers {
		if p.verdicts && verdictWords[answer] != "" {
			answers[i] = verdictWords[answer]
		}
	}
	return answers
}

// playing returns the settings that show the right way, beside the mistake if any.
func (p Problem) playing(in input, mistake *Mistake) sim.Settings {
	switch {
	case mistake != nil:
		return in.settings(p.Simulated, mistake.Lane, p.rightLane())
	case p.timed():
		return in.settings(p.Simulated, p.rightLane())
	}
	return in.settings(p.Simulated)
}
