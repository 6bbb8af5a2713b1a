package steps

import "fmt"

// Opener selects the controls that open one of Life's dialogs.
func Opener(dialog string) string {
	return fmt.Sprintf(`[href$="#%s"]`, dialog)
}

// Pen selects the input that chooses a state to draw with.
func Pen(state int) string { return fmt.Sprintf("#life-palette [value='%d']", state) }
