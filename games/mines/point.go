package mines

import (
	"fmt"
	"strconv"
	"strings"
)

// A Point names a cell, counted from 0 at the top left.
type Point struct{ X, Y int }

// String gives the form that [ParsePoint] reads.
func (p Point) String() string { return strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) }

// Name gives the cell as players say it: lettered column, then row from 1, as in "M11".
func (p Point) Name() string { return ColumnName(p.X) + strconv.Itoa(p.Y+1) }

// ColumnName letters a column as a spreadsheet does: A to Z, then AA.
func ColumnName(x int) string {
	letter := string(rune('A' + x%26))
	if x < 26 {
		return letter
	}
	return ColumnName(x/26-1) + letter
}

// ParsePoint reads "x,y".
func ParsePoint(text string) (Point, error) {
	column, row, _ := strings.Cut(text, ",")
	x, errX := strconv.Atoi(strings.TrimSpace(column))
	y, errY := strconv.Atoi(strings.TrimSpace(row))
	if errX != nil || errY != nil {
		return Point{}, fmt.Errorf("the cell %.40q is not two whole numbers, as in 3,4", text)
	}
	return Point{x, y}, nil
}
