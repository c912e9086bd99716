package pane

import "example.com/ratelab/ui/theme"

// ruler is a line whose cells are set one at a time. Places off it are ignored.
type ruler []rulerCell

type rulerCell struct {
	ink  theme.Ink
	text string // empty under a label that began further left
}

func newRuler(width int, fill string) ruler {
	r := make(ruler, width)
	for x := range r {
		r[x] = rulerCell{theme.Faint, fill}
	}
	return r
}

func (r ruler) set(x int, ink theme.Ink, glyph string) {
	if x >= 0 && x < len(r) {
		r[x] = rulerCell{ink, glyph}
	}
}

// cross marks a clock boundary on an axis, under any mark that is there.
func (r ruler) cross(x int) {
	switch r[x].text {
	case "─":
		r[x] = rulerCell{theme.Plain, "┼"}
	case "━":
		r[x].text = "╋"
	}
}

func (r ruler) blank(from, to int) bool {
	for x := max(from, 0); x < min(to, len(r)); x++ {
		if r[x].text != " " {
			return false
		}
	}
	return true
}

// write puts a label at x if it fits there with a blank on each side.
func (r ruler) write(x int, ink theme.Ink, label string) bool {
	end := x + theme.Width(label)
	if x < 0 || end > len(r) || end == x || !r.blank(x-1, end+1) {
		return false
	}
	r.put(x, ink, label)
	return true
}

// put writes a label over whatever is at x, where it must fit.
func (r ruler) put(x int, ink theme.Ink, label string) {
	clear(r[x : x+theme.Width(label)])
	r[x] = rulerCell{ink, label}
}

// beside writes a label to the right of x, or else to the left, if there is room.
func (r ruler) beside(x int, ink theme.Ink, label string) {
	if !r.write(x+2, ink, label) {
		r.write(x-1-theme.Width(label), ink, label)
	}
}

func (r ruler) String() string {
	var line theme.Line
	for _, cell := range r {
		if cell.text != "" {
			line.Add(cell.ink, cell.text)
		}
	}
	return line.String()
}
