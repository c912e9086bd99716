package theme

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
)

// Input returns a focused line of input. Its cursor does not blink, so that a
// screen that is waiting does no work.
func Input(prompt, placeholder string) textinput.Model {
	input := textinput.New()
	input.Prompt, input.PromptStyle = prompt, Title.Style()
	input.Placeholder, input.PlaceholderStyle = placeholder, Faint.Style()
	input.Cursor.SetMode(cursor.CursorStatic)
	input.Focus()
	return input
}
