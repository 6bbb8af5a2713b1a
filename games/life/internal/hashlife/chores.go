package hashlife

import "github.com/cellar-games/cellar/games/life/internal/timeslice"

// A chore handles this many items at a time, at about itemCost nanoseconds each.
const choreItems, itemCost = 4096, 15

// A chore is a long job on the tables, done a little at each call. It returns
// the number of items that it handled, which is 0 when it has finished.
type chore func(s *timeslice.Slice) int

func (e *Engine) doChore(s *timeslice.Slice) {
	handled := e.chores[0](s)
	s.Work += int64(handled) * itemCost
	if handled == 0 {
		e.chores[0], e.chores = nil, e.chores[1:]
	}
}

// once is the chore of calling f.
func once(f func(s *timeslice.Slice)) chore {
	return func(s *timeslice.Slice) int { f(s); return 0 }
}

// inPieces is the chore of calling f for consecutive ranges from 0 to count.
func inPieces(count int, f func(first, end int)) chore {
	next := 0
	return func(*timeslice.Slice) int {
		first := next
		next = min(next+choreItems, count)
		f(first, next)
		return next - first
	}
}
