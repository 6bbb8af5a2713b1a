package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by the linker in a release build.
var release string

type versionCommand struct{}

func (versionCommand) Run(con *console) error {
	details := []string{runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				details = append(details, fmt.Sprintf("commit %.12s", setting.Value))
			}
		}
	}
	_, err := fmt.Fprintf(con.out, "cellar %s (%s)\n", buildVersion(), strings.Join(details, ", "))
	return err
}

// buildVersion falls back on what the go command made of the git history.
func buildVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "development"
}
