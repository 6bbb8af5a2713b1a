package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"time"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/replayfile"
)

type minesReplayCommand struct {
	File   string `arg:"" help:"An AVF, RMV, EVF, MVF or RAWVF file, or - for standard input."`
	Format string `short:"f" default:"json" enum:"json,rawvf" help:"What to write: ${enum}."`
}

// A replayLine is the figures of a game.
type replayLine struct {
	Width        int    `json:"width"`
	Height       int    `json:"height"`
	Mines        int    `json:"mines"`
	Outcome      string `json:"outcome"`
	Milliseconds int64  `json:"milliseconds"`
	ThreeBV      int    `json:"three_bv"`
	Solved       int    `json:"solved_three_bv"`
	Left         int    `json:"left"`
	Right        int    `json:"right"`
	Double       int    `json:"double"`
	Openings     int    `json:"openings"`
	Islands      int    `json:"islands"`
	ZiNi         int    `json:"zini"`
}

func (c *minesReplayCommand) Run(ctx context.Context, con *console) error {
	file, err := con.open(ctx, c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, replayfile.MaxBytes+1))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	replay, err := replayfile.Read(data, time.Now())
	if err != nil {
		return err
	}
	if c.Format == "rawvf" {
		_, err = con.out.Write(replayfile.FormatRAWVF(replay.Game))
		return err
	}
	return json.NewEncoder(con.out).Encode(replayLineOf(replay.Game))
}

func replayLineOf(game *mines.Game) replayLine {
	f := game.Figures()
	return replayLine{
		Width: game.Size.Width, Height: game.Size.Height, Mines: game.Size.Mines,
		Outcome: game.Outcome(), Milliseconds: f.Time.Milliseconds(), ThreeBV: f.ThreeBV, Solved: f.Solved,
		Left: f.Left, Right: f.Right, Double: f.Chords, Openings: f.Openings, Islands: f.Islands, ZiNi: f.ZiNi,
	}
}
