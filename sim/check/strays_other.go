//go:build unix && !linux

package check

import "syscall"

// adoptStrays does nothing: only Linux hands over a process that left its group.
func adoptStrays(*syscall.SysProcAttr) (kill func()) { return func() {} }
