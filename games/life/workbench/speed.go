package workbench

// A Speed is a place on the speed control, counted from the default.
type Speed int

// The ends of the speed control. At the fastest, steps double each frame.
const (
	Slowest Speed = -4
	Fastest Speed = 9
)

var paces = [Fastest - Slowest + 1]struct{ frames, generations int }{
	{1, 1}, {2, 1}, {4, 1}, {8, 1}, {15, 1}, {30, 1}, {60, 1}, {60, 2}, {60, 4},
	{32, 1 << 5}, {32, 1 << 8}, {32, 1 << 11}, {32, 1 << 15}, {10, 0},
}

// Pace returns the frames in a second and the generations in a frame, which
// are 0 when they double.
func (s Speed) Pace() (frames, generations int) {
	pace := paces[min(max(s, Slowest), Fastest)-Slowest]
	return pace.frames, pace.generations
}
