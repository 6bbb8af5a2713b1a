package replayfile

import "github.com/cellar-games/cellar/games/mines"

// buttons turns presses and releases into clicks, as the classic programs do.
//
// A flag is set where the right button goes down. A cell opens where the left
// comes up. If both are down, the first to come up chords, and the other then does
// nothing. So holding right and clicking left chords again and again, and one press
// of right can set a flag and go on to chord.
type buttons struct {
	left, right, middle bool // it is down
	shift               bool // left went down with Shift, which makes it chord
	spent               bool // left has chorded, so its release opens nothing

	// idle is set while right is down, and has neither flagged nor chorded. Its
	// release then counts as a click where it went down.
	idle   bool
	idleAt mines.Point
}

// A click is a move without its time, on a cell that may be off the board.
type click struct {
	kind mines.Kind
	at   mines.Point
}

// newButtons has left down if the events begin with its release. Some programs
// start to record only when the clock starts.
func newButtons(events []event) buttons {
	for _, e := range events {
		if e.action != pointerMoved && e.action != earlierFlag && e.action != marksSwitched {
			return buttons{left: e.action == leftUp}
		}
	}
	return buttons{}
}

// resolve names the button and the direction of an action that leaves them open.
func (b *buttons) resolve(a action) action {
	choose := func(condition bool, ifSo, ifNot action) action {
		if condition {
			return ifSo
		}
		return ifNot
	}
	switch a {
	case secondDown:
		return choose(b.left, rightDown, leftDown)
	case leftChanged:
		return choose(b.left, leftUp, leftDown)
	case rightChanged:
		return choose(b.right, rightUp, rightDown)
	case middleChanged:
		return choose(b.middle, middleUp, middleDown)
	default:
		return a
	}
}

// apply returns the click that an action completes, if any.
func (b *buttons) apply(a action, at mines.Point, view mines.View) (c click, clicked bool) {
	switch a = b.resolve(a); a {
	case leftDown, shiftLeftDown:
		b.left, b.spent, b.shift = true, false, a == shiftLeftDown
	case leftUp:
		return b.releaseLeft(at)
	case rightDown:
		canFlag := view.Contains(at) && !view.At(at).IsOpen()
		b.right, b.idle, b.idleAt = true, !b.left && !canFlag, at
		return click{mines.Flag, at}, !b.left && canFlag
	case rightUp:
		return b.releaseRight(at)
	case middleDown:
		b.middle = true
	case middleUp:
		b.middle = false
		return click{mines.Chord, at}, true
	case earlierFlag:
		return click{mines.Flag, at}, true
	default: // no button changed
	}
	return click{}, false
}

func (b *buttons) releaseLeft(at mines.Point) (c click, clicked bool) {
	if b.left && (b.right || b.shift) {
		c, clicked = click{mines.Chord, at}, true
		b.idle = false
	} else if b.left && !b.spent {
		c, clicked = click{mines.Open, at}, true
	}
	b.left, b.shift, b.spent = false, false, false
	return c, clicked
}

func (b *buttons) releaseRight(at mines.Point) (c click, clicked bool) {
	if b.right && b.left {
		c, clicked = click{mines.Chord, at}, true
		b.spent = true
	} else if b.right && b.idle {
		c, clicked = click{mines.Flag, b.idleAt}, true
	}
	b.right, b.idle = false, false
	return c, clicked
}
