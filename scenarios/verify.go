package scenarios

import (
	"context"
	"fmt"

	"example.com/ratelab/sim"
)

// Finding is what an expect found. If its cue was skipped, it found nothing.
type Finding struct {
	Cue
	Got string
}

// Failed reports whether the expect was checked and did not hold.
func (f Finding) Failed() bool { return !f.Skipped && f.Got != f.Want }

// What can come of an expect.
const (
	Held    = "held"
	Failed  = "failed"
	Skipped = "skipped"
)

// Status returns Held, Failed or Skipped.
func (f Finding) Status() string {
	switch {
	case f.Skipped:
		return Skipped
	case f.Failed():
		return Failed
	}
	return Held
}

// String says what was expected and what came of it.
func (f Finding) String() string {
	why := map[string]string{Skipped: ", as its lane or a setting was overridden", Failed: ", it is " + f.Got}
	return fmt.Sprintf("expect %s %s %s: %s%s", f.Lane, f.Figure, f.Want, f.Status(), why[f.Status()])
}

// Verify takes a new run of the scenario to its end, checking each expect on
// the way.
func (s *Scenario) Verify(ctx context.Context, run *sim.Run) ([]Finding, error) {
	var findings []Finding
	for _, cue := range s.Cues {
		if cue.Kind != Expect {
			continue
		}
		finding := Finding{Cue: cue}
		if !cue.Skipped {
			if err := run.Advance(ctx, cue.After); err != nil {
				return nil, err
			}
			finding.Got = cue.Value(run)
		}
		findings = append(findings, finding)
	}
	return findings, run.Advance(ctx, s.Stream.Len())
}
