package algos

import (
	"iter"
	"slices"
	"sort"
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
}

// find returns where slot i is stored, or would be.
func (r *slotRing) find(i int) (place int, found bool) {
	if len(r.stored) == r.size {
		return i, true
	}
	place = sort.Search(len(r.stored), func(j int) bool { return r.stored[j].index >= i })
	return place, place < len(r.stored) && r.stored[place].index == i
}

func (r *slotRing) index(s stamp) int { return int(s % stamp(r.size)) }

// get returns the slot that s falls in, which may hold an older stamp.
func (r *slotRing) get(s stamp) slot {
	i := r.index(s)
	if place, found := r.find(i); found {
		return r.stored[place]
	}
	return slot{index: i, stamp: s}
}

func (r *slotRing) set(s slot) {
	place, found := r.find(s.index)
	if !found {
		r.stored = slices.Insert(r.stored, place, slot{index: s.index})
	}
	r.sum += r.share(s) - r.share(r.stored[place])
	r.stored[place] = s
	if !found && len(r.stored) > maxSparseSlots {
		r.spread()
	}
}

func (r *slotRing) share(s slot) int {
	if s.stamp < r.oldest {
		return 0
	}
	return s.count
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

// all yields every slot that could hold a count.
func (r *slotRing) all() iter.Seq[slot] { return slices.Values(r.stored) }

// sumFrom totals the slots from oldest on, by taking off those that have gone
// stale since it was last asked, unless reading them all is less work.
func (r *slotRing) sumFrom(oldest stamp) int {
	if oldest-r.oldest > stamp(len(r.stored)) {
		r.oldest, r.sum = oldest, 0
		for _, s := range r.stored {
			r.sum += r.share(s)
		}
	}
	for ; r.oldest < oldest; r.oldest++ {
		if s := r.get(r.oldest); s.stamp == r.oldest {
			r.sum -= s.count
		}
	}
	return r.sum
}
