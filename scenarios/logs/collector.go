package logs

import (
	"errors"
	"fmt"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/view"
	"example.com/ratelab/sim"
)

const (
	maxBadLines = 5
	// hopeless is how many bad lines end the reading early, if under a tenth
	// as many were good.
	hopeless = 100_000
)

var errKeyBytes = fmt.Errorf("the keys are too large: at most %d GiB in all", MaxKeyBytes>>30)

// collector makes a stream of the times and keys that a format's reader finds.
type collector struct {
	options Options
	in      *lines
	clock   *clock
	stream  *sim.Stream
	info    Info

	// waiting holds the requests since the first date that could be read in
	// two ways, until a later one shows which is right.
	waiting  []undecided
	keyBytes int
	// others counts the skipped lines that are sound, but are not requests.
	others int
}

type undecided struct {
	reading
	key sim.Key
}

func newCollector(in *lines, options Options) (*collector, error) {
	order, err := parseDateOrder(options.Dates)
	return &collector{
		options: options, in: in, clock: newClock(order), stream: new(sim.Stream),
		info: Info{Bad: []BadLine{}},
	}, err
}

// add takes the current line's request.
func (c *collector) add(time, name []byte) error {
	when, err := c.clock.read(time)
	if err != nil {
		return c.skip(err)
	}
	keys := c.stream.Keys()
	key := c.stream.Key(name)
	if c.stream.Keys() > keys {
		if c.keyBytes += len(name); c.keyBytes > MaxKeyBytes {
			return errKeyBytes
		}
	}
	if when.at == when.swapped && c.waiting == nil {
		c.stream.Add(sim.Item{At: when.at, Key: key})
		return nil
	}
	c.waiting = append(c.waiting, undecided{when, key})
	if c.clock.order != eitherOrder {
		c.release()
	}
	return nil
}

func (c *collector) release() {
	for _, request := range c.waiting {
		if c.clock.order == monthFirst {
			request.at = request.swapped
		}
		c.stream.Add(sim.Item{At: request.at, Key: request.key})
	}
	c.waiting = nil
}

// skip counts the current line if it is unreadable. It returns an error if the
// whole log is.
func (c *collector) skip(cause error) error {
	if _, only := errors.AsType[unreadable](cause); !only {
		return atLine(c.in.number, cause)
	}
	if isRemark(c.in.text) {
		return nil
	}
	c.info.Skipped++
	if len(c.info.Bad) < maxBadLines {
		c.info.Bad = append(c.info.Bad, BadLine{c.in.number, cause.Error(), excerpt(c.in.text)})
	}
	if bad := c.info.Skipped - c.others; bad >= hopeless && bad/10 > c.requests() {
		return c.mostlyUnreadable()
	}
	return nil
}

func (c *collector) requests() int { return c.stream.Len() + len(c.waiting) }

func (c *collector) mostlyUnreadable() error {
	first := c.info.Bad[0]
	return fmt.Errorf("most lines cannot be read as a %s log (%s of %s); line %d: %s: %q", c.info.Format,
		view.Number(c.info.Skipped), view.Number(c.info.Skipped+c.requests()), first.Line, first.Cause, first.Text)
}

func (c *collector) finish() error {
	switch {
	case c.info.Skipped-c.others > c.requests(), c.info.Skipped > 0 && c.requests() == 0:
		return c.mostlyUnreadable()
	case c.requests() == 0:
		return errEmpty
	case c.waiting != nil:
		return fmt.Errorf("the day and the month cannot be told apart in dates such as %q: "+
			"give --dates dmy or --dates mdy", c.clock.doubtful)
	}
	c.info.Form, c.info.Dates, c.info.Unit = c.clock.describe(), c.clock.scale == dated, c.clock.unit
	c.info.Resolution = resolution(c.stream.Times(), c.clock.finest)
	return nil
}

// resolution returns the step that all the times are whole numbers of: the one
// that they were written to, or a finer power of ten.
func resolution(times []algos.Time, step algos.Time) algos.Time {
	if step > algos.Second {
		return step
	}
	for _, t := range times {
		for fraction := t % algos.Second; fraction != 0 && fraction%step != 0; {
			step /= 10
		}
	}
	return step
}
