package scenarios

import (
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
