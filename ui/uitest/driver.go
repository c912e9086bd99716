// Package uitest drives screens by key for tests, on a clock of its own.
package uitest

import (
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"example.com/ratelab/ui"
	"example.com/ratelab/ui/screen"
)

// Driver is an application in an imaginary terminal. It runs every command to
// its end before it returns, and time passes only in Wait.
type Driver struct {
	App *ui.App
	// Quit says that the application has asked to end.
	Quit bool

	t             testing.TB
	width, height int
	now           time.Time
	ticks         []screen.TickMsg
}

// New shows the last of the screens in a terminal of that size.
func New(t testing.TB, width, height int, screens ...screen.Screen) *Driver {
	d := &Driver{App: ui.NewApp(screens...), t: t, now: time.Unix(0, 0)}
	t.Cleanup(func() { d.App.Close() })
	d.Resize(width, height)
	return d
}

// Send delivers a message, and all that follow from it.
func (d *Driver) Send(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.QuitMsg:
		d.Quit = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.Send(cmd())
		}
	case screen.WaitMsg:
		msg.Tick.Now = d.now.Add(msg.Delay)
		d.ticks = append(d.ticks, msg.Tick)
		slices.SortStableFunc(d.ticks, func(a, b screen.TickMsg) int { return a.Now.Compare(b.Now) })
	default:
		if _, cmd := d.App.Update(msg); cmd != nil {
			d.Send(cmd())
		}
	}
}

// Resize changes the terminal's size.
func (d *Driver) Resize(width, height int) {
	d.width, d.height = width, height
	d.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Press presses keys by their names, such as "enter", "right", " " or "n".
// Any other text is typed.
func (d *Driver) Press(keys ...string) {
	for _, name := range keys {
		d.Send(keyNamed(name))
	}
}

func keyNamed(name string) tea.KeyMsg {
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind != tea.KeySpace && kind.String() == name {
			return tea.KeyMsg{Type: kind}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// Mouse presses a button, or turns the wheel, at a cell.
func (d *Driver) Mouse(button tea.MouseButton, x, y int) {
	d.Send(tea.MouseMsg{X: x, Y: y, Button: button, Action: tea.MouseActionPress})
}

// Wait lets time pass.
func (d *Driver) Wait(span time.Duration) {
	end := d.now.Add(span)
	for len(d.ticks) > 0 && !d.ticks[0].Now.After(end) {
		tick := d.ticks[0]
		d.now, d.ticks = tick.Now, d.ticks[1:]
		d.Send(tick)
	}
	d.now = end
}

// Idle reports whether no timer is set.
func (d *Driver) Idle() bool { return len(d.ticks) == 0 }

// View returns the screen as plain text, and fails the test if it does not fit.
func (d *Driver) View() string {
	d.t.Helper()
	text := ansi.Strip(d.App.View())
	lines := strings.Split(text, "\n")
	tooWide := func(line string) bool { return ansi.StringWidth(line) > d.width }
	if len(lines) > max(d.height, 1) || slices.ContainsFunc(lines, tooWide) {
		d.t.Fatalf("the screen does not fit %d×%d:\n%s", d.width, d.height, text)
	}
	return text
}

// Shows reports whether the screen has the text, however it is spaced or wrapped.
func (d *Driver) Shows(text string) bool {
	d.t.Helper()
	walls := strings.NewReplacer("│", " ", "▌", " ")
	words := func(s string) string { return strings.Join(strings.Fields(walls.Replace(s)), " ") }
	return strings.Contains(words(d.View()), words(text))
}

// Want fails the test unless the screen shows every one of the texts.
func (d *Driver) Want(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !d.Shows(text) {
			d.t.Fatalf("the screen lacks %q:\n%s", text, d.View())
		}
	}
}

// WantNo fails the test if the screen shows the text.
func (d *Driver) WantNo(text string) {
	d.t.Helper()
	if d.Shows(text) {
		d.t.Fatalf("the screen shows %q:\n%s", text, d.View())
	}
}
