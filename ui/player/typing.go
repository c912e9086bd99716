package player

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

// undoWord is typed at the prompt, where u is only a letter.
const undoWord = "undo"

func (m *Model) openPrompt() tea.Cmd {
	p := &prompt{m: m, input: theme.Input("› ", ""), recalls: true, explain: m.preview}
	p.hints = []key.Binding{screen.As(screen.Enter, "send"), earlierKey, screen.Bind(undoWord, "takes back a line", undoWord)}
	p.submit = func(line string) tea.Cmd {
		switch strings.ToLower(strings.TrimSpace(line)) {
		case "":
			return nil
		case undoWord:
			p.input.Reset()
			return m.undo()
		}
		entered := p.input.Value()
		return m.add(line, true, func(err error) tea.Cmd {
			if err == nil {
				m.editor.history, p.back = append(m.editor.history, line), 0
				p.input.SetValue(strings.TrimPrefix(p.input.Value(), entered))
			}
			return m.reportError(err)
		})
	}
	m.dialog = p
	return nil
}

func (m *Model) preview(line string) (string, error) {
	switch word := strings.ToLower(strings.TrimSpace(line)); {
	case word == undoWord:
		return "take back the last line", nil
	case word != "":
		return m.draft.Preview(line)
	case m.timed():
		return "Try  1 2 3 100 101   or  99x5   0..300 every 20   alice@5   limit 5/1s", nil
	}
	return "Type the next values, such as  3 1 2", nil
}
