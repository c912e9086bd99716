// Package scenarios is the language that describes a stream of requests, and
// the lessons written in it.
//
// One grammar serves files, the command line and the prompt. [Open] reads a
// source into a [Draft], which takes typed lines and yields a [Scenario].
package scenarios

import (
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
