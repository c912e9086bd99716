//go:build unix

package cli

import (
	"strings"
	"syscall"
	"testing"

	xterm "github.com/charmbracelet/x/term"
)

const (
	enterScreen = "\x1b[?1049h"
	leaveScreen = "\x1b[?1049l"
	showCursor  = "\x1b[?25h"
	mouseOn     = "\x1b[?1002h"
	mouseOff    = "\x1b[?1002l"
)

func (term terminal) press(t *testing.T, keys string) {
	t.Helper()
	if _, err := term.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

func (term terminal) modes(t *testing.T) xterm.State {
	t.Helper()
	state, err := xterm.GetState(term.Fd())
	if err != nil {
		t.Fatal(err)
	}
	return *state
}

func TestEveryWayOutRestoresTheTerminalAndKeepsTheStream(t *testing.T) {
	const sandbox = "ratelab play --algos deque --send 0"
	tests := []struct {
		name, command, keys string
		signal              syscall.Signal
	}{
		{name: "quit", command: sandbox, keys: "qq"},
		{name: "ctrl+c", command: sandbox, keys: "\x03"},
		{name: "SIGTERM", command: sandbox, signal: syscall.SIGTERM},
		{name: "SIGINT", command: sandbox, signal: syscall.SIGINT},
		{name: "panic", command: "panicking-screen", keys: "x"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			term := inTerminal(t, "read go; exec "+test.command)
			before := term.modes(t)
			term.press(t, "\n")
			term.await(t, "ready")
			if test.command == sandbox {
				term.press(t, "1 2 3\r")
				term.await(t, "the end")
				term.press(t, "\x1b")
				term.await(t, "replay")
			}
			term.press(t, test.keys)
			if test.signal != 0 {
				if err := term.cmd.Process.Signal(test.signal); err != nil {
					t.Fatal(err)
				}
			}
			shown := term.await(t, "not saved:\r\n1 2 3")
			for _, undo := range []string{leaveScreen, showCursor, mouseOff} {
				if !strings.Contains(shown, undo) {
					t.Errorf("%q was never sent: %q", undo, shown)
				}
			}
			if term.modes(t) != before {
				t.Error("the terminal's modes were not put back")
			}
			term.finish(t, "")
		})
	}
}

func TestSuspendGivesTheTerminalBack(t *testing.T) {
	// With job control, the shell goes on when the program stops.
	term := inTerminal(t, "set -m; ratelab play boundary-burst; echo at the shell; fg")
	term.await(t, "paused")
	term.press(t, "\x1a")
	if shown := term.await(t, "at the shell"); !strings.Contains(shown, leaveScreen) {
		t.Errorf("the screen was not left: %q", shown)
	}
	term.await(t, enterScreen)
	term.await(t, mouseOn)
	if status := term.finish(t, "q"); status != exitFine {
		t.Errorf("the exit status is %d", status)
	}
}
