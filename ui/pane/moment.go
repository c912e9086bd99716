// Package pane draws the parts of the player: a lane and its picture, the
// timeline, the code and the plot of work. Each is a pure function of what it is
// given, and takes the same time however long the queues are.
package pane

import (
	"cmp"

	"example.com/ratelab/sim"
)

// Moment is what the player is showing: one step of one item.
type Moment struct {
	Run   *sim.Run
	Trace sim.Trace
	Step  int
	Focus int
	// Headline names the figure that cards show large. Empty means allowed.
	Headline string
}

// Frame returns a lane's frame at this moment.
func (m Moment) Frame(lane int) sim.Frame { return m.Trace.Frame(lane, m.Step) }

// settled returns how many items a lane has finished.
func (m Moment) settled(lane int) int {
	if m.Frame(lane).Done {
		return m.Trace.Index + 1
	}
	return m.Trace.Index
}

func (m Moment) timed() bool { return m.Run.Settings.Task().Timed }

// usualHeadline is already on every limiter's lane, as its count of ✓.
const usualHeadline = "allowed"

func (m Moment) mainFigure() string { return cmp.Or(m.Headline, usualHeadline) }
