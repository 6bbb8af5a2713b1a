package life

import (
	"cmp"
	"github.com/cellar-games/cellar/games/life/workbench"
	"github.com/cellar-games/cellar/templates"
)

// setOptions changes the options that are posted, and leaves the rest.
func setOptions(req *request) error {
	if req.r.Has("speed") {
		place, err := req.r.Int("speed")
		if err != nil {
			return err
		}
		if places := int(workbench.Fastest - workbench.Slowest); place < 0 || place > places {
			return invalid("the speed must be from 0 to %d", places)
		}
		req.Speed = workbench.Slowest + workbench.Speed(place)
		req.announce("Speed %s.", templates.LifeBoard{}.Speeds()[place].Long)
	}
	err := cmp.Or(
		req.setSwitch("follow", &req.Follow, "Follow the pattern"),
		req.setSwitch("newborns", &req.Newborns, "Mark newborn cells"),
		req.setSwitch("why", &req.Why, "Show why"),
		req.setSwitch("folded", &req.Folded, ""),
	)
	if err != nil || req.r.Word("follow") != "on" {
		return err
	}
	cells, err := req.AnyCells(req.ctx)
	req.Reveal(req.Now().Counted(cells))
	return err
}

// setSwitch changes an option if its field is posted. One that has a key has a spoken
// name, since the key changes it far from its switch.
func (req *request) setSwitch(field string, option *bool, spokenName string) error {
	if !req.r.Has(field) {
		return nil
	}
	on, err := req.r.Switch(field)
	if err != nil {
		return err
	}
	*option = on
	if spokenName != "" {
		req.announce("%s: %s.", spokenName, req.r.Word(field))
	}
	return nil
}
