package algos

import "example.com/ratelab/algos/queue"

// line is any queue, with the ring's reads made directly: a call through an
// interface cannot be inlined, and the ring is what real traffic runs on.
type line struct {
	queue.Queue[Time]
	ring *queue.Ring[Time] // nil unless the queue is one
}

func lineOf(q queue.Queue[Time]) line {
	ring, _ := q.(*queue.Ring[Time])
	return line{q, ring}
}

func (l *line) Len() int {
	if l.ring != nil {
		return l.ring.Len()
	}
	return l.Queue.Len()
}

func (l *line) Cap() int {
	if l.ring != nil {
		return l.ring.Cap()
	}
	return l.Queue.Cap()
}

func (l *line) Front() Time {
	if l.ring != nil {
		return l.ring.Front()
	}
	return l.Queue.Front()
}

func (l *line) At(i int) Time {
	if l.ring != nil {
		return l.ring.At(i)
	}
	return l.Queue.At(i)
}
