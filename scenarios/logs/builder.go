package logs

import (
	"fmt"

	"example.com/ratelab/sim"
)

// A batch is handed over once it has batchRequests, or batchBytes of keys.
const batchRequests, batchBytes = 8 << 10, 1 << 20

var errKeyBytes = fmt.Errorf("the keys are too large: at most %d GiB in all", maxKeyBytes>>30)

// batch is requests whose keys are still text.
type batch struct {
	requests []request
	keys     []byte // end to end
	order    dateOrder
	err      error // from building it
}

type request struct {
	reading
	keyBytes int
}

func (b *batch) add(when reading, key []byte) {
	b.requests, b.keys = append(b.requests, request{when, len(key)}), append(b.keys, key...)
}

func (b *batch) full() bool { return len(b.requests) >= batchRequests || len(b.keys) >= batchBytes }

// builder adds one batch to a stream while the next is being read, since
// looking keys up takes as long as all the rest of reading.
type builder struct {
	stream   sim.Stream
	keyBytes int
	// built has the last batch, once the stream does.
	built chan *batch
}

func newBuilder() *builder {
	b := &builder{built: make(chan *batch, 1)}
	b.built <- new(batch)
	return b
}

// exchange starts to build from a batch, and returns an empty one.
func (b *builder) exchange(next *batch) (*batch, error) {
	last := <-b.built
	if last.err != nil {
		return nil, last.err
	}
	go func() {
		next.err = b.build(next)
		b.built <- next
	}()
	last.requests, last.keys = last.requests[:0], last.keys[:0]
	return last, nil
}

// finish builds from the last batch, and returns the stream.
func (b *builder) finish(last *batch) (*sim.Stream, error) {
	if _, err := b.exchange(last); err != nil {
		return nil, err
	}
	return &b.stream, (<-b.built).err
}

func (b *builder) build(from *batch) error {
	keys := from.keys
	for _, r := range from.requests {
		known := b.stream.Keys()
		item := sim.Item{At: r.at, Key: b.stream.Key(keys[:r.keyBytes])}
		keys = keys[r.keyBytes:]
		if b.stream.Keys() > known {
			b.keyBytes += r.keyBytes
		}
		if from.order == monthFirst {
			item.At = r.swapped
		}
		b.stream.Add(item)
	}
	if b.keyBytes > maxKeyBytes {
		return errKeyBytes
	}
	return nil
}
