package limiter

import (
	"hash/maphash"
	"sync/atomic"

	"example.com/ratelab/algos"
)

const (
	// Many shards keep goroutines apart, and keep each sweep short.
	shardBits  = 8
	shardCount = 1 << shardBits

	// A shard's callers sweep after callsPerSweep calls, and callsPerKept more
	// for each key that their last sweep read in vain. So sweeping adds O(1) to
	// a call, and goes fastest when there is most to drop.
	callsPerSweep = 64
	callsPerKept  = 16
)

// keys holds every key's state, in shards with a lock each.
type keys struct {
	seed      maphash.Seed
	newClient func() algos.Client
	expiry    expiry
	shards    *[shardCount]shard
	swept     *atomic.Uint32 // apart, since the other fields are only read
}

func newKeys(newClient func() algos.Client, expiry expiry) keys {
	return keys{maphash.MakeSeed(), newClient, expiry, new([shardCount]shard), new(atomic.Uint32)}
}

func (k *keys) shardOf(key string) (s *shard, hash uint64) {
	hash = maphash.String(k.seed, key) | occupied
	return &k.shards[hash%shardCount], hash
}

// lock returns the key's state, which is the caller's alone until unlock.
func (k *keys) lock(key string, at algos.Time) (*shard, *algos.Client) {
	s, hash := k.shardOf(key)
	s.Lock()
	if client := s.find(hash, key); client != nil {
		return s, client
	}
	if s.full() {
		s.sweep(k.expiry, at, 1)
	}
	return s, s.add(hash, key, k.newClient())
}

func (k *keys) unlock(s *shard, at algos.Time) {
	s.untilSweep--
	due := s.untilSweep == -1
	s.Unlock()
	if due {
		k.sweepNext(s, at)
	}
}

// sweepNext sweeps the shards in turn, so that calls on any key clear them all.
func (k *keys) sweepNext(caller *shard, at algos.Time) {
	next := &k.shards[k.swept.Add(1)%shardCount]
	next.Lock()
	next.sweep(k.expiry, at, 0)
	kept := next.held
	next.Unlock()

	caller.Lock()
	caller.untilSweep = callsPerSweep + callsPerKept*kept
	caller.Unlock()
}

func (k *keys) len() (held int) {
	for i := range k.shards {
		s := &k.shards[i]
		s.Lock()
		held += s.held
		s.Unlock()
	}
	return held
}

// expiry says when a key can be dropped.
type expiry struct {
	window   algos.Time // the longest
	lateness algos.Time
}

// idleSince reports whether client is idle for every call that is within the
// lateness of now, and if so a time by which it had become idle. That time is
// kept close, so that one wild time from a caller cannot drag other keys' clocks
// into the future with it.
func (e expiry) idleSince(client *algos.Client, now algos.Time) (since algos.Time, idle bool) {
	horizon := now - e.lateness
	if !client.Idle(horizon) {
		return 0, false
	}
	for span := e.window; ; span = plus(span, span) {
		since = min(plus(client.Now(), span), horizon)
		if client.Idle(since) {
			return since, true
		}
	}
}
