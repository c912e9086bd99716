// Package scenarios is the language that describes a stream of requests, and
// the lessons written in it.
//
// One grammar serves files, the command line and the prompt. [Open] reads a
// source into a [Draft], which takes typed lines and yields a [Scenario].
package scenarios

import (
	"slices"

	"example.com/ratelab/scenarios/logs"
	"example.com/ratelab/sim"
)

// Scenario is a stream that is ready to run. It never changes.
type Scenario struct {
	Name, Title, Summary string

	Settings sim.Settings
	// Stream is in running order.
	Stream *sim.Stream
	// Cues are in the order that they fire.
	Cues []Cue
	// Log says how a request log was read. It is nil for any other source.
	Log *logs.Info
}

// NewRun starts a run of the scenario's lanes, and of any extra ones.
func (s *Scenario) NewRun(extra ...sim.Contender) *sim.Run {
	return sim.NewRun(s.Stream, s.Settings, append(s.Contenders(), extra...))
}

// Contenders returns the scenario's lanes.
func (s *Scenario) Contenders() []sim.Contender { return contendersOf(s.Settings) }

// contendersOf returns the lanes of settings that have been resolved, and so
// name no lane that is unknown.
func contendersOf(s sim.Settings) []sim.Contender {
	contenders, _ := s.Contenders()
	return slices.Clip(contenders)
}
