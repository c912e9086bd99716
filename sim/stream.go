package sim

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/view"
)

// MaxItems is the most items that a stream can hold.
const MaxItems = 100_000_000

// ErrTooMany is the refusal of a stream longer than MaxItems.
var ErrTooMany = fmt.Errorf("too many requests: at most %s", view.Number(MaxItems))

// Op is what an item asks of a lane.
type Op uint8

// The operations.
const (
	Request Op = iota // check, and record if allowed
	Hit               // record without checking
	Allowed           // check without recording
	Count             // how many are in the window
	Value             // a practice problem's next number, held in At
	Finish            // a practice problem's input is complete
)

// String returns the word for op.
func (op Op) String() string {
	return [...]string{"request", "hit", "allowed", "count", "value", "finish"}[op]
}

// Key numbers a stream's keys in the order that they first appear.
type Key int32

// Item is one entry of a stream.
type Item struct {
	At  algos.Time
	Key Key
	Op  Op
}

// Order says what is done about items that come out of time order.
type Order uint8

// The orders.
const (
	ByTime    Order = iota // sorted, equal times keeping their order
	ByArrival              // taken as given
)

// String returns "time" or "arrival".
func (o Order) String() string { return [...]string{"time", "arrival"}[o] }

// Stream is a sequence of items. The zero value is empty and ready to add to;
// once it has been given to a run it must not change.
//
// It is stored by column, and a column whose entries are all zero is left out,
// so an item takes from 8 to 17 bytes.
type Stream struct {
	times  []algos.Time
	keys   []Key
	ops    []Op
	origin []int32 // each item's position before sorting

	names    []string
	byName   map[string]Key
	newest   algos.Time
	late     int
	requests int
}

// Key returns the number of the key with that name, adding it if it is new.
// Items without a key share the name "". The name is copied.
func (s *Stream) Key(name []byte) Key {
	key, known := s.byName[string(name)]
	if !known {
		if s.byName == nil {
			s.byName = map[string]Key{}
		}
		key = Key(len(s.names))
		s.names = append(s.names, string(name))
		s.byName[s.names[key]] = key
	}
	return key
}

// Grow makes room for n more items, or refuses if that is too many.
func (s *Stream) Grow(n int) error {
	if n < 0 || n > MaxItems-s.Len() {
		return ErrTooMany
	}
	s.times = slices.Grow(s.times, n)
	return nil
}

// Add appends an item, whose key came from [Stream.Key].
func (s *Stream) Add(item Item) {
	s.keys = appendSparse(s.keys, item.Key, s.times)
	s.ops = appendSparse(s.ops, item.Op, s.times)
	s.times = append(s.times, item.At)
	if item.At < s.newest && item.Op < Value {
		s.late++
	}
	s.newest = max(s.newest, item.At)
	if item.Op == Request {
		s.requests++
	}
}

// appendSparse adds to a column that is nil until it has an entry other than zero.
func appendSparse[T Key | Op](column []T, entry T, times []algos.Time) []T {
	if column == nil {
		if entry == 0 {
			return nil
		}
		column = make([]T, len(times), cap(times)+1)
	}
	return append(column, entry)
}

// Len returns the number of items.
func (s *Stream) Len() int { return len(s.times) }

// Item returns the item at position i.
func (s *Stream) Item(i int) Item {
	item := Item{At: s.times[i]}
	if s.keys != nil {
		item.Key = s.keys[i]
	}
	if s.ops != nil {
		item.Op = s.ops[i]
	}
	return item
}

// Times returns every item's time. The caller must not change them.
func (s *Stream) Times() []algos.Time { return s.times }

// Requests returns how many items are requests, and not hits or questions.
func (s *Stream) Requests() int { return s.requests }

// Late returns how many items were given after one with a later time.
func (s *Stream) Late() int { return s.late }

// InOrder reports whether times never decrease.
func (s *Stream) InOrder() bool { return s.late == 0 || s.origin != nil }

// Keys returns the number of different keys.
func (s *Stream) Keys() int { return len(s.names) }

// Keyed reports whether any item has a key of its own.
func (s *Stream) Keyed() bool { return len(s.names) > 1 || len(s.names) == 1 && s.names[0] != "" }

// Name returns a key's name, as the input gave it.
func (s *Stream) Name(key Key) string { return s.names[key] }

// Find returns the key with that name.
func (s *Stream) Find(name string) (Key, bool) {
	key, known := s.byName[name]
	return key, known
}

// Origin returns the position in the input of the item now at position i.
func (s *Stream) Origin(i int) int {
	if s.origin == nil {
		return i
	}
	return int(s.origin[i])
}

// Sorted returns the stream in time order, equal times keeping their order.
func (s *Stream) Sorted() *Stream {
	if s.InOrder() {
		return s
	}
	sorted := *s
	sorted.origin = timeOrder(s.times)
	sorted.times = gather(s.times, sorted.origin)
	sorted.keys = gather(s.keys, sorted.origin)
	sorted.ops = gather(s.ops, sorted.origin)
	return &sorted
}

// timeOrder returns the positions of times in stable order. Dealing them into
// narrow spans of time first leaves only short sorts, whatever the disorder.
func timeOrder(times []algos.Time) []int32 {
	const perSpan = 8
	first := slices.Min(times)
	length := uint64(slices.Max(times) - first)
	shift := bits.Len64(length / uint64(len(times)/perSpan+1))
	span := func(t algos.Time) uint64 { return uint64(t-first) >> shift }

	next := make([]int32, length>>shift+2)
	for _, t := range times {
		next[span(t)+1]++
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	order := make([]int32, len(times))
	for i, t := range times {
		order[next[span(t)]] = int32(i)
		next[span(t)]++
	}
	start := int32(0)
	for _, end := range next {
		slices.SortFunc(order[start:end], func(a, b int32) int {
			return cmp.Or(cmp.Compare(times[a], times[b]), cmp.Compare(a, b))
		})
		start = end
	}
	return order
}

func gather[T algos.Time | Key | Op](column []T, order []int32) []T {
	if column == nil {
		return nil
	}
	gathered := make([]T, len(order))
	for i, from := range order {
		gathered[i] = column[from]
	}
	return gathered
}

// Only returns a stream of one key's items.
func (s *Stream) Only(key Key) *Stream {
	only := new(Stream)
	only.Key([]byte(s.names[key]))
	for i := range s.times {
		if item := s.Item(i); item.Key == key {
			only.Add(Item{At: item.At, Op: item.Op})
		}
	}
	return only
}
