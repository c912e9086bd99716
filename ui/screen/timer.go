package screen

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// Frame is the time between frames of an animation.
const Frame = time.Second / 30

// Timer wakes a screen once. Bubble Tea cannot cancel a tick, so a timer knows
// its latest one and ignores the rest. The zero value is stopped.
type Timer struct{ generation int }

// WaitMsg asks the application for a TickMsg after a delay. Tests answer it
// from a clock of their own.
type WaitMsg struct {
	Delay time.Duration
	Tick  TickMsg
}

// TickMsg is a timer's going off.
type TickMsg struct {
	Now        time.Time
	timer      *Timer
	generation int
}

// After sets the timer, in place of any earlier setting.
func (t *Timer) After(delay time.Duration) tea.Cmd {
	t.Stop()
	wait := WaitMsg{delay, TickMsg{timer: t, generation: t.generation}}
	return func() tea.Msg { return wait }
}

// Stop cancels the timer.
func (t *Timer) Stop() { t.generation++ }

// Fired reports whether tick is this timer's latest.
func (t *Timer) Fired(tick TickMsg) bool { return tick.timer == t && tick.generation == t.generation }
