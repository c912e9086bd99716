package pane

import (
	"math"
	"sort"

	"example.com/ratelab/algos"
	"example.com/ratelab/sim"
	"example.com/ratelab/ui/theme"
)

const (
	gutter = 12
	// A stream of more than maxWindows is shown a page of pageWindows at a time.
	maxWindows  = 8
	pageWindows = 4
)

// Timeline draws a stream against the clock: its requests, the sliding window
// and the clock's boundaries.
type Timeline struct {
	stream *sim.Stream
	sorted *sim.Stream
	window algos.Time
	// Live puts the present at Clock, and not at the current item.
	Live  bool
	Clock algos.Time
}

// NewTimeline returns the timeline of a stream. It sorts one that is out of order.
func NewTimeline(stream *sim.Stream, settings sim.Settings) *Timeline {
	t := &Timeline{stream: stream, sorted: stream}
	if settings.Task().Timed {
		t.sorted, t.window = stream.Sorted(), settings.Policy.Rules[0].Window
	}
	return t
}

// scale lays a stretch of time over columns. It works in offsets from its start
// and in floats, since it only places marks and dates are near the end of int64.
type scale struct {
	start   algos.Time
	length  float64
	columns int
}

func (s scale) column(t algos.Time) int {
	x := float64(t-s.start) / s.length * float64(s.columns)
	const rounding = 1e-9 // keeps a boundary in its own column
	return int(math.Floor(min(max(x+rounding, -1), float64(s.columns))))
}

func (t *Timeline) now(m Moment) algos.Time {
	switch {
	case t.Live:
		return t.Clock
	case t.stream.Len() == 0:
		return 0
	}
	return t.stream.Item(max(m.Trace.Index, 0)).At
}

// ends returns the numbers of the clock windows with the first and last items.
func (t *Timeline) ends() (first, last algos.Time) {
	if times := t.sorted.Times(); len(times) > 0 {
		return times[0] / t.window, times[len(times)-1] / t.window
	}
	return 0, 0
}

// Paged reports whether the stream is too long to show whole, so that an
// overview is worth its line.
func (t *Timeline) Paged() bool {
	if t.window == 0 {
		return false
	}
	first, last := t.ends()
	return last-first >= maxWindows
}

// page returns the stretch on show, and how many columns a clock window takes.
func (t *Timeline) page(m Moment, width int) (s scale, perWindow int) {
	first, last := t.ends()
	quarters := 4*int(last-first) + 5
	switch times := t.sorted.Times(); {
	case t.Paged() || t.Live:
		// One window before the present is always in view.
		behind := max(t.now(m)/t.window-1, 0)
		first, quarters = behind-behind%(pageWindows-1), 4*pageWindows
	case len(times) > 0:
		// Stop soon after the last item, to spread the others out.
		quarters = max(4*int(last-first)+int(times[len(times)-1]%t.window/(t.window/4+1))+2, 5)
	}
	perWindow = 4 * (width - gutter - 2) / quarters
	columns := perWindow * quarters / 4
	return scale{first * t.window, float64(t.window) * float64(columns) / float64(perWindow), columns}, perWindow
}

func (t *Timeline) whole(width int) scale {
	times := t.sorted.Times()
	return scale{times[0], float64(times[len(times)-1]-times[0]) + 1, width - gutter - 2}
}

// first returns the place in time order of the first item in or after a column.
func (t *Timeline) first(s scale, column int) int {
	times := t.sorted.Times()
	return sort.Search(len(times), func(i int) bool { return s.column(times[i]) >= column })
}

// running turns a place in time order into a position in the run.
func (t *Timeline) running(place int) int {
	if t.sorted == t.stream {
		return place
	}
	return t.sorted.Origin(place)
}

// ItemAt returns the position of the item that a click at x means, on the
// overview or on the timeline itself.
func (t *Timeline) ItemAt(m Moment, x, width int, overview bool) int {
	if t.window == 0 || t.stream.Len() == 0 {
		return max(x-gutter, 0)*t.stream.Len()/(width-gutter) - 1
	}
	s, _ := t.page(m, width)
	if overview {
		s = t.whole(width)
	}
	if place := t.first(s, x-gutter+1) - 1; place >= 0 {
		return t.running(place)
	}
	return -1
}

// Draw returns the timeline, with its requests that many rows high.
func (t *Timeline) Draw(m Moment, rows, width int) []string {
	if t.window == 0 {
		return drawRow(itemRow(m, " input"), Roomy, gutter/2, width-1)
	}
	s, perWindow := t.page(m, width)
	lines := theme.Indent(theme.Repeat(" ", gutter), t.requests(m, s, rows))
	lines[rows-1] = gutterLabel("requests") + lines[rows-1][gutter:]

	notation, now := m.Run.Settings.Notation, t.now(m)
	axis, labels := newRuler(s.columns+1, "─"), newRuler(s.columns+1, " ")
	if m.Trace.Index >= 0 || t.Live {
		x := s.column(now)
		for back := max(s.column(now-t.window), 0); back < x; back++ {
			axis.set(back, theme.Title, "━")
		}
		axis.set(s.column(now-t.window), theme.Title, windowEdge(m.Run.Settings.Policy.Edge))
		axis.set(x, theme.Title, "▲")
		label := theme.Clip(t.nowLabel(m), s.columns/2)
		labels.write(min(max(x-theme.Width(label)/2, 0), s.columns+1-theme.Width(label)), theme.Title, label)
	}
	for i := range s.columns/perWindow + 1 {
		x := i * perWindow
		axis.cross(x)
		if at := s.start + algos.Time(i)*t.window; at >= s.start {
			label := notation.At(at)
			labels.write(min(max(x-len(label)/2, 0), s.columns+1-len(label)), theme.Faint, label)
		}
	}
	unit := "time in " + notation.UnitName()
	if notation.Dates {
		unit = now.UTC().Format("2006-01-02")
	}
	return append(lines, gutterLabel("window")+axis.String(), gutterLabel(unit)+labels.String())
}

func windowEdge(edge algos.Edge) string {
	if edge == algos.Closed {
		return "["
	}
	return "("
}

func gutterLabel(text string) string { return theme.Faint.Paint(theme.Fit(" "+text, gutter)) }

func (t *Timeline) nowLabel(m Moment) string {
	if t.Live {
		return "now"
	}
	return itemText(m, m.Trace.Index)
}

// Overview returns one line for the whole stream, with the present marked.
func (t *Timeline) Overview(m Moment, width int) string {
	s := t.whole(width)
	line := t.histogram(m, s, 1)[0]
	line.set(s.column(t.now(m)), theme.Selected, "│")
	return gutterLabel("all") + line.String()
}
