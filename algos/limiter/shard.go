package limiter

import (
	"math/bits"
	"strings"
	"sync"

	"example.com/ratelab/algos"
)

// occupied is set in every key's hash, so that zero can mean a free slot.
const occupied = 1 << 63

// shard is a lock and a hash table with linear probing. Unlike a Go map, it
// reuses the hash that chose the shard, lets a state be changed where it lies,
// and gives memory back when keys go. It fills one cache line.
type shard struct {
	sync.Mutex
	slots []slot // none, or a power of two of which some are free
	held  int
	// floor is a time by which every key dropped from here was idle. A key that
	// is not held may be one of those, so its clock starts no earlier.
	floor      algos.Time
	untilSweep int
	_          [8]byte
}

type slot struct {
	hash   uint64
	key    string
	client algos.Client
}

// find returns the key's state, or nil.
func (s *shard) find(hash uint64, key string) *algos.Client {
	if s.held == 0 {
		return nil
	}
	for i := hash >> shardBits; ; i++ {
		switch slot := s.slot(i); {
		case slot.hash == hash && slot.key == key:
			return &slot.client
		case slot.hash == 0:
			return nil
		}
	}
}

func (s *shard) slot(i uint64) *slot { return &s.slots[i&uint64(len(s.slots)-1)] }

// full reports whether one more key would take over three quarters of the slots.
func (s *shard) full() bool { return 4*(s.held+1) > 3*len(s.slots) }

// add stores a new key in a shard that is not full.
func (s *shard) add(hash uint64, key string, client algos.Client) *algos.Client {
	client.Count(s.floor, nil) // a question sets the clock
	s.held++
	// The key may be a small part of a large string, which a copy lets go.
	return &s.place(slot{hash, strings.Clone(key), client}).client
}

func (s *shard) place(entry slot) *slot {
	i := entry.hash >> shardBits
	for s.slot(i).hash != 0 {
		i++
	}
	*s.slot(i) = entry
	return s.slot(i)
}

// sweep drops the idle keys, and fits the table to the rest and spare more.
func (s *shard) sweep(expiry expiry, now algos.Time, spare int) {
	before := s.held
	for i := range s.slots {
		slot := &s.slots[i]
		if slot.hash == 0 {
			continue
		}
		if since, idle := expiry.idleSince(&slot.client, now); idle {
			s.floor = max(s.floor, since)
			s.held--
			slot.hash = 0
		}
	}
	if s.held < before || spare > 0 {
		s.rebuild(s.held + spare)
	}
}

// rebuild moves the keys to a table that n of them fill by half at most.
func (s *shard) rebuild(n int) {
	old := s.slots
	s.slots = nil
	if n > 0 {
		s.slots = make([]slot, 2<<bits.Len(uint(n-1)))
	}
	for _, entry := range old {
		if entry.hash != 0 {
			s.place(entry)
		}
	}
}
