package algos

import "example.com/ratelab/algos/probe"

// newWrongEdge is the deque with < and <= mixed up.
func newWrongEdge(t *terms) Limiter {
	wrong := *t
	wrong.edge = Closed - t.edge
	wrong.reach = wrong.edge.Reach(t.Window)
	return newDeque(&wrong)
}

// allowWrongly records a request whatever its verdict, so a client that
// keeps trying keeps its own window full.
func allowWrongly(l Limiter, now Time, p *probe.Probe) bool {
	room := l.Check(now, p)
	l.Record(now, p) // the mistake: even with no room
	return room
}
