package limiter_test

import (
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/limiter"
)

func rule(limit int, window time.Duration) []limiter.Rule {
	return []limiter.Rule{{Limit: limit, Window: window}}
}

func build(tb testing.TB, config limiter.Config) *limiter.Limiter {
	tb.Helper()
	l, err := limiter.New(config)
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// sweepAll makes enough calls at t for every shard of a small limiter to be swept.
func sweepAll(l *limiter.Limiter, t time.Time) {
	for range 40_000 {
		l.CountAt("sweeper", t)
	}
}

func TestBadSettingsAreErrors(t *testing.T) {
	good := rule(1, time.Second)
	for want, config := range map[string]limiter.Config{
		"no limit":           {},
		"at least 1":         {Rules: rule(0, time.Second)},
		"longer than zero":   {Rules: rule(1, -time.Second)},
		"too large":          {Rules: rule(1, math.MaxInt64)},
		"choose from":        {Rules: good, Algorithm: "leaky"},
		"wrong on purpose":   {Rules: good, Algorithm: "counts-denied"},
		"deque has no burst": {Rules: good, Burst: 5},
		"gcra has no slots":  {Rules: good, Algorithm: "gcra", Slots: 5},
		"burst cannot":       {Rules: good, Algorithm: "gcra", Burst: -1},
		"lateness":           {Rules: good, Lateness: -1},
		"edge":               {Rules: good, Edge: 2},
	} {
		if _, err := limiter.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", config, err, want)
		}
	}
}

func TestRetryAfterSecondsRoundsUp(t *testing.T) {
	for wait, want := range map[time.Duration]int{0: 0, 1: 1, time.Second: 1, time.Second + 1: 2} {
		if got := (limiter.Verdict{RetryAfter: wait}).RetryAfterSeconds(); got != want {
			t.Errorf("%v: got %d, want %d", wait, got, want)
		}
	}
}

func TestTheClockAndGivenTimesAgree(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := build(t, limiter.Config{Rules: rule(1, time.Minute)})
		l.Allow("a")
		time.Sleep(time.Minute - 1)
		want := limiter.Verdict{RetryAfter: 1}
		if own, given := l.Allow("a"), l.AllowAt("a", time.Now()); own != want || given != want {
			t.Errorf("a nanosecond early: got %+v and %+v, want %+v", own, given, want)
		}
		time.Sleep(time.Nanosecond)
		if !l.Allow("a").Allowed {
			t.Error("denied after a whole window")
		}
	})
}

func TestTimesOutOfRangeKeepTheLimit(t *testing.T) {
	for _, name := range limiter.Algorithms() {
		for _, at := range []time.Time{{}, noon.AddDate(5000, 0, 0)} {
			l := build(t, limiter.Config{Algorithm: name, Rules: rule(1, time.Hour)})
			first, second, past := l.AllowAt("a", at), l.AllowAt("a", at), l.AllowAt("a", time.Time{})
			if !first.Allowed || second.RetryAfter <= 0 || past.RetryAfter <= 0 {
				t.Errorf("%s at %v: got %+v, %+v, %+v", name, at, first, second, past)
			}
		}
	}
}

func TestContendingGoroutinesGetExactlyTheLimit(t *testing.T) {
	const limit = 500
	// Another approximate algorithm may allow less than the limit at one instant.
	bursting := []string{"fixed-window", "circular-counter", "weighted-counter", "token-bucket", "gcra"}
	for _, name := range limiter.Algorithms() {
		// The clock stands still in the bubble, so that no bucket refills.
		synctest.Test(t, func(t *testing.T) {
			l := build(t, limiter.Config{Algorithm: name, Rules: rule(limit, time.Hour)})
			atOnce := int64(l.Allow("alone").Remaining + 1)
			if algorithm, _ := algos.Find(name); (algorithm.Kind == algos.Exact || slices.Contains(bursting, name)) && atOnce != limit {
				t.Errorf("%s has room for %d under a limit of %d", name, atOnce, limit)
			}
			var through atomic.Int64
			var group sync.WaitGroup
			for g := range 64 {
				group.Go(func() {
					for i := range 50 {
						if l.Allow("shared").Allowed {
							through.Add(1)
						}
						l.Hit(strconv.Itoa(g*50 + i)) // tables grow meanwhile
					}
				})
			}
			group.Wait()
			if through.Load() != atOnce || l.Len() != 64*50+2 {
				t.Errorf("%s: %d got through, want %d, with %d keys", name, through.Load(), atOnce, l.Len())
			}
		})
	}
}

func heapInUse() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAMillionPassingKeysLeaveMemoryFlat(t *testing.T) {
	l := build(t, limiter.Config{Rules: rule(5, time.Second)})
	const held = 2000 // a key a millisecond, for the window and the lateness
	before := heapInUse()
	for i := range 1_000_000 {
		l.AllowAt(strconv.Itoa(i), noon.Add(time.Duration(i)*time.Millisecond))
		if (i+1)%100_000 != 0 {
			continue
		}
		if grown := heapInUse() - before; l.Len() > 3*held || grown > 2<<20 {
			t.Fatalf("after %d keys, %d are held in %d bytes", i+1, l.Len(), grown)
		}
	}
}

func TestCallsOnOneKeyClearAllIdleKeys(t *testing.T) {
	l := build(t, limiter.Config{Rules: rule(5, time.Second)})
	before := heapInUse()
	for i := range 50_000 {
		l.AllowAt(strconv.Itoa(i), noon)
	}
	sweepAll(l, noon.Add(2*time.Second))
	if grown := heapInUse() - before; l.Len() != 1 || grown > 100<<10 {
		t.Errorf("%d keys are held in %d bytes", l.Len(), grown)
	}
}

func TestALiveKeyIsNeverDropped(t *testing.T) {
	// This bucket takes a hundred windows to refill.
	l := build(t, limiter.Config{Algorithm: "gcra", Burst: 100, Rules: rule(1, time.Second)})
	for range 100 {
		l.AllowAt("a", noon)
	}
	later := noon.Add(50 * time.Second)
	sweepAll(l, later)
	if got := l.CountAt("a", later); got != 50 {
		t.Errorf("count is %d, want 50", got)
	}
}

func TestADroppedKeyCannotReuseItsWindow(t *testing.T) {
	l := build(t, limiter.Config{Rules: rule(1, time.Second)})
	l.AllowAt("a", noon)
	sweepAll(l, noon.AddDate(100, 0, 0))
	if l.Len() != 1 {
		t.Fatalf("%d keys are held, want only the sweeper", l.Len())
	}
	// It is judged when its old window had ended, and not a century on.
	first, second := l.AllowAt("a", noon), l.AllowAt("a", noon)
	if !first.Allowed || second.RetryAfter != 2*time.Second {
		t.Errorf("got %+v and %+v", first, second)
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	for _, name := range []string{"deque", "fixed-window", "weighted-counter", "token-bucket", "gcra"} {
		l := build(t, limiter.Config{Algorithm: name, Rules: append(rule(10, time.Second), rule(50, time.Minute)...)})
		at := noon
		// The mean of many runs is rounded down, which leaves out the runtime's own.
		allocations := testing.AllocsPerRun(30, func() {
			for i := range 10_000 {
				at = at.Add(5 * time.Millisecond)
				l.AllowAt("abcdefgh"[i%8:], at)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}
