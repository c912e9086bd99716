package check

// Mistake is a classic way to get a limiter wrong.
type Mistake struct {
	// Lane is the simulator's lane that makes it.
	Lane   string
	Advice string
}

// mistakes returns those that a solution to the problem could make.
func (p Problem) mistakes() []Mistake {
	if !p.timed() {
		return nil
	}
	return []Mistake{
		{"fixed-window", "It starts a new count whenever the clock passes a multiple of the window. " +
			"The window must slide: it always ends at the request's own time."},
		{"counts-denied", "It records requests that it has denied, so a client that keeps trying is locked out. " +
			"Record a request only when it is allowed."},
		{"wrong-edge", "It still counts a request that is exactly one window old, and that one has just left. " +
			"Drop the oldest while its age is >= the window, not >."},
	}
}
