package player

import (
	"example.com/ratelab/ui/pane"
	"example.com/ratelab/ui/theme"
)

const (
	// From sideBySide columns on, the code and the plot go beside the lanes.
	sideBySide = minCardWidth + codeWidth
	// From tall rows on, there is air between the parts.
	tall = 32

	minCardWidth     = 64
	codeWidth        = 76 // holds the longest line of any listing
	minPlotHeight    = 9
	minCodeHeight    = 8
	usefulCodeHeight = 16
	sentenceLines    = 2
)

// layout says where the parts of the screen go. It depends on the scenario and
// the window but not on the cursor, so that nothing jumps during play.
type layout struct {
	timelineTop, timelineRows int
	// overview adds a line above the timeline, and items one below it.
	overview, items bool

	lanesTop, lanesWidth, bodyHeight int
	density                          pane.Density
	// heights has the height of each lane in view, from lane first on.
	heights           []int
	first, lastScroll int

	code       bool
	footHeight int
}

func (m *Model) wide() bool { return m.width >= sideBySide }

func (m *Model) layout() layout {
	l := layout{timelineTop: 1, timelineRows: 1, lanesWidth: m.width, code: m.wide() != m.codeToggled}
	narration := len(theme.Wrap(theme.Plain, m.longestSay, m.width-speechMargin))
	l.footHeight = 1 + sentenceLines + min(max(narration, 2), m.height/4)
	gap := 0
	if m.height >= tall {
		gap, l.timelineTop, l.footHeight = 1, 2, l.footHeight+1
		if m.timed() {
			l.timelineRows = 2
		}
	}
	l.lanesTop = l.timelineTop + l.timelineRows + 2 + gap
	l.bodyHeight = m.height - l.lanesTop - l.footHeight
	if m.timeline.Paged() && (m.scenario.Log != nil || m.totalHeight(pane.Compact) < l.bodyHeight) {
		l.overview, l.lanesTop, l.bodyHeight = true, l.lanesTop+1, l.bodyHeight-1
	}

	room := l.bodyHeight
	switch {
	case l.code && m.wide():
		l.lanesWidth -= codeWidth
	case l.code:
		room = max(room-usefulCodeHeight, m.moment().LaneHeight(m.focus, pane.Compact))
	}
	l.density = m.density(l.lanesWidth, room)
	spare := room - m.totalHeight(l.density)
	takeLine := func() { l.lanesTop, l.bodyHeight, room, spare = l.lanesTop+1, l.bodyHeight-1, room-1, spare-1 }
	l.items = spare > 0 && m.timed() && m.scenario.Log == nil
	if l.items {
		takeLine()
	}
	if gap == 0 && spare > 0 && spare < minPlotHeight {
		takeLine()
	}
	m.placeLanes(&l, room)
	return l
}

func (m *Model) totalHeight(d pane.Density) (total int) {
	for lane := range m.player.Lanes {
		total += m.moment().LaneHeight(lane, d)
	}
	return total
}

// density returns the roomiest drawing in which every lane fits.
func (m *Model) density(width, height int) pane.Density {
	for _, d := range []pane.Density{pane.Roomy, pane.Card, pane.Airy, pane.Compact, pane.Tight} {
		if m.totalHeight(d) <= height && (d < pane.Card || width >= minCardWidth) {
			return d
		}
	}
	if m.scenario.Settings.Servers > 1 { // such lanes are tall enough without pointers
		return pane.Tight
	}
	return pane.Compact
}

// placeLanes chooses the lanes in view. There is always at least one.
func (m *Model) placeLanes(l *layout, room int) {
	moment, lanes := m.moment(), len(m.player.Lanes)
	l.lastScroll = lanes - 1
	for used := moment.LaneHeight(lanes-1, l.density); l.lastScroll > 0; l.lastScroll-- {
		used += moment.LaneHeight(l.lastScroll-1, l.density)
		if used > room {
			break
		}
	}
	l.first = min(m.scroll, l.lastScroll)
	for lane := l.first; lane < lanes; lane++ {
		height := moment.LaneHeight(lane, l.density)
		room -= height
		if room < 0 && lane > l.first {
			break
		}
		l.heights = append(l.heights, height)
	}
}

func (l layout) laneAt(y int) (lane int, found bool) {
	top := l.lanesTop
	for i, height := range l.heights {
		if y >= top && y < top+height {
			return l.first + i, true
		}
		top += height
	}
	return 0, false
}

// timelineEnd returns the first line under the timeline.
func (l layout) timelineEnd() int {
	end := l.timelineTop + l.timelineRows + 2
	if l.overview {
		end++
	}
	return end
}
