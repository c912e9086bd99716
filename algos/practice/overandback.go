package practice

import "example.com/ratelab/algos/probe"

// overAndBack digs out the oldest number and then puts all the rest back, so
// every take moves the whole queue twice.
type overAndBack struct{ stacks }

func (s *overAndBack) Next(op Number, p *probe.Probe) (Number, bool) {
	if op != Take {
		s.in.push(op, p)
		p.Step(joined, int64(op))
		return 0, false
	}
	s.in.pourInto(&s.out, p)
	front := s.out.pop()
	p.Touch(1)
	p.Step(taken, int64(front))
	s.out.pourInto(&s.in, p)
	return front, true
}

func (s *overAndBack) Clone() Solver { return &overAndBack{s.copy()} }
