package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
	"github.com/cellar-games/cellar/games/mines/notation"
	"github.com/cellar-games/cellar/games/mines/solver"
)

type minesInspectCommand struct {
	Board  string `arg:"" name:"file-or-id" help:"An MBF or .mine file, a game ID of Tatham's Mines, or - for standard input."`
	Start  string `placeholder:"X,Y" help:"The first click to grade the board from (default: the ID's own)."`
	Format string `short:"f" default:"json" enum:"json,id,mbf,hex" help:"What to write: ${enum}."`
}

func (c *minesInspectCommand) Run(ctx context.Context, con *console) error {
	board, err := c.read(con)
	if err != nil {
		return err
	}
	if c.Start != "" {
		start, err := parseStart(c.Start, board.Layout.Size())
		if err != nil {
			return err
		}
		board.Start = &start
	}
	switch c.Format {
	case "id":
		_, err = fmt.Fprintln(con.out, notation.FormatGameID(board.Layout, board.Start))
	case "mbf":
		_, err = con.out.Write(notation.FormatMBF(board.Layout))
	case "hex":
		_, err = fmt.Fprintln(con.out, notation.FormatMBFHex(board.Layout))
	default:
		var line boardLine
		if line, err = gradedLine(ctx, board.Layout, board.Start); err == nil {
			err = json.NewEncoder(con.out).Encode(line)
		}
	}
	return err
}

// read takes the argument for the board itself if no file has that name and it
// looks like an ID or a hex paste.
func (c *minesInspectCommand) read(con *console) (notation.Board, error) {
	file, err := con.open(c.Board)
	if err == nil {
		defer file.Close()
		return notation.ReadBoard(file)
	}
	isID := strings.ContainsAny(strings.TrimPrefix(c.Board, filepath.VolumeName(c.Board)), ":#")
	isHex := strings.Trim(c.Board, "0123456789abcdefABCDEF \t\r\n") == ""
	if errors.Is(err, os.ErrPermission) || !isID && !isHex {
		return notation.Board{}, err
	}
	return notation.ReadBoard(strings.NewReader(c.Board))
}

func parseStart(text string, size mines.Size) (mines.Point, error) {
	start, err := mines.ParsePoint(text)
	if err != nil {
		return start, fmt.Errorf("--start: %w", err)
	}
	if !size.Contains(start) {
		return start, fmt.Errorf("--start: the cell %v is off the %d × %d board", start, size.Width, size.Height)
	}
	return start, nil
}

// A boardLine is what generate and inspect print.
type boardLine struct {
	Rows    []string `json:"rows"`
	Start   []int    `json:"start"`
	ThreeBV int      `json:"three_bv"`
	Grade   *string  `json:"grade"`
}

func newBoardLine(layout *mines.Layout, start *mines.Point, grade *string) boardLine {
	line := boardLine{Rows: layout.Rows(), ThreeBV: layout.ThreeBV(), Grade: grade}
	if start != nil {
		line.Start = []int{start.X, start.Y}
	}
	return line
}

// gradedLine leaves the grade null if there is no start, or no telling within the solver's budget.
func gradedLine(ctx context.Context, layout *mines.Layout, start *mines.Point) (boardLine, error) {
	if start == nil {
		return newBoardLine(layout, nil, nil), nil
	}
	grade, err := generate.GradeOf(ctx, layout, *start)
	if errors.Is(err, solver.ErrBudget) {
		return newBoardLine(layout, start, nil), nil
	}
	return newBoardLine(layout, start, new(grade.String())), err
}
