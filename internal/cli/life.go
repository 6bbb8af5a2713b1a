package cli

type lifeCommands struct {
	Run      lifeRunCommand      `cmd:"" help:"Advance a pattern and write it in any format."`
	Watch    lifeWatchCommand    `cmd:"" help:"Step through a pattern in the terminal."`
	Identify lifeIdentifyCommand `cmd:"" help:"Say what a pattern is, or what it settles into."`
}
