package player

import (
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

// mode is how far playing goes.
type mode uint8

const (
	paused    mode = iota
	toBeat         // stops at the next beat
	toEnd          // lingers on each beat, and stops at questions
	pastBeats      // heeds no beat
)

// speed is so many steps a second, or so many whole items.
type speed struct {
	perSecond int
	whole     bool
}

var speeds = []speed{
	{1, false}, {2, false}, {4, false}, {8, false}, {16, false},
	{10, true}, {30, true}, {60, true}, {150, true}, {300, true}, {1200, true}, {3000, true}, {12_000, true},
	{30_000, true}, {120_000, true}, {300_000, true}, {1_200_000, true}, {12_000_000, true},
}

const (
	// Left alone, the speed is the slowest that reaches the next beat in this time.
	stretchTime     = 7 * time.Second
	demoStretchTime = 2 * time.Second
	usualSteps      = 4 // in an item
	wordTime        = 280 * time.Millisecond
	maxDemoLinger   = 3500 * time.Millisecond
)

func (s speed) String() string {
	if s.whole {
		return theme.Short(s.perSecond, 4) + " items/s"
	}
	if s.perSecond == 1 {
		return "1 step/s"
	}
	return theme.Short(s.perSecond, 4) + " steps/s"
}

// takes estimates how long so many items play for.
func (s speed) takes(items int) time.Duration {
	if !s.whole {
		items *= usualSteps
	}
	return time.Duration(items) * time.Second / time.Duration(s.perSecond)
}

type playback struct {
	mode  mode
	speed int // an index into speeds
	// chosen says that the user set the speed.
	chosen bool
	timer  screen.Timer
}

func (m *Model) playing() bool { return m.playback.mode != paused }

// pause stops playing, and any seek that is under way.
func (m *Model) pause() {
	m.playback.mode, m.job = paused, nil
	m.playback.timer.Stop()
}

func (m *Model) play(how mode) tea.Cmd {
	m.playback.mode = how
	m.pace()
	return m.advance()
}

func (m *Model) togglePlay() tea.Cmd {
	switch {
	case m.playing() || m.job != nil:
		m.pause()
		return nil
	case m.atEnd():
		return m.goTo(0, firstStep, func() tea.Cmd {
			m.playback.mode = toEnd
			m.pace()
			return m.schedule()
		})
	}
	return m.play(toEnd)
}

// carryOn plays to the next beat, or jumps there if it is already on its way.
func (m *Model) carryOn() tea.Cmd {
	_, onBeat := m.beat()
	switch {
	case m.atEnd() && m.options.Next != nil:
		if next := m.options.Next(); next != nil {
			return screen.Replace(next)
		}
		return screen.Back
	case m.playing() && !onBeat && !m.beatsLeftHere():
		target := m.nextBeat(m.trace.Index)
		if m.onLastStep() {
			target = m.nextBeat(m.position())
		}
		m.playback.timer.Stop()
		return m.goTo(target, lastStep, m.schedule)
	}
	return m.play(toBeat)
}

// pace picks the speed for the stretch ahead.
func (m *Model) pace() {
	if m.playback.chosen {
		return
	}
	items, allowed := m.nextBeat(m.position())-m.position(), stretchTime
	if m.playback.mode == pastBeats {
		items = m.length() - m.position()
	}
	if m.options.Autoplay {
		allowed = demoStretchTime
	}
	m.playback.speed = 1
	for m.playback.speed < len(speeds)-1 && speeds[m.playback.speed].takes(items) > allowed {
		m.playback.speed++
	}
}

func (m *Model) changeSpeed(by int) tea.Cmd {
	if !m.playing() {
		m.pace()
	}
	m.playback.speed = min(max(m.playback.speed+by, 0), len(speeds)-1)
	m.playback.chosen = true
	if m.playing() && m.job == nil {
		return m.schedule()
	}
	return nil
}

// advance makes one move of playing, and schedules the next.
func (m *Model) advance() tea.Cmd {
	s := speeds[m.playback.speed]
	switch {
	case !s.whole || m.beatsLeftHere() || m.atEnd():
		return m.stepOn(m.schedule)
	case !m.onLastStep():
		m.setStep(m.trace.Steps() - 1)
		return m.schedule()
	}
	target := min(m.position()+max(s.perSecond/int(time.Second/screen.Frame), 1), m.nextBeat(m.position()))
	if expects := m.expectsFrom(m.position() + 1); len(expects) > 0 {
		target = min(target, expects[0].After)
	}
	return m.goTo(target, lastStep, m.schedule)
}

// schedule sets the timer for the next move, or stops if here is where to stop.
func (m *Model) schedule() tea.Cmd {
	b, onBeat := m.beat()
	delay := max(time.Second/time.Duration(speeds[m.playback.speed].perSecond), screen.Frame)
	switch {
	case m.atEnd() || m.broken != "" && m.onLastStep() && m.playback.mode != pastBeats:
		m.pause()
		return nil
	case !onBeat || m.playback.mode == pastBeats:
	// A demo stays on its result, and leaves any afterword for enter.
	case b.asks() || m.playback.mode == toBeat || m.options.Autoplay && b.at == m.length():
		m.pause()
		return nil
	default:
		m.pace()
		delay = time.Second + wordTime*time.Duration(len(strings.Fields(b.Text)))
		if m.options.Autoplay {
			delay = min(delay, maxDemoLinger)
		}
	}
	return m.playback.timer.After(delay)
}
