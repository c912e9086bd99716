package limiter

import (
	"math"
	"time"

	"example.com/ratelab/algos"
)

// clock counts from the Unix epoch, so that fixed windows begin on the minute,
// but it reads the wall clock only once: setting that later changes nothing.
type clock struct {
	started time.Time
	start   algos.Time
}

func newClock() clock {
	now := time.Now()
	return clock{now, algos.Time(now.UnixNano())}
}

func (c *clock) now() algos.Time { return c.start + algos.Time(time.Since(c.started)) }

// at places t on the clock, by its monotonic reading if it has one.
func (c *clock) at(t time.Time) algos.Time {
	return max(plus(c.start, algos.Time(t.Sub(c.started))), 0)
}

// plus adds to a time that is not negative, and stops at the largest time.
func plus(t, span algos.Time) algos.Time { return t + min(span, math.MaxInt64-t) }
