package textfile_test

import (
	"fmt"

	"github.com/cellar-games/cellar/games/internal/textfile"
)

func ExampleDecode() {
	text, _ := textfile.Decode([]byte("\xef\xbb\xbfone\r\ntwo\r"))
	fmt.Printf("%q\n", text)
	// Output: "one\ntwo\n"
}
