// Package pane draws the parts of the player: a lane and its picture, the
// timeline, the code and the plot of work. Each is a pure function of what it is
// given, and takes the same time however long the queues are.
package pane

import (
	"slices"
	"strings"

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
	pointers string
}

// pictureHeight returns how many lines picture draws.
func pictureHeight(rows view.Picture, d Density) (height int) {
	for _, row := range rows {
		if row.Beside {
			continue
		}
		height++
		if boxed(row, d) {
			height += 2
		}
		if row.Pointers != nil && d > Tight {
			height++
		}
	}
	return height
}

func boxed(row view.Row, d Density) bool {
	return d == Roomy && row.Shape != view.Text && row.Shape != view.Columns
}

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
		note = "  " + theme.Clip(note, max(room-12, room/2))
		room -= theme.Width(note)
	}
	if boxed(row, d) {
		room -= 2
	}
	s := drawStrip(row, max(room, 1))

	lines := []string{label + s.body + note}
	if boxed(row, d) {
		wall := theme.Faint.Paint("│")
		lines = []string{margin + s.edge("┌", "┬", "┐"), label + wall + s.body + wall + note, margin + s.edge("└", "┴", "┘")}
		margin += " "
	}
	if row.Pointers != nil && d > Tight {
		lines = append(lines, margin+theme.Accent.Paint(s.pointers))
	}
	return lines
}

func drawStrip(row view.Row, width int) strip {
	switch row.Shape {
	case view.Bars:
		return bars(row, width)
	case view.Gauge:
		return gauge(row, width)
	case view.Columns:
		return columns(row, width)
	default:
		return cells(row, width)
	}
}

func (s strip) edge(left, wall, right string) string {
	rule := slices.Repeat([]string{"─"}, s.width)
	for _, x := range s.walls {
		rule[x] = wall
	}
	return theme.Faint.Paint(left + strings.Join(rule, "") + right)
}

// pointerLine writes each pointer's name under its place, moving a name right
// where it would run into another.
func pointerLine(pointers []view.Pointer, place func(index int) (x int, shown bool)) string {
	pointers = slices.Clone(pointers)
	slices.SortStableFunc(pointers, func(a, b view.Pointer) int { return a.Index - b.Index })
	line, last := "", -1
	for _, pointer := range pointers {
		x, shown := place(pointer.Index)
		switch {
		case pointer.Index < 0 || !shown:
			continue
		case pointer.Index == last:
			line += "," + pointer.Name
		default:
			line += theme.Repeat(" ", x-theme.Width(line)) + "↑" + pointer.Name
		}
		last = pointer.Index
	}
	return line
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
		into.Height += cell.Height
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
			line.Add(theme.Bad, "×")
		case view.Plain:
			line.Add(theme.Accent, bar)
		default:
			line.Add(theme.Good, bar)
		}
	}
	place := func(index int) (int, bool) { return index * width / row.Len, true }
	return strip{body: line.String(), width: width, pointers: pointerLine(row.Pointers, place)}
}

func columns(row view.Row, width int) strip {
	var line theme.Line
	each := width/max(len(row.Cells), 1) - 1
	for _, cell := range row.Cells {
		look := looks[cell.Mark]
		line.Add(theme.Faint, "│")
		line.Add(look.ink, theme.Fit(look.before+view.Safe(cell.Text)+look.after, each))
	}
	return strip{body: line.String(), width: width}
}
