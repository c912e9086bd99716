package check

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// adoptStrays deals with processes that leave their group, as daemons do. They
// become this process's children when their parents die, and the function that
// it returns kills them.
func adoptStrays(attributes *syscall.SysProcAttr) (kill func()) {
	attributes.Pdeathsig = syscall.SIGKILL
	// If the kernel refuses, the group is still killed.
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	return func() {
		for killed := true; killed; {
			killed = false
			for _, pid := range strays() {
				if unix.Kill(pid, unix.SIGKILL) == nil {
					_, _ = unix.Wait4(pid, nil, 0, nil) // its children are now ours
					killed = true
				}
			}
		}
	}
}

// strays lists this process's children in sessions other than its own.
func strays() (pids []int) {
	if unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) == unix.ECHILD {
		return nil
	}
	ours, _ := unix.Getsid(0)
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		var state string
		var parent, group, session int
		_, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &group, &session)
		pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
		if err == nil && parent == os.Getpid() && session != ours {
			pids = append(pids, pid)
		}
	}
	return pids
}
