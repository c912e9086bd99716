package player

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// sliceTime is how long a job runs before the screen gets a turn.
const sliceTime = 12 * time.Millisecond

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
