package cli

type minesCommands struct {
}
