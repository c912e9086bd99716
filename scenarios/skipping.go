package scenarios

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ratelab/sim"
)

// cuesOf returns a part's cues, skipping those whose settings have been changed.
func (v *version) cuesOf(i int) ([]Cue, error) {
	var (
		cues     = slices.Clone(v.parts[i].cues)
		written  = v.writtenFor(i)
		changed  = changes(written, v.settings, v.scenario.Stream)
		general  = slices.ContainsFunc(changed, func(name string) bool { return !slices.Contains(tunings, name) })
		known    = LaneNames(written)
		lanes    = contendersOf(v.settings)
		newLanes = general || slices.ContainsFunc(v.parts[i+1:], func(p part) bool { return p.sets(compareWord) })
	)
	for c := range cues {
		cue := &cues[c]
		cue.Skipped = general && cue.Kind != Hint
		if cue.Lane == "" {
			continue
		}
		lane := slices.IndexFunc(lanes, func(c sim.Contender) bool { return c.Name == cue.Lane })
		if lane < 0 && (!newLanes || !slices.Contains(known, cue.Lane)) {
			return nil, place{v.parts[i].source, cue.Line}.wrap(missingLane(cue.Lane, written))
		}
		if lane < 0 || slices.Contains(changed, lanes[lane].Tuning) {
			cue.Skipped = true
		}
	}
	return cues, nil
}

// writtenFor returns the settings that a part's cues were written for.
func (v *version) writtenFor(i int) sim.Settings {
	parts := v.parts[:i+1]
	if p := v.parts[i]; i == sourcePart && !p.sets(limitWord) && !p.sets(problemWord) {
		// A source that cannot run without flags leaves to them all that it does not say.
		parts = []part{v.parts[flagPart], p}
	}
	written, err := v.settingsOf(parts)
	if err != nil && !errors.Is(err, errNoLimit) {
		return v.settings // the statement at fault has been overridden
	}
	return written
}

func missingLane(name string, s sim.Settings) error {
	if known := LaneNames(s); !slices.Contains(known, name) {
		return Unknown("algorithm", name, known)
	}
	return fmt.Errorf("%s is not one of the lanes: add it with compare", name)
}

// tunings are the settings that only some lanes heed.
var tunings = []string{burstWord, slotsWord}

// changes names the settings that differ in a way that could change a figure.
func changes(a, b sim.Settings, stream *sim.Stream) (names []string) {
	differs := map[string]bool{
		compareWord: false,
		datesWord:   false,
		orderWord:   a.Order != b.Order && stream.Late() > 0,
		personWord:  a.Person != b.Person && !b.Task().Timed,
		burstWord:   !slices.Equal(bursts(a), bursts(b)),
		slotsWord:   !slices.Equal(slots(a), slots(b)),
		// It counts only through the slots.
		resolutionWord: false,
	}
	for _, setting := range settings {
		changed, special := differs[setting.name]
		if changed || !special && setting.write(a) != setting.write(b) {
			names = append(names, setting.name)
		}
	}
	return names
}

func bursts(s sim.Settings) (each []int) {
	for _, rule := range s.Policy.Rules {
		each = append(each, s.Policy.BurstFor(rule))
	}
	return each
}

func slots(s sim.Settings) (each []int) {
	for _, rule := range s.Policy.Rules {
		each = append(each, s.Policy.SlotsFor(rule))
	}
	return each
}
