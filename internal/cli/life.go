package cli

type lifeCommands struct {
}
