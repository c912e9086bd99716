// Package pane draws the parts of the player: a lane and its picture, the
// timeline, the code and the plot of work. Each is a pure function of what it is
// given, and takes the same time however long the queues are.
package pane

import (
	"slices"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/ui/theme"
)

// Density is how much room a lane is drawn in.
type Density uint8

// The densities, from the least room to the most.
const (
	Tight   Density = iota // a line of figures, and a line for each row
	Compact                // with the pointers under the rows
	Airy                   // with a blank line after the lane
	Card                   // in a border, with every figure
	Roomy                  // with the cells in boxes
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

// pictureHeight returns how many lines picture draws.
func pictureHeight(rows view.Picture, d Density) (height int) {
	for _, row := range rows {
		if row.Beside {
			continue
		}
		switch {
		case !walled(row):
			height++
		case d == Roomy:
			height += 3
		case d > Tight && row.Pointers != nil:
			height += 2
		default:
			height++
		}
	}
	return height
}

func walled(row view.Row) bool { return row.Shape != view.Text && row.Shape != view.Columns }

func picture(rows view.Picture, d Density, width int) (lines []string) {
	labels := 6
	for _, row := range rows {
		labels = max(labels, min(theme.Width(view.Safe(row.Label)), width/3))
	}
	for i, row := range rows {
		switch {
		case row.Beside:
		case i+1 < len(rows) && rows[i+1].Beside:
			next := rows[i+1]
			first := labels + (width-labels-theme.Width(next.Label)-theme.Width(next.Note))/2
			pair := theme.Beside(drawRow(row, d, labels, first-1), first, drawRow(next, d, theme.Width(next.Label), width-first))
			lines = append(lines, pair[:pictureHeight(rows[i:i+1], d)]...)
		default:
			lines = append(lines, drawRow(row, d, labels, width)...)
		}
	}
	return lines
}

func drawRow(row view.Row, d Density, labels, width int) []string {
	label, note := theme.Faint.Paint(theme.Fit(view.Safe(row.Label), labels))+" ", view.Safe(row.Note)
	if row.Shape == view.Text {
		return []string{label + note}
	}
	margin, room := theme.Repeat(" ", labels+1), width-labels-1
	if note != "" {
		note = " " + theme.Faint.Paint(theme.Clip(note, max(room-14, room/2)))
		room -= theme.Width(note)
	}
	if !walled(row) {
		return []string{label + columns(row, room) + note}
	}
	s, wall := drawStrip(row, max(room-2, 1)), theme.Faint.Paint("│")
	middle := label + wall + s.body + wall + note
	switch {
	case d == Roomy:
		return []string{margin + s.edge("┌", "┬", "┐").String(), middle, margin + s.point(s.edge("└", "┴", "┘"))}
	case d > Tight && row.Pointers != nil:
		return []string{middle, margin + s.point(nil)}
	}
	return []string{middle}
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

func columns(row view.Row, width int) string {
	var line theme.Line
	each := width/max(len(row.Cells), 1) - 1
	for _, cell := range row.Cells {
		look := looks[cell.Mark]
		line.Add(theme.Faint, "│")
		line.Add(look.ink, theme.Fit(look.before+view.Safe(cell.Text)+look.after, each))
	}
	return line.String()
}
