package check

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func spawned(file string) []int {
	text, _ := os.ReadFile(file)
	return numbers(string(text))
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	for _, child := range []string{"spawn", "spawn-stray"} {
		for _, then := range []string{"silent", "crash", "flood", "hang"} {
			t.Run(child+" then "+then, func(t *testing.T) {
				file := filepath.Join(t.TempDir(), "ids")
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				go func() { // ctrl+c, for the one that hangs
					for then == "hang" && ctx.Err() == nil {
						if time.Sleep(time.Millisecond); len(spawned(file)) > 0 {
							cancel()
						}
					}
				}()
				_, err := tickets().Run(ctx, learner(child, file, then))
				if errors.Is(err, context.Canceled) != (then == "hang") || len(spawned(file)) == 0 {
					t.Fatalf("the error is %v, with the children %v", err, spawned(file))
				}
				for _, pid := range spawned(file) {
					if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
						t.Errorf("process %d is still there", pid)
					}
				}
			})
		}
	}
}
