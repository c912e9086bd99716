package practice

import (
	"cmp"

	"example.com/ratelab/algos"
	"example.com/ratelab/algos/probe"
	"example.com/ratelab/algos/queue"
	"example.com/ratelab/algos/view"
)

// whenEmpty never pours back, so each number is moved at most once.
type whenEmpty struct{ stacks queue.TwoStack[Number] }

func (s *whenEmpty) Next(op Number, p *probe.Probe) (Number, bool) {
	if op != Take {
		s.stacks.Push(op, p)
		p.Step(joined, int64(op))
		return 0, false
	}
	front := s.stacks.Pop(p)
	p.Step(taken, int64(front))
	return front, true
}

func (s *whenEmpty) Held() algos.Held { return held(&s.stacks) }

func (s *whenEmpty) Clone() Solver {
	return &whenEmpty{queue.TwoStack[Number]{In: s.stacks.In.Copy(), Out: s.stacks.Out.Copy()}}
}

func (s *whenEmpty) look(e probe.Event) queue.Look[Number] {
	look := queue.Look[Number]{Text: Number.plain}
	if e.Step == joined {
		look.Focus, look.Mark = s.stacks.Len()-1, view.Joined
	}
	return look
}

func (s *whenEmpty) Draw(e probe.Event) view.Picture {
	picture := s.stacks.Draw(e, s.look(e))
	return drawStacks(picture[0], picture[1], e)
}

func (s *whenEmpty) Explain(e probe.Event) string {
	return cmp.Or(explainOperation(e, s.stacks.In.Len(), s.stacks.Out.Len()), s.stacks.Explain(e, s.look(e)))
}
