package scenarios

import (
	"errors"
	"fmt"
	"slices"

	"example.com/ratelab/sim"
)

// placeCues gives every part's cues their positions in the running stream, and
// skips those that later parts have made meaningless.
func (v *version) placeCues(stream *sim.Stream) ([]Cue, error) {
	var placed []Cue
	// typed has the input's count of items above each typed cue, which are the last ones.
	var typed []int
	above := 0
	if v.log != nil {
		above = v.log.Len()
	}
	for i, p := range v.parts {
		if len(p.cues) > 0 {
			cues, err := v.cuesOf(i)
			if err != nil {
				return nil, err
			}
			if i >= firstTyped {
				for _, cue := range cues {
					typed = append(typed, above+cue.After)
				}
			}
			placeAll(cues, stream, above, above+p.items)
			placed = append(placed, cues...)
		}
		above += p.items
	}
	extendAsks(placed[len(placed)-len(typed):], stream, append(typed, above))
	return placed, nil
}

// extendAsks lets each typed ask cover the lines typed after it, as it would in
// the saved file. There is a mark for each cue, and a last one for the input's end.
func extendAsks(cues []Cue, stream *sim.Stream, marks []int) {
	for i := range cues {
		if cue := &cues[i]; cue.Kind == Ask {
			next := nextMark(marks, i)
			positions, undisturbed := locate(stream, marks[next:next+1])
			cue.Until = positions[0]
			cue.Skipped = cue.Skipped || cue.Until > undisturbed
		}
	}
}

// nextMark returns the index of the first mark past marks[i], or else of the last.
func nextMark(marks []int, i int) int {
	next, _ := slices.BinarySearch(marks, marks[i]+1)
	return min(next, len(marks)-1)
}

// placeAll places the cues of the part whose items are start to end-1 in the input.
func placeAll(cues []Cue, stream *sim.Stream, start, end int) {
	marks := make([]int, len(cues), len(cues)+1)
	for i, cue := range cues {
		marks[i] = start + cue.After
	}
	marks = append(marks, end)
	positions, undisturbed := locate(stream, marks)
	for i := range cues {
		cue := &cues[i]
		cue.After = positions[i]
		reads := cue.After
		if cue.Kind == Ask {
			cue.Until = positions[nextMark(marks, i)]
			reads = cue.Until
		}
		if cue.Lane != "" && reads > undisturbed {
			cue.Skipped = true
		}
	}
}

// locate returns, for each of the ascending marks, how many items must run for
// the input's first that many to have run. It also returns how many run before
// the first that lies past the last mark.
func locate(stream *sim.Stream, marks []int) (positions []int, undisturbed int) {
	if !wasSorted(stream) {
		return locateUnsorted(stream, marks)
	}
	positions, undisturbed = make([]int, len(marks)), stream.Len()
	for i := range stream.Len() {
		if mark, _ := slices.BinarySearch(marks, stream.Origin(i)+1); mark < len(marks) {
			positions[mark] = i + 1
		} else {
			undisturbed = min(undisturbed, i)
		}
	}
	for i := 1; i < len(positions); i++ {
		positions[i] = max(positions[i], positions[i-1])
	}
	return positions, undisturbed
}

func locateUnsorted(stream *sim.Stream, marks []int) (positions []int, undisturbed int) {
	end, finish := marks[len(marks)-1], stream.Given()
	switch {
	case finish == stream.Len():
		return marks, end
	case end < finish:
		// What follows the part's last value was written for the end of the input.
		return marks, end - 1
	}
	// The end of the input is itself an item, and belongs with the last value.
	positions = slices.Clone(marks)
	for i := len(marks) - 1; i >= 0 && marks[i] == finish; i-- {
		positions[i]++
	}
	return positions, stream.Len()
}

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
