//go:build unix

package check

import (
	"os/exec"
	"syscall"
)

// startTree starts cmd, and returns what kills all that it has started in turn.
// A session of its own makes those one group, and keeps them off the terminal.
func startTree(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	killStrays := adoptStrays(cmd.SysProcAttr)
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails only if none is left
		killStrays()
	}, cmd.Start()
}
