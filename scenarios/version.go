package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/ratelab/scenarios/logs"
	"example.com/ratelab/sim"
)

// The parts of a version are its source, the flags, and then the typed lines.
const (
	sourcePart = iota
	flagPart
	firstTyped
)

// starterLimit is the limit of a sandbox until one is typed.
const starterLimit = "3/100ms"

// errNoLimit is the refusal of a stream of requests that has no rule.
var errNoLimit = errors.New("no limit is set: give --limit 100/1s")

// version is one state of a draft. Once built, it never changes.
type version struct {
	name  string
	parts []part
	// log is a log's requests, which come before the parts' items. It may have
	// been sorted.
	log  *sim.Stream
	info *logs.Info
	// sandbox supplies the starter limit if there is no other.
	sandbox bool

	settings sim.Settings
	items    int
	scenario *Scenario
}

// with returns an unbuilt version that has the typed parts in place of v's.
func (v *version) with(typed ...part) *version {
	next := *v
	next.parts = slices.Concat(v.parts[:firstTyped], typed)
	next.scenario = nil
	return &next
}

func (v *version) typed() []part { return slices.Clone(v.parts[firstTyped:]) }

// settingsOf returns the settings in force after the parts.
func (v *version) settingsOf(parts []part) (sim.Settings, error) {
	s, err := resolve(inForce(parts))
	switch {
	case err != nil || len(s.Policy.Rules) > 0 || !s.Task().Timed:
	case v.sandbox:
		err = readLimit(&s, starterLimit)
	default:
		err = errNoLimit
	}
	return s, err
}

// scan checks every part that has not been checked under the settings in force.
func (v *version) scan(ctx context.Context) (err error) {
	// A missing limit is told last, since a misspelt line may be the cause.
	if v.settings, err = v.settingsOf(v.parts); err != nil && !errors.Is(err, errNoLimit) {
		return err
	}
	v.items = 0
	if v.log != nil {
		v.items = v.log.Len()
		if !v.settings.Task().Timed {
			return fmt.Errorf("%s takes plain numbers, and cannot be run on a log", v.settings.Problem)
		}
	}
	for i := range v.parts {
		if err := v.parts[i].scan(ctx, dialectOf(v.settings), sim.MaxItems-v.items); err != nil {
			return err
		}
		v.items += v.parts[i].items
	}
	return err
}

// build makes v's scenario. It shares the stream of the version before, if
// there is one and the stream would be the same.
func (v *version) build(ctx context.Context, before *version) error {
	if err := v.scan(ctx); err != nil {
		return err
	}
	s := &Scenario{Name: v.name, Settings: v.settings, Log: v.info}
	for _, p := range v.parts {
		s.Title, s.Summary = cmp.Or(p.title, s.Title), cmp.Or(p.summary, s.Summary)
	}
	var err error
	if before != nil && v.sameStream(before) {
		s.Stream = before.scenario.Stream
	} else if s.Stream, err = v.expand(ctx); err != nil {
		return err
	}
	if err := s.Settings.Validate(s.Stream); err != nil {
		return err
	}
	v.scenario = s
	s.Cues, err = v.placeCues(s.Stream)
	return err
}

// sameStream relies on parts only ever being added or taken off at the end.
func (v *version) sameStream(other *version) bool {
	a, b := v.settings, other.settings
	return v.items == other.items && a.Problem == b.Problem && a.Order == b.Order && dialectOf(a) == dialectOf(b)
}

// expand makes the stream, in running order.
func (v *version) expand(ctx context.Context) (*sim.Stream, error) {
	problem := v.settings.Task()
	sorts := problem.Timed && v.settings.Order == sim.ByTime
	if v.log != nil && v.items == v.log.Len() && sorts {
		// Keeping the sorted log in place of the first halves the memory.
		v.log = v.log.Sorted()
		return v.log, nil
	}
	if v.log != nil && v.items == v.log.Len() && !wasSorted(v.log) {
		return v.log, nil
	}
	finish := 0
	if problem.Finishes && v.items > 0 {
		finish = 1
	}
	stream := new(sim.Stream)
	if err := stream.Grow(v.items + finish); err != nil {
		return nil, err
	}
	if v.log != nil {
		for s := range spansOf(v.log) {
			if err := s.addTo(ctx, stream); err != nil {
				return nil, err
			}
		}
	}
	add := func(spans []span, rounds int) error {
		for range rounds {
			for _, s := range spans {
				if err := s.addTo(ctx, stream); err != nil {
					return err
				}
			}
		}
		return nil
	}
	for _, p := range v.parts {
		if err := p.spans(ctx, add); err != nil {
			return nil, err
		}
	}
	if finish > 0 {
		stream.Add(sim.Item{Op: sim.Finish})
	}
	if sorts {
		stream.Sort()
	}
	return stream, ctx.Err()
}

// wasSorted reports whether a stream's order is no longer that of its input.
func wasSorted(stream *sim.Stream) bool { return stream.Late() > 0 && stream.InOrder() }
