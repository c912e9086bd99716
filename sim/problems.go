package sim

import (
	"slices"
	"strings"
)

// Limiter is the name of the main problem.
const Limiter = "limiter"

// Problem is a task that several contenders solve side by side.
type Problem struct {
	Name    string
	Summary string
	// Timed says that items are times, scored against the policy. Otherwise
	// they are plain values.
	Timed bool
	// SharedLimit says that keys name who is asking, and all share one limit.
	SharedLimit bool
	// Finishes says that the stream ends with a Finish item.
	Finishes bool
	// Contenders lists every lane. It is also called with incomplete settings,
	// for the names alone.
	Contenders func(Settings) []Contender
	// Shown is how many of them run by default, and All how many "all" stands
	// for, if not every one.
	Shown, All int
	Validate   func(Settings, *Stream) error
}

var problems = []Problem{
	{
		Name: Limiter, Summary: "Allow at most so many requests in any window", Timed: true,
		Contenders: limiterContenders, Shown: usualAlgorithms, All: regularAlgorithms(), Validate: validatePolicy,
	},
	ticketsProblem, twoStacksProblem, firstUniqueProblem, threadsProblem,
}

// Problems returns every problem, the limiter first.
func Problems() []Problem { return slices.Clone(problems) }

// FindProblem returns the problem of that name, in any letter case.
func FindProblem(name string) (Problem, bool) {
	for _, problem := range problems {
		if strings.EqualFold(problem.Name, name) {
			return problem, true
		}
	}
	return Problem{}, false
}

func validatePolicy(s Settings, _ *Stream) error { return s.Policy.Validate() }
