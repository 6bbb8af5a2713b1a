package replayfile_test

import (
	"fmt"
	"time"

	"github.com/cellar-games/cellar/games/mines/replayfile"
)

func ExampleRead() {
	const file = `Width: 3
Height: 2
Mines: 1
SquareSize: 20
Board:
*00
000
-0.08 lc (45 12)
0.00 lr (47 13)
0.70 mv (30 25)
1.41 lc (11 31)
1.50 lr (10 33)`
	replay, err := replayfile.Read([]byte(file), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s", replayfile.FormatRAWVF(replay.Game))
	// Output:
	// RawVF_Version: Rev6
	// Program: Cellar
	// Level: Custom
	// Width: 3
	// Height: 2
	// Mines: 1
	// Marks: Off
	// Time: 1.500
	// BBBV: 2
	// Mode: Classic
	// Board:
	// *00
	// 000
	// Events:
	// 0.000 lc 3 1 (40 8)
	// 0.000 lr 3 1 (40 8)
	// 1.500 lc 1 2 (8 24)
	// 1.500 lr 1 2 (8 24)
}
