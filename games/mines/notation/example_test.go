package notation_test

import (
	"fmt"
	"strings"

	"github.com/cellar-games/cellar/games/mines/notation"
)

func ExampleReadBoard() {
	board, err := notation.ReadBoard(strings.NewReader("5x5:4,1,mc0d9b58"))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(board.Start, board.Layout.Rows())
	fmt.Println(notation.FormatMBFHex(board.Layout))
	// Output:
	// 4,1 [..*.. .*... ..... ...** .....]
	// 05 05 00 04 02 00 01 01 03 03 04 03
}
