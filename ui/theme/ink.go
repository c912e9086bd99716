// Package theme is how every screen looks: its inks, and the text, boxes and
// charts drawn with them.
//
// Inks use the terminal's own colours, so light and dark themes both work.
// NO_COLOR removes them all, so every meaning needs a character as well.
package theme

import (
	"strings"
	"sync"

	"github.com/charmbracelet/lipgloss"
)

// Ink is a style with a meaning.
type Ink uint8

// The inks.
const (
	Plain    Ink = iota
	Faint        // labels, borders, whatever is past
	Bold         // a figure or a name
	Accent       // structure: the window, a focused border
	Title        // a heading, or a key to press
	Good         // allowed, right, done
	Bad          // denied, wrong, failed
	Notice       // worth a look, but no fault
	Selected     // the entry under the cursor
	Alarm        // the limit is broken
	Reading      // a cell being read
	Joining      // a cell just added
	Moving       // a cell just moved
	firstSeries
)

const (
	red     = lipgloss.ANSIColor(1)
	green   = lipgloss.ANSIColor(2)
	yellow  = lipgloss.ANSIColor(3)
	blue    = lipgloss.ANSIColor(4)
	magenta = lipgloss.ANSIColor(5)
	cyan    = lipgloss.ANSIColor(6)
)

// Yellow comes last, since many light themes all but lose it.
var seriesColours = []lipgloss.ANSIColor{magenta, green, blue, red, cyan, yellow}

// Series returns the ink of the i-th line in a chart.
func Series(i int) Ink { return firstSeries + Ink(i%len(seriesColours)) }

// Style returns the ink as a style, for the widgets that take one.
func (i Ink) Style() lipgloss.Style {
	s := lipgloss.NewStyle()
	switch i {
	case Plain:
		return s
	case Faint:
		return s.Faint(true)
	case Bold:
		return s.Bold(true)
	case Accent:
		return s.Foreground(blue)
	case Title:
		return s.Foreground(blue).Bold(true)
	case Good:
		return s.Foreground(green)
	case Bad:
		return s.Foreground(red)
	case Notice:
		return s.Foreground(magenta)
	case Selected:
		return s.Foreground(blue).Reverse(true).Bold(true)
	case Alarm:
		return s.Foreground(red).Reverse(true).Bold(true)
	case Reading:
		return s.Foreground(cyan).Reverse(true)
	case Joining:
		return s.Foreground(green).Reverse(true)
	case Moving:
		return s.Foreground(magenta).Reverse(true)
	default:
		return s.Foreground(seriesColours[i-firstSeries])
	}
}

type escapes struct{ on, off string }

// Rendering a style for each cell would take most of a frame's time, so each
// ink's escape sequences are worked out once.
var inkEscapes = sync.OnceValue(func() []escapes {
	all := make([]escapes, int(firstSeries)+len(seriesColours))
	for i := range all {
		all[i].on, all[i].off, _ = strings.Cut(Ink(i).Style().Render("|"), "|")
	}
	return all
})

// Paint returns one line of plain text in the ink.
func (i Ink) Paint(text string) string {
	if text == "" {
		return ""
	}
	e := inkEscapes()[i]
	return e.on + text + e.off
}

// Line builds a line from small pieces, with one escape for each run of an ink.
type Line struct {
	text strings.Builder
	ink  Ink
}

// Add appends plain text in an ink.
func (l *Line) Add(ink Ink, text string) {
	if ink != l.ink {
		l.text.WriteString(inkEscapes()[l.ink].off)
		l.text.WriteString(inkEscapes()[ink].on)
		l.ink = ink
	}
	l.text.WriteString(text)
}

// String returns the line so far.
func (l *Line) String() string { return l.text.String() + inkEscapes()[l.ink].off }
