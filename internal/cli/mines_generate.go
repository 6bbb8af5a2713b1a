package cli

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/generate"
)

type minesGenerateCommand struct {
	sizeFlags
	NoGuess bool   `help:"Make only boards that logic alone clears from the start cell."`
	Grade   string `placeholder:"G" help:"The hardest deduction needed: easy, medium, hard or fiendish. Implies --no-guess."`
	Start   string `placeholder:"X,Y" help:"The first click (default: 3,3, or the middle of a small board)."`
	Count   int    `default:"1" placeholder:"N" help:"How many boards (default: ${default})."`
	seedFlags
	threadFlags
}

func (c *minesGenerateCommand) Run(ctx context.Context, con *console) error {
	order, err := c.order()
	if err != nil {
		return err
	}
	threads := c.threads()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	// Each worker makes every nth board, so taking from them in turn keeps the order.
	type result struct {
		line boardLine
		err  error
	}
	const backlog = 64 // lets the others go on while one worker has a slow board
	results := make([]chan result, threads)
	for worker := range results {
		results[worker] = make(chan result, backlog)
		go func() {
			defer close(results[worker])
			for i := worker; i < c.Count && ctx.Err() == nil; i += threads {
				line, err := order.board(ctx, i)
				select {
				case results[worker] <- result{line, err}:
				case <-ctx.Done():
				}
			}
		}()
	}

	progress, out := con.progress(), bufio.NewWriter(con.out)
	defer progress.clear()
	encoder, watched := json.NewEncoder(out), isTerminal(con.out)
	for i := range c.Count {
		next, ok := <-results[i%threads]
		if !ok || errors.Is(next.err, context.Canceled) {
			next.err = fmt.Errorf("interrupted after %d of %d boards", i, c.Count)
		}
		if next.err != nil {
			return errors.Join(next.err, out.Flush())
		}
		if err := encoder.Encode(next.line); err != nil {
			return err
		}
		// On a terminal the boards themselves are the progress.
		if watched {
			if err := out.Flush(); err != nil {
				return err
			}
		} else {
			progress.report("%d of %d boards", i+1, c.Count)
		}
	}
	return out.Flush()
}

// A boardOrder is the flags of generate, checked.
type boardOrder struct {
	size    mines.Size
	start   mines.Point
	noGuess bool
	grade   generate.Grade
	seed    uint64
}

func (c *minesGenerateCommand) order() (order boardOrder, err error) {
	if c.Count < 0 {
		return order, fmt.Errorf("--count cannot be negative, as %d is", c.Count)
	}
	if order.size, err = c.size(); err != nil {
		return order, err
	}
	if order.grade, err = generate.ParseGrade(c.Grade); err != nil {
		return order, err
	}
	order.noGuess, order.seed = c.NoGuess || c.Grade != "", c.seed()
	order.start = mines.Point{X: min(3, order.size.Width/2), Y: min(3, order.size.Height/2)}
	if c.Start != "" {
		order.start, err = parseStart(c.Start, order.size)
	}
	return order, err
}

// board gives each board a random source of its own, so that it does not matter
// which thread makes it.
func (o boardOrder) board(ctx context.Context, index int) (boardLine, error) {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], o.seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(index))
	random := rand.New(rand.NewChaCha8(key))
	if !o.noGuess {
		return gradedLine(ctx, mines.RandomLayout(o.size, o.start, true, random), &o.start)
	}
	layout, grade, err := generate.NoGuess(ctx, o.size, o.start, o.grade, random)
	if err != nil {
		return boardLine{}, err
	}
	return newBoardLine(layout, &o.start, new(grade.String())), nil
}
