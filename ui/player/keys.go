package player

import (
	"slices"
	"unicode"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui/screen"
)

var (
	playKey     = screen.As(screen.Space, "play or pause")
	continueKey = screen.As(screen.Enter, "continue")
	stepKey     = screen.Bind("← →", "step", "left", "right")
	nextKey     = screen.Bind("n", "next", "n")
	previousKey = screen.Bind("p", "previous", "p")
	itemKey     = screen.Bind("n p", "request", "n", "p")
	fasterKey   = screen.Bind("+", "faster", "+", "=")
	slowerKey   = screen.Bind("-", "slower", "-", "_")
	speedKey    = screen.Bind("+ -", "speed", "+", "-")

	numberKey   = screen.Bind(":", "request N", ":")
	disagreeKey = screen.Bind("d", "next disagreement", "d")
	denialKey   = screen.Bind("x", "next denial", "x")
	worstKey    = screen.Bind("w", "worst moment", "w")

	focusBackKey = screen.Bind("shift+tab", "previous lane", "shift+tab")
	codeKey      = screen.Bind("c", "code", "c")
	lanesKey     = screen.Bind("a", "algorithms", "a")
	followKey    = screen.Bind("f", "follow a key", "f")
	hintKey      = screen.Bind("H", "hint", "H")

	typeKey   = screen.Bind("i", "type", "i")
	liveKey   = screen.Bind("t", "tap live", "t")
	undoKey   = screen.Bind("u", "undo a line", "u")
	saveKey   = screen.Bind("s", "save", "s")
	cancelKey = screen.As(screen.Escape, "cancel")
	reloadKey = screen.Bind("r", "reload the file", "r")
)

func when(enabled bool, binding key.Binding) key.Binding {
	binding.SetEnabled(enabled)
	return binding
}

// Keys returns the keys that work just now.
func (m *Model) Keys() screen.Keys {
	if m.cancellable() {
		return screen.Keys{Short: []key.Binding{cancelKey}, Captured: true}
	}
	if m.dialog != nil {
		return screen.Keys{Short: m.dialog.keys(), Captured: true}
	}
	follow, hint := when(canFollow(m.scenario), followKey), when(m.hints != nil, hintKey)
	return screen.Keys{Short: m.hintLine(follow, hint), Full: []screen.Group{
		{Title: "Play", Bindings: []key.Binding{
			playKey, screen.As(continueKey, "play to the next stop"), screen.Bind("→ ←", "a step on, back (l h)", "l"),
			screen.As(itemKey, "next, previous request"), screen.As(speedKey, "faster, slower"),
		}},
		{Title: "Go to", Bindings: []key.Binding{
			screen.Bind("g G", "start, end", "g"), numberKey, disagreeKey, when(m.timed(), denialKey), when(m.timed(), worstKey),
		}},
		{Title: "Look", Bindings: []key.Binding{
			screen.Bind("tab ↑↓", "focus another lane", "tab"), screen.Bind("mouse", "focus, seek or scroll", "mouse"),
			screen.As(codeKey, "show or hide the code"), screen.As(lanesKey, "choose algorithms"), follow, hint,
		}},
		{Title: "Your own stream", Bindings: []key.Binding{
			screen.Bind("i 0-9", "type requests or settings", "i"), when(m.timed(), screen.As(liveKey, "tap requests in real time")),
			undoKey, screen.As(saveKey, "save as a scenario"), reloadKey,
		}},
		{Title: "Marks", Bindings: []key.Binding{
			screen.Bind("+5 «5", "has joined, is leaving", "+"), screen.Bind("[5] ←5", "is being read, has moved", "["),
			screen.Bind("(5)", "is kept, but no longer counts", "("), screen.Bind("!", "allowed over the limit", "!"),
			screen.Bind("███", "a lane's work so far", "█"),
		}},
	}}
}

func (m *Model) hintLine(follow, hint key.Binding) []key.Binding {
	if b, asking := m.asking(); asking {
		return append(m.questionKeys(b), hint, codeKey)
	}
	space := screen.Space
	switch {
	case m.playing():
		return []key.Binding{screen.As(space, "pause"), speedKey, screen.As(continueKey, "skip ahead"), codeKey}
	case m.job != nil:
		return []key.Binding{screen.As(space, "cancel")}
	case m.atEnd():
		space = screen.As(space, "replay")
	}
	first := when(m.beatsShown < len(m.beats), continueKey)
	if m.atEnd() && m.options.Next != nil {
		first = screen.As(continueKey, "next lesson")
	}
	keys := []key.Binding{first, space, stepKey, itemKey, hint, typeKey, codeKey}
	if m.atEnd() {
		keys = []key.Binding{first, typeKey, space, stepKey, itemKey, hint, codeKey}
	}
	if m.scenario.Log != nil {
		keys = []key.Binding{space, itemKey, screen.As(denialKey, "denial"), screen.As(worstKey, "worst"), screen.As(follow, "follow"), typeKey}
	}
	several := len(m.player.Lanes) > 1
	return append(keys, when(several, screen.As(screen.Tab, "lane")), when(several, screen.As(disagreeKey, "disagreement")), lanesKey, speedKey)
}

func (m *Model) press(msg tea.KeyMsg) tea.Cmd {
	if m.cancellable() && key.Matches(msg, cancelKey) {
		m.editor.running.cancel()
		return nil
	}
	if m.dialog != nil {
		return m.dialog.press(msg)
	}
	if b, asking := m.asking(); asking {
		if cmd, handled := m.answer(b, msg); handled {
			return cmd
		}
	}
	switch {
	case key.Matches(msg, playKey):
		return m.togglePlay()
	case key.Matches(msg, continueKey):
		return m.carryOn()
	case key.Matches(msg, fasterKey):
		return m.changeSpeed(+1)
	case key.Matches(msg, slowerKey):
		return m.changeSpeed(-1)
	}
	if handled := m.look(msg); handled {
		return nil
	}
	if act := m.action(msg); act != nil {
		// A second n or p goes on from where the first is heading.
		underWay := m.job
		m.pause()
		if key.Matches(msg, itemKey) {
			m.job = underWay
		}
		return act()
	}
	return nil
}

// look handles the keys that change only what is in view, and so do not pause.
func (m *Model) look(msg tea.KeyMsg) (handled bool) {
	switch {
	case key.Matches(msg, screen.Tab):
		m.focusOn(m.focus + 1)
	case key.Matches(msg, focusBackKey):
		m.focusOn(m.focus - 1)
	case key.Matches(msg, screen.Down):
		m.focusOn(min(m.focus+1, len(m.player.Lanes)-1))
	case key.Matches(msg, screen.Up):
		m.focusOn(max(m.focus-1, 0))
	case key.Matches(msg, codeKey):
		m.codeToggled = !m.codeToggled
		m.reveal()
	case key.Matches(msg, hintKey):
		m.openHint()
	default:
		return false
	}
	return true
}

// action returns what a key that pauses does, or nil.
func (m *Model) action(msg tea.KeyMsg) func() tea.Cmd {
	type action struct {
		key key.Binding
		act func() tea.Cmd
	}
	actions := []action{
		{screen.Right, func() tea.Cmd { return m.stepOn(nil) }},
		{screen.Left, m.stepBack},
		{nextKey, m.nextItem},
		{previousKey, func() tea.Cmd { return m.goTo(m.heading()-1, lastStep, nil) }},
		{screen.Start, func() tea.Cmd { return m.goTo(0, firstStep, nil) }},
		{screen.End, func() tea.Cmd { return m.goTo(m.length(), lastBeat, nil) }},
		{numberKey, m.askNumber},
		{disagreeKey, func() tea.Cmd { return m.find("disagreement", m.player.Disagree) }},
		{when(m.timed(), denialKey), m.findDenial},
		{when(m.timed(), worstKey), m.findWorst},
		{lanesKey, m.chooseLanes},
		{followKey, m.chooseKey},
		{typeKey, m.openPrompt},
		{when(m.timed(), liveKey), m.goLive},
		{undoKey, m.undo},
		{saveKey, m.askPath},
		{reloadKey, m.reload},
	}
	if msg.Paste || len(msg.Runes) == 1 && unicode.IsDigit(msg.Runes[0]) {
		return func() tea.Cmd {
			m.openPrompt()
			return m.dialog.press(msg)
		}
	}
	if i := slices.IndexFunc(actions, func(a action) bool { return key.Matches(msg, a.key) }); i >= 0 {
		return actions[i].act
	}
	return nil
}
