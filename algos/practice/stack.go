package practice

import (
	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/queue"
)

// stack is a list whose top is its last item.
type stack struct {
	queue.List[Number]
	filling    probe.Step // what a pour into it is called
	upsideDown bool       // the top is the first item; only the shortcut does this
}

// pourInto moves every number to the other stack, which reverses them. One of
// the two must be empty.
func (s *stack) pourInto(other *stack, p *probe.Probe) {
	n := s.Len()
	if p.Charged() {
		s.turnOver(other, p)
	} else {
		for range n {
			other.Append(s.pop(), p)
		}
	}
	p.MoveEach(other.filling, n)
}

func (s *stack) push(n Number, p *probe.Probe) {
	s.Append(n, p)
	p.Touch(1)
}

func (s *stack) pop() Number {
	if !s.upsideDown {
		return s.TakeLast()
	}
	top := s.Items[0]
	s.Items = s.Items[1:]
	return top
}

// at returns the number i places above the bottom.
func (s *stack) at(i int) Number {
	if s.upsideDown {
		i = s.Len() - 1 - i
	}
	return s.Items[i]
}

func (s *stack) copy() stack { return stack{s.Copy(), s.filling, s.upsideDown} }
