//go:build !linux

package check

import "os/exec"

func detach(*exec.Cmd) {}
