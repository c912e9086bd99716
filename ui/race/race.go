// Package race is the screen on which a problem's rungs race as its input grows.
package race

import (
	"cmp"
	"context"
	"time"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/sim/race"
	"example.com/ratelab/ui/screen"
)

const (
	// sprint is how many frames the longest bar takes to reach its length.
	sprint = 24
	// pulse is the time between redraws while a run is being timed. It is long,
	// so that drawing takes little from the run.
	pulse = 100 * time.Millisecond
)

// Options is where the screen starts. The zero value is the usual race.
type Options struct {
	Problem string
	Size    int
	Budget  time.Duration
}

type model struct {
	width, height int
	tracks        []race.Track
	track, size   int
	budget        time.Duration
	logScale      bool
	prompt        *textinput.Model
	complaint     string

	race  *race.Race // nil until the work is counted
	job   *job       // nil if nothing is running
	frame int        // of the bars' sprint
	timer screen.Timer
}

// job is the count, or one lane's literal run, going on in the background.
type job struct {
	ctx      context.Context
	cancel   context.CancelFunc
	progress race.Progress
	lane     int
	elapsed  time.Duration
	began    time.Time
}

type countedMsg struct {
	job  *job
	race *race.Race
	err  error
}

type timedMsg struct {
	job    *job
	timing race.Timing
}

// New returns the screen, which starts racing as soon as it is shown.
func New(options Options) screen.Screen {
	m := &model{
		tracks: race.Tracks(),
		size:   cmp.Or(options.Size, race.DefaultSize),
		budget: cmp.Or(options.Budget, race.DefaultBudget),
	}
	for i, track := range m.tracks {
		if track.Problem == options.Problem {
			m.track = i
		}
	}
	return m
}

func (m *model) Init() tea.Cmd { return m.count() }

func (m *model) Close() {
	if m.job != nil {
		m.job.cancel()
		m.job = nil
	}
}

func (m *model) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		return m.press(msg)
	case tea.MouseMsg:
		return m.click(msg)
	case screen.TickMsg:
		if m.timer.Fired(msg) {
			return m.tick(msg.Now)
		}
	case countedMsg:
		if msg.job == m.job {
			return m.counted(msg)
		}
	case timedMsg:
		if msg.job == m.job {
			return m.timed(msg)
		}
	}
	return nil
}

// begin replaces whatever is running with a new job.
func (m *model) begin(lane int) *job {
	m.Close()
	m.job = &job{lane: lane}
	m.job.ctx, m.job.cancel = context.WithCancel(context.Background())
	return m.job
}

func (m *model) count() tea.Cmd {
	j, track, size := m.begin(0), m.tracks[m.track], m.size
	m.race, m.complaint = nil, ""
	return tea.Batch(m.timer.After(pulse), func() tea.Msg {
		counted, err := track.Count(j.ctx, size, &j.progress)
		return countedMsg{j, counted, err}
	})
}

func (m *model) counted(msg countedMsg) tea.Cmd {
	m.Close()
	if msg.err != nil {
		m.complaint = msg.err.Error()
		return nil
	}
	m.race, m.frame = msg.race, 0
	return m.timeAll()
}

// timeAll times the lanes one after another. The quickest goes first, so that
// there is soon something to see.
func (m *model) timeAll() tea.Cmd {
	for i := range m.race.Lanes {
		m.race.Lanes[i].Timing = race.Timing{}
	}
	return tea.Batch(m.timer.After(screen.Frame), m.time(len(m.race.Lanes)-1))
}

func (m *model) time(lane int) tea.Cmd {
	j, counted, budget := m.begin(lane), m.race, m.budget
	return func() tea.Msg { return timedMsg{j, counted.Time(j.ctx, lane, budget)} }
}

func (m *model) timed(msg timedMsg) tea.Cmd {
	lane, cancelled := m.job.lane, m.job.ctx.Err() != nil
	m.Close()
	m.race.Lanes[lane].Timing = msg.timing
	if lane == 0 || cancelled {
		return nil
	}
	return m.time(lane - 1)
}

func (m *model) tick(now time.Time) tea.Cmd {
	if m.job != nil {
		m.job.began = cmp.Or(m.job.began, now)
		m.job.elapsed = now.Sub(m.job.began)
	}
	switch {
	case m.race != nil && m.frame < sprint:
		m.frame++
		return m.timer.After(screen.Frame)
	case m.job != nil:
		return m.timer.After(pulse)
	}
	return nil
}
