// Package reader is the screen that shows a note.
package reader

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/scenarios/course"
	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

const (
	maxTextWidth = 76
	chromeHeight = 2 // the header, and the line that says there is more
	sideStep     = 8
)

var (
	pageDownKey = screen.Bind("space", "page down", " ", "pgdown")
	pageUpKey   = screen.Bind("pgup", "page up", "pgup")
)

// Model is the reader.
type Model struct {
	note  course.Note
	page  viewport.Model
	width int
}

// New returns a reader at the top of a note.
func New(note course.Note) *Model {
	page := viewport.New(0, 0)
	page.KeyMap = viewport.KeyMap{
		Up: screen.Up, Down: screen.Down, Left: screen.Left, Right: screen.Right, PageUp: pageUpKey, PageDown: pageDownKey,
	}
	page.SetHorizontalStep(sideStep)
	return &Model{note: note, page: page}
}

// Init does nothing.
func (m *Model) Init() tea.Cmd { return nil }

// Update scrolls the note, or wraps it again for a new size.
func (m *Model) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width = msg.Width
		m.page.Width, m.page.Height = min(msg.Width-2, maxTextWidth), msg.Height-chromeHeight
		m.page.SetContent(strings.Join(typeset(m.note, m.page.Width), "\n"))
		m.page.SetYOffset(m.page.YOffset)
		m.page.SetXOffset(0)
	case tea.KeyMsg:
		if key.Matches(msg, screen.Start) {
			m.page.GotoTop()
		} else if key.Matches(msg, screen.End) {
			m.page.GotoBottom()
		}
	}
	m.page, cmd = m.page.Update(msg)
	return cmd
}

// View draws the part of the note that is in view.
func (m *Model) View() []string {
	place := theme.Faint.Paint(fmt.Sprintf("%.0f%%", 100*m.page.ScrollPercent()))
	lines := strings.Split(m.page.View(), "\n")
	if !m.page.AtBottom() {
		lines = append(lines, theme.Right(theme.Faint.Paint("↓ more"), m.page.Width))
	}
	margin := theme.Repeat(" ", (m.width-m.page.Width)/2)
	return append([]string{theme.Header(m.note.Title, place, m.width)}, theme.Indent(margin, lines)...)
}

// Keys returns the keys that scroll.
func (m *Model) Keys() screen.Keys {
	sideways := screen.Bind("← →", "sideways", "left", "right")
	sideways.SetEnabled(m.page.Width < maxTextWidth)
	return screen.Keys{Short: []key.Binding{
		screen.As(screen.Move, "scroll"), sideways, pageDownKey, pageUpKey, screen.Start, screen.End,
	}}
}

func typeset(note course.Note, width int) (lines []string) {
	for _, section := range note.Sections {
		lines = append(append(lines, ""), theme.Wrap(theme.Title, section.Heading, width)...)
		if section.Text != "" {
			lines = append(lines, theme.Wrap(theme.Plain, section.Text, width)...)
		}
		for _, point := range section.Points {
			lines = append(lines, theme.Beside([]string{theme.Accent.Paint(" •")}, 3, theme.Wrap(theme.Plain, point, width-3))...)
		}
		if section.Table != "" {
			rows := strings.Split(strings.TrimSuffix(section.Table, "\n"), "\n")
			lines = append(append(lines, ""), theme.Indent(theme.Faint.Paint(" │ "), rows)...)
		}
	}
	return lines
}
