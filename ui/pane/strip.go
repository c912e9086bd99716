package pane

import (
	"slices"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/ui/theme"
)

// maxGaugeBlocks is the largest gauge that shows a block for each unit.
const maxGaugeBlocks = 12

// strip is a row's drawing, before its label and note go on.
type strip struct {
	body     string
	width    int
	walls    []int // where a box round it has a wall, besides its ends
	pointers []placed
}

// placed is a label at a column.
type placed struct {
	x    int
	text string
}

func drawStrip(row view.Row, width int) strip {
	switch row.Shape {
	case view.Bars:
		return bars(row, width)
	case view.Gauge:
		return gauge(row, width)
	default:
		return cells(row, width)
	}
}

// edge is the top or bottom of a box round the strip.
func (s strip) edge(left, wall, right string) ruler {
	edge := newRuler(s.width+2, "─")
	for _, x := range s.walls {
		edge.set(x+1, theme.Faint, wall)
	}
	edge.set(0, theme.Faint, left)
	edge.set(s.width+1, theme.Faint, right)
	return edge
}

// point writes the pointers' names over the line under the strip.
func (s strip) point(under ruler) string {
	for _, pointer := range s.pointers {
		end := 1 + pointer.x + theme.Width(pointer.text)
		under = append(under, newRuler(max(end-len(under), 0), " ")...)
		under.put(1+pointer.x, theme.Accent, pointer.text)
	}
	return under.String()
}

// placePointers puts each pointer's name under its place, or further right
// where it would run into another.
func placePointers(pointers []view.Pointer, place func(index int) (x int, shown bool)) (names []placed) {
	pointers = slices.Clone(pointers)
	slices.SortStableFunc(pointers, func(a, b view.Pointer) int { return a.Index - b.Index })
	last, free := -1, 0
	for _, pointer := range pointers {
		x, shown := place(pointer.Index)
		switch {
		case pointer.Index < 0 || !shown:
			continue
		case pointer.Index == last:
			names[len(names)-1].text += "," + pointer.Name
		default:
			names = append(names, placed{max(x, free), "↑" + pointer.Name})
		}
		latest := names[len(names)-1]
		last, free = pointer.Index, latest.x+theme.Width(latest.text)+1
	}
	return names
}

func gauge(row view.Row, width int) strip {
	ink := theme.Accent
	if row.Mark == view.Joined {
		ink = theme.Good
	}
	if full := int(row.Full); full <= maxGaugeBlocks && 2*full+1 <= width {
		level := int(min(row.Level, row.Full))
		blocks := ink.Paint(theme.Repeat(" ■", level)) + theme.Faint.Paint(theme.Repeat(" □", full-level))
		return strip{body: blocks + " ", width: 2*full + 1}
	}
	// Whole tens, so that the gauge holds still while its note changes length.
	width = min(max(width/10*10, min(width, 10)), 40)
	return strip{body: theme.Meter(ink, float64(row.Level)/float64(row.Full), width), width: width}
}

func bars(row view.Row, width int) strip {
	width = min(width, row.Len)
	merged := slices.Repeat([]view.Cell{{Mark: view.Empty}}, width)
	tallest := int64(1)
	for _, cell := range row.Cells {
		into := &merged[cell.Index*width/row.Len]
		into.Height = max(into.Height, cell.Height)
		if into.Mark == view.Empty || cell.Mark >= view.Read || into.Mark == view.Stale && cell.Mark == view.Plain {
			into.Mark = cell.Mark
		}
		tallest = max(tallest, into.Height)
	}
	var line theme.Line
	for _, cell := range merged {
		bar := theme.Column(float64(cell.Height)/float64(max(tallest, 3)), 0, 1)
		switch cell.Mark {
		case view.Empty:
			line.Add(theme.Faint, "·")
		case view.Stale:
			line.Add(theme.Faint, "░")
		case view.Leaving:
			line.Add(theme.Bad, "«")
		case view.Plain:
			line.Add(theme.Accent, bar)
		default:
			line.Add(theme.Good, bar)
		}
	}
	place := func(index int) (int, bool) { return index * width / row.Len, true }
	return strip{body: line.String(), width: width, pointers: placePointers(row.Pointers, place)}
}
