package minesbench

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/cellar-games/cellar/games/mines/autoplay"
	"github.com/cellar-games/cellar/internal/bench/harness"
)

func (c *Command) wins(ctx context.Context) error {
	var spent time.Duration
	for _, rules := range []struct {
		firstClick string
		record     float64
	}{{"safe", 0.410}, {"opening", 0.543}} {
		out, cpu, err := harness.Output(exec.CommandContext(ctx, c.Cellar, "mines", "autoplay", "--size=30x16", "--mines=99",
			fmt.Sprint("--games=", c.Games), "--first-click="+rules.firstClick, fmt.Sprint("--seed=", c.Seed)))
		if err != nil {
			return err
		}
		var score autoplay.Score
		if err := json.Unmarshal(out, &score); err != nil {
			return err
		}
		spent += cpu
		_, high := score.Interval()
		row{
			fmt.Sprintf("expert games won, %s first click, %s games", rules.firstClick, humanize.Comma(int64(score.Games))),
			score.String(), fmt.Sprintf("%.1f%%", 100*rules.record), high >= rules.record,
		}.print()
	}
	rate := float64(2*c.Games) / spent.Seconds()
	row{"autoplay", humanize.Comma(int64(rate)) + " expert games a CPU second", "100", rate >= 100}.print()
	return nil
}
