package cli

type minesCommands struct {
	Generate minesGenerateCommand `cmd:"" help:"Make boards, if you like ones that need no guess."`
	Inspect  minesInspectCommand  `cmd:"" help:"Show, grade or convert an MBF board or a game ID of Tatham's Mines."`
	Replay   minesReplayCommand   `cmd:"" help:"Print the figures of a replay file from another program, or convert it to RAWVF."`
	Solve    minesSolveCommand    `cmd:"" help:"Print the exact odds, the best move and a hint for each position."`
	Autoplay minesAutoplayCommand `cmd:"" help:"Let the solver play, and count its wins."`
}
