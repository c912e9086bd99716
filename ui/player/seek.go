package player

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/sim"
)

const (
	// sliceTime is how long a job runs before the screen gets a turn.
	sliceTime = 12 * time.Millisecond
	// scanItems is how many items a search looks at in one go.
	scanItems = 1 << 14
)

// job is work too long for one frame. It is also the message that resumes it.
// The cursor stays put until it ends, so dropping it cancels it.
type job struct {
	label  string
	target int // the position that it is heading for
	slice  func() (done bool, err error)
	then   func() tea.Cmd
}

func (m *Model) startJob(j *job) tea.Cmd {
	m.job = j
	return m.runJob()
}

// runJob works for one turn, and asks for another if the job is not done.
func (m *Model) runJob() tea.Cmd {
	j := m.job
	for began := time.Now(); time.Since(began) < sliceTime; {
		done, err := j.slice()
		if err != nil {
			m.pause()
			m.fail(err)
			return nil
		}
		if done {
			m.job = nil
			return j.then()
		}
	}
	return func() tea.Msg { return j }
}

// heading returns the cursor's position, or the one that it is on its way to.
func (m *Model) heading() int {
	if m.job != nil {
		return m.job.target
	}
	return m.position()
}

// goTo moves the cursor to the item that makes position, and then calls then,
// which may be nil.
func (m *Model) goTo(position int, where landing, then func() tea.Cmd) tea.Cmd {
	position = min(max(position, 0), m.length())
	return m.startJob(&job{
		label: "seeking", target: position,
		slice: func() (bool, error) { return m.player.Toward(max(position-1, 0)) },
		then: func() tea.Cmd {
			if position == 0 {
				m.trace = m.player.Opening()
			} else {
				m.trace = m.player.Trace()
			}
			m.land(where)
			return proceed(then)
		},
	})
}

// find goes to the next item that matches, or says that there is none.
func (m *Model) find(what string, matches func(i int) bool) tea.Cmd {
	next := m.position()
	return m.startJob(&job{
		label: "searching", target: m.length(),
		slice: func() (bool, error) {
			for end := min(next+scanItems, m.player.Frontier()); next < end; next++ {
				if matches(next) {
					return true, nil
				}
			}
			if next < m.player.Frontier() || next == m.length() {
				return next == m.length(), nil
			}
			_, err := m.player.Toward(m.length())
			return false, err
		},
		then: func() tea.Cmd {
			if next == m.length() {
				m.tell("There is no " + what + " from here to the end.")
				return nil
			}
			return m.goTo(next+1, lastStep, nil)
		},
	})
}

func (m *Model) findDenial() tea.Cmd {
	lane := m.player.Lanes[m.focus]
	return m.find("denial by "+lane.Name, func(i int) bool { return lane.Outcome(i).Is(sim.Denied) })
}

// findWorst goes to where the focused lane let the most through one window.
func (m *Model) findWorst() tea.Cmd {
	lane := m.player.Lanes[m.focus]
	return m.startJob(&job{
		label: "searching", target: m.length(),
		slice: func() (bool, error) {
			if m.player.Frontier() == m.length() {
				return true, nil
			}
			return m.player.Toward(m.length())
		},
		then: func() tea.Cmd {
			at := lane.PeakAt()
			if at < 0 {
				m.tell("Nothing gets through " + lane.Name + ".")
				return nil
			}
			m.tell("This is the most that " + lane.Name + " ever lets through one window.")
			return m.goTo(at+1, lastStep, nil)
		},
	})
}
