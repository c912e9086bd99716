package player

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui/screen"
	"example.com/ratelab/ui/theme"
)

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
