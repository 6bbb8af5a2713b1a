package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/cellar-games/cellar/internal/store"
)

type racesCommands struct {
	List   racesListCommand   `cmd:"" help:"List the newest races, with their ids and players."`
	Remove racesRemoveCommand `cmd:"" help:"Delete a race and its standings."`
}

type racesListCommand struct {
	Count int `default:"50" help:"How many to list."`
	storeFlags
	zoneFlags
}

func (l *racesListCommand) Run(ctx context.Context, con *console) error {
	if err := positive("count", l.Count); err != nil {
		return err
	}
	zone, err := l.zone()
	if err != nil {
		return err
	}
	return l.withStore(ctx, func(db *store.Store) error {
		races, err := db.NewestRaces(ctx, l.Count)
		if err != nil {
			return err
		}
		if len(races) == 0 {
			fmt.Fprintln(con.err, "There are no races.")
			return nil
		}
		table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "RACE\tMADE\tPLAYERS\tNICKNAMES")
		for _, race := range races {
			racers, err := db.Racers(ctx, race.ID)
			if err != nil {
				return err
			}
			made := time.UnixMilli(race.Made).In(zone).Format("2006-01-02 15:04")
			fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", race.ID, made, len(racers), quotedNicknames(racers))
		}
		return table.Flush()
	})
}

// quotedNicknames quotes each, so that none can send control codes to the terminal.
func quotedNicknames(racers []store.Racer) string {
	var quoted []string
	for _, racer := range racers {
		if racer.Nickname != "" {
			quoted = append(quoted, strconv.Quote(racer.Nickname))
		}
	}
	return strings.Join(quoted, " ")
}

type racesRemoveCommand struct {
	Race string `arg:"" help:"The race's id, or its address."`
	storeFlags
}

// raceInPath finds the id alone, or in the path of one of the race's pages.
var raceInPath = regexp.MustCompile(`(?:^|/races/)([a-z2-7]{16})(?:/|$)`)

func (r *racesRemoveCommand) Run(ctx context.Context, con *console) error {
	unknown := fmt.Errorf("there is no race %q to remove; cellar races list shows their ids", r.Race)
	address, err := url.Parse(r.Race)
	if err != nil {
		return unknown
	}
	match := raceInPath.FindStringSubmatch(address.Path)
	if match == nil {
		return unknown
	}
	return r.withStore(ctx, func(db *store.Store) error {
		err := db.RemoveRace(ctx, match[1])
		if errors.Is(err, store.ErrNotFound) {
			return unknown
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(con.err, "The race is removed. Its players keep their own games.")
		return nil
	})
}
