package race

import (
	"slices"
	"time"
	"unicode"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/sim/race"
	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

var (
	sizes = []int{
		race.MinSize, 300, 1000, 3000, 10_000, 30_000, 60_000, 100_000, 300_000, race.DefaultSize,
		1_200_000, 3_000_000, race.MaxSize,
	}
	budgets = []time.Duration{race.DefaultBudget, 10 * time.Second, time.Minute, 5 * time.Minute}
)

var (
	resizeKey          = screen.Bind("← →", "n", "left", "right")
	typeSizeKey        = screen.Bind("i", "type n", "i")
	nextProblemKey     = screen.As(screen.Tab, "problem")
	previousProblemKey = screen.Bind("shift+tab", "previous problem", "shift+tab")
	scaleKey           = screen.Bind("v", "log/linear", "v")
	budgetKey          = screen.Bind("b", "budget", "b")
)

func (m *model) Keys() screen.Keys {
	if m.prompt != nil {
		return screen.Keys{Captured: true, Short: []key.Binding{screen.As(screen.Enter, "race"), screen.As(screen.Escape, "cancel")}}
	}
	space := screen.As(screen.Space, "again")
	if m.job != nil {
		space = screen.As(screen.Space, "stop")
	}
	return screen.Keys{
		Short: []key.Binding{resizeKey, nextProblemKey, scaleKey, space, budgetKey, typeSizeKey},
		Full: []screen.Group{{Title: "The race", Bindings: []key.Binding{
			screen.As(resizeKey, "a smaller or larger input"), screen.As(typeSizeKey, "type its size (or just a digit)"),
			screen.As(nextProblemKey, "next problem"), previousProblemKey, screen.As(scaleKey, "log or linear scale"),
			screen.As(screen.Space, "stop, or run again"), screen.As(budgetKey, "change the time that each lane gets"),
		}}},
	}
}

func (m *model) press(msg tea.KeyMsg) tea.Cmd {
	switch {
	case m.prompt != nil:
		return m.editSize(msg)
	case key.Matches(msg, screen.Left):
		i, _ := slices.BinarySearch(sizes, m.size)
		return m.choose(m.track, sizes[max(i-1, 0)])
	case key.Matches(msg, screen.Right):
		i, _ := slices.BinarySearch(sizes, m.size+1)
		return m.choose(m.track, sizes[min(i, len(sizes)-1)])
	case key.Matches(msg, nextProblemKey):
		return m.choose((m.track+1)%len(m.tracks), m.size)
	case key.Matches(msg, previousProblemKey):
		return m.choose((m.track+len(m.tracks)-1)%len(m.tracks), m.size)
	case key.Matches(msg, scaleKey):
		m.logScale, m.frame = !m.logScale, 0
		return m.timer.After(screen.Frame)
	case key.Matches(msg, budgetKey):
		i, _ := slices.BinarySearch(budgets, m.budget+1)
		m.budget = budgets[i%len(budgets)]
		return m.again()
	case key.Matches(msg, screen.Space) && m.job != nil && m.race == nil:
		m.Close() // a count has nothing to report, so it is not waited for
	case key.Matches(msg, screen.Space) && m.job != nil:
		m.job.cancel()
	case key.Matches(msg, screen.Space):
		return m.again()
	case key.Matches(msg, typeSizeKey):
		m.prompt = new(theme.Input("n = ", "600k"))
	case msg.Type == tea.KeyRunes && unicode.IsDigit(msg.Runes[0]):
		m.prompt = new(theme.Input("n = ", ""))
		return m.editSize(msg)
	}
	return nil
}

func (m *model) choose(track, size int) tea.Cmd {
	if track == m.track && size == m.size {
		return nil
	}
	m.track, m.size = track, size
	return m.count()
}

func (m *model) again() tea.Cmd {
	if m.race == nil {
		return m.count()
	}
	return m.timeAll()
}

func (m *model) editSize(msg tea.KeyMsg) (cmd tea.Cmd) {
	m.complaint = ""
	switch {
	case key.Matches(msg, screen.Escape):
		m.prompt = nil
	case key.Matches(msg, screen.Enter):
		size, err := ParseSize(m.prompt.Value())
		if err != nil {
			m.complaint = err.Error()
			return nil
		}
		m.prompt = nil
		return m.choose(m.track, size)
	default:
		*m.prompt, cmd = m.prompt.Update(msg)
	}
	return cmd
}

// click chooses the problem whose name is under the mouse.
func (m *model) click(msg tea.MouseMsg) tea.Cmd {
	if msg.Action != tea.MouseActionPress || msg.Button != tea.MouseButtonLeft || msg.Y != m.tabsRow() {
		return nil
	}
	end := 0
	for i, tab := range m.tabs() {
		end += theme.Width(tab)
		if msg.X < end {
			return m.choose(i, m.size)
		}
	}
	return nil
}
