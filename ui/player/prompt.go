package player

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/algos/view"
	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

// dialog is something that takes every key until it is closed.
type dialog interface {
	press(tea.KeyMsg) tea.Cmd
	keys() []key.Binding
	lines(width, height int) []string
}

var (
	closeKey   = screen.As(screen.Escape, "close")
	earlierKey = screen.Bind("↑↓", "history", "up")
	laterKey   = screen.Bind("↓", "later", "down")
)

// prompt is a line of input, with a line under it that says what it would do.
type prompt struct {
	m       *Model
	input   textinput.Model
	hints   []key.Binding
	explain func(text string) (string, error)
	submit  func(text string) tea.Cmd
	// recalls says that the arrows go through the history, and back how far.
	recalls bool
	back    int
}

func (p *prompt) keys() []key.Binding { return append(slices.Clip(p.hints), closeKey) }

func (p *prompt) press(msg tea.KeyMsg) tea.Cmd {
	switch pasted := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(msg.Runes)); {
	case key.Matches(msg, closeKey):
		p.m.dialog = nil
	case key.Matches(msg, screen.Enter):
		return p.submit(p.input.Value())
	case p.recalls && strings.Contains(pasted, "\n"):
		return p.submit(p.input.Value() + pasted)
	case p.recalls && key.Matches(msg, earlierKey):
		p.recall(+1)
	case p.recalls && key.Matches(msg, laterKey):
		p.recall(-1)
	default:
		p.input.Width = p.m.width - theme.Width(p.input.Prompt) - 3
		p.input, _ = p.input.Update(msg)
	}
	return nil
}

func (p *prompt) recall(by int) {
	history := p.m.editor.history
	back := min(max(p.back+by, 0), len(history))
	if back == p.back {
		return
	}
	p.back = back
	if back == 0 {
		p.input.Reset()
		return
	}
	p.input.SetValue(history[len(history)-back])
	p.input.CursorEnd()
}

func (p *prompt) lines(width, _ int) []string {
	below := p.m.notice
	if below.text == "" {
		meaning, err := p.explain(p.input.Value())
		below = notice{theme.Faint, meaning}
		if err != nil {
			below = notice{theme.Notice, err.Error()}
		}
	}
	return append([]string{p.input.View()}, theme.Indent("  ", theme.Wrap(below.ink, view.Safe(below.text), width-2))...)
}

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

func (m *Model) askNumber() tea.Cmd {
	parse := func(text string) (int, error) {
		n, err := strconv.Atoi(strings.NewReplacer(",", "", " ", "").Replace(text))
		if err != nil || n < 0 || n > m.length() {
			return 0, fmt.Errorf("a number from 1 to %s", view.Number(m.length()))
		}
		return n, nil
	}
	m.dialog = &prompt{
		m: m, input: theme.Input("Go to "+m.itemWord()+" › ", ""), hints: []key.Binding{screen.As(screen.Enter, "go")},
		explain: func(text string) (string, error) {
			n, err := parse(text)
			return view.Number(n) + " of " + view.Number(m.length()), err
		},
		submit: func(text string) tea.Cmd {
			n, err := parse(text)
			if err != nil {
				m.fail(fmt.Errorf("that is not %w", err))
				return nil
			}
			m.dialog = nil
			return m.goTo(n, lastStep, nil)
		},
	}
	return nil
}

// askPath saves the draft. A file that exists takes a second enter to replace.
func (m *Model) askPath() tea.Cmd {
	p := &prompt{m: m, input: theme.Input("Save as › ", ""), hints: []key.Binding{screen.As(screen.Enter, "save")}}
	p.input.SetValue("my-scenario.txt")
	p.explain = func(string) (string, error) { return "A scenario file, which ratelab play opens again.", nil }
	draft, refused := m.draft, ""
	p.submit = func(path string) tea.Cmd {
		path = strings.TrimSpace(path)
		if path == "" {
			m.fail(errors.New("give the file a name"))
			return nil
		}
		overwrite := path == refused
		return m.change(m.following, false, func(context.Context) error { return draft.Save(withHome(path), overwrite) }, func(err error) tea.Cmd {
			if errors.Is(err, fs.ErrExist) {
				refused = path
				err = fmt.Errorf("%s exists: press enter again to replace it, or change the name", path)
			} else if err == nil && m.dialog == p {
				m.dialog = nil
			}
			return m.report(err, "Saved as "+path+".")
		})
	}
	m.dialog = p
	return nil
}

// withHome does for a leading ~/ what a shell would.
func withHome(path string) string {
	rest, tilde := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); tilde && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
