package check

import (
	"context"
	"slices"
	"time"
)

// shrinkBudget bounds the wait for a smaller input, as each try starts the program.
const shrinkBudget = 15 * time.Second

// diagnose turns a failed attempt into the most useful report that it can.
func (c *checker) diagnose(ctx context.Context, stage Stage, t test, attempt Attempt) (f *Failure, err error) {
	f = &Failure{Stage: stage, Test: t.name, Attempt: attempt, Hint: t.hint}
	if attempt.Fault == Wrong && stage != Speed {
		c.doing("comparing with the classic mistakes")
		if f.Mistake, err = c.recognise(ctx, attempt); err != nil {
			return nil, err
		}
	}
	in := t.input
	// A program that has only ever crashed probably does not even compile.
	if attempt.Fault == Wrong || attempt.Fault == Crashed && c.passed > 0 {
		c.doing("looking for a smaller input that fails")
		if in, err = c.shrink(ctx, in, f); err != nil {
			return nil, err
		}
	}
	f.Settings, f.Scenario = c.playing(in, f.Mistake), in.scenario()
	return f, nil
}

// recognise returns the mistake that gives the program's answers on the test
// that it failed and on every other. One input is not enough to tell them apart.
func (c *checker) recognise(ctx context.Context, failed Attempt) (*Mistake, error) {
	suspects := c.mistakes()
	for i := 0; i < len(c.small) && len(suspects) > 0; i++ {
		in := c.small[i].input
		var err error
		attempt := failed
		if i < c.passed {
			attempt.Actual, err = c.answers(ctx, in, c.rightLane())
		} else if i > c.passed {
			attempt, err = c.attempt(ctx, in)
		}
		if err != nil || attempt.Fault != None && attempt.Fault != Wrong {
			return nil, err
		}
		suspects = slices.DeleteFunc(suspects, func(m Mistake) bool { return !c.gives(ctx, m.Lane, in, attempt.Actual) })
	}
	if len(suspects) != 1 {
		return nil, context.Cause(ctx)
	}
	return &suspects[0], nil
}

// gives reports whether a lane gives those answers.
func (p Problem) gives(ctx context.Context, lane string, in input, answers []string) bool {
	got, err := p.answers(ctx, in, lane)
	return err == nil && slices.Equal(got, answers)
}

// shrink returns the smallest input found that fails in the same way, and makes
// f a report of that one.
func (c *checker) shrink(ctx context.Context, in input, f *Failure) (input, error) {
	limited, cancel := context.WithTimeout(ctx, shrinkBudget)
	defer cancel()
	programFails := func(candidate input) bool {
		attempt, err := c.attempt(limited, candidate)
		if err != nil || attempt.Fault != f.Fault {
			return false
		}
		f.Shrunk, f.Attempt = f.Shrunk || attempt.Input != f.Input, attempt
		return true
	}
	if f.Mistake != nil {
		// The mistake's own lane stands in for the program, which then runs once.
		small := c.smallest(limited, in, func(candidate input) bool {
			right, err := c.answers(limited, candidate, c.rightLane())
			return err == nil && !c.gives(limited, f.Mistake.Lane, candidate, right)
		})
		f.Minimal = programFails(small)
		if f.Minimal {
			return small, nil
		}
	}
	in = c.smallest(limited, in, programFails)
	f.Minimal = limited.Err() == nil
	return in, context.Cause(ctx)
}
