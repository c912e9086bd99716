package cli

import (
	"context"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/ratelab/ui"
	"example.com/ratelab/ui/screen"
)

// panickingScreen stands for a screen with a fault in it.
type panickingScreen struct{}

func (panickingScreen) Init() tea.Cmd     { return nil }
func (panickingScreen) View() []string    { return []string{"ready"} }
func (panickingScreen) Keys() screen.Keys { return screen.Keys{} }
func (panickingScreen) Unsaved() string   { return "1 2 3" }

func (panickingScreen) Update(msg tea.Msg) tea.Cmd {
	if _, pressed := msg.(tea.KeyMsg); pressed {
		panic("a fault")
	}
	return nil
}

func showPanickingScreen() {
	if ui.Run(context.Background(), panickingScreen{}) != nil {
		os.Exit(exitFailed)
	}
}
