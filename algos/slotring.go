package algos

import (
	"iter"
	"slices"
)

// stamp numbers the slices of time that slots stand for, from time zero.
type stamp int64

// slot counts the requests in one slice of time.
type slot struct {
	index int
	stamp stamp
	count int
}

const (
	slotBytes       = 16 // a stamp and a count
	storedSlotBytes = 24
	// maxSparseSlots keeps inserts into a sparse ring short.
	maxSparseSlots = 2048
)

// slotRing is the array behind circular-counter, with two shortcuts. It stores
// only the slots that were written, since most keys use few of their thousand,
// and it keeps a running sum, so that a question need not read them all.
type slotRing struct {
	size   int
	stored []slot // by index
	oldest stamp  // sum covers the slots from this stamp on
	sum    int
	newest stamp // of the slots that hold a count
}

func (r *slotRing) index(s stamp) int { return int(s % stamp(r.size)) }

// find returns where slot i is stored, or would be.
func (r *slotRing) find(i int) (place int, found bool) {
	// At most size − len(stored) slots before i are missing.
	low, high := max(i-(r.size-len(r.stored)), 0), min(i, len(r.stored))
	for low < high {
		if middle := (low + high) / 2; r.stored[middle].index < i {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(r.stored) && r.stored[low].index == i
}

// get returns the slot that s falls in, which may hold an older stamp.
func (r *slotRing) get(s stamp) slot {
	i := r.index(s)
	if place, found := r.find(i); found {
		return r.stored[place]
	}
	return slot{index: i}
}

// claim returns the slot in which one request at s is about to be counted, and
// brings the running sum up to date for that.
func (r *slotRing) claim(s stamp) *slot {
	r.sum = r.sumFrom(s-stamp(r.size)+1) + 1
	r.newest = max(r.newest, s)
	i := r.index(s)
	place, found := r.find(i)
	switch {
	case found:
	case len(r.stored) < maxSparseSlots:
		r.stored = slices.Insert(r.stored, place, slot{index: i})
	default:
		r.spread()
		place = i
	}
	claimed := &r.stored[place]
	if claimed.count == 0 { // never written, so there is nothing to overwrite
		claimed.stamp = s
	}
	return claimed
}

func (r *slotRing) spread() {
	all := make([]slot, r.size)
	for i := range all {
		all[i].index = i
	}
	for _, s := range r.stored {
		all[s.index] = s
	}
	r.stored = all
}

// counted yields the slots that the sum covers, oldest first, as far as the
// stamp before end.
func (r *slotRing) counted(end stamp) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		first := r.index(r.oldest)
		place, _ := r.find(first)
		for range r.stored {
			if place == len(r.stored) {
				place = 0
			}
			s := r.stored[place]
			ahead := s.index - first
			if ahead < 0 {
				ahead += r.size
			}
			if stamp(ahead) >= end-r.oldest || s.stamp >= r.oldest && !yield(s) {
				return
			}
			place++
		}
	}
}

// sumFrom totals the slots from oldest on, by taking off those that have gone
// stale since it was last asked.
func (r *slotRing) sumFrom(oldest stamp) int {
	if oldest > r.newest {
		r.oldest, r.sum = oldest, 0
	} else if oldest > r.oldest {
		for stale := range r.counted(oldest) {
			r.sum -= stale.count
		}
		r.oldest = oldest
	}
	return r.sum
}
