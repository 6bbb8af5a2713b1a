package minestable

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/cellar-games/cellar/games/mines"
	"github.com/cellar-games/cellar/games/mines/play"
)

// A record is a header, then from version 2 an extension, then the game's own
// record. Both are written field by field, so a change to either needs a new version.
// Version 3 adds Pauses, at the end of the extension.
const recordVersion = 3

type header struct {
	Version uint8
	Bits    uint8
	Hint    play.HintStep
}

const (
	firstBit = 1 << iota
	recordedBit
	oddsBit
	fairPracticeBit
)

type extension struct {
	Given   uint32
	History history
}

func (s *State) encode() ([]byte, error) {
	g := s.Game
	bits := bit(s.first, firstBit) | bit(g.Recorded, recordedBit) | bit(g.Odds, oddsBit) | bit(g.FairPractice, fairPracticeBit)
	record, err := binary.Append(nil, binary.LittleEndian, struct {
		header
		extension
	}{header{recordVersion, bits, g.Hint}, extension{uint32(g.Given), s.history}})
	return append(record, g.Encode()...), err
}

func bit(set bool, mask uint8) uint8 {
	if set {
		return mask
	}
	return 0
}

func decode(record []byte) (*State, error) {
	var head header
	size, err := binary.Decode(record, binary.LittleEndian, &head)
	if err != nil || head.Version < 1 || head.Version > recordVersion {
		return nil, errors.New("the record has no known version")
	}
	record = record[size:]

	rest := extension{History: history{Revision: 1}}
	if head.Version == 2 {
		noPauses := make([]byte, binary.Size(rest.History.Pauses))
		end := min(binary.Size(rest)-len(noPauses), len(record))
		record = slices.Concat(record[:end], noPauses, record[end:])
	}
	if head.Version >= 2 {
		size, err = binary.Decode(record, binary.LittleEndian, &rest)
		if err != nil {
			return nil, err
		}
		record = record[size:]
	}

	game, err := mines.Decode(record)
	if err != nil {
		return nil, err
	}
	if head.Version == 1 && game.Start != nil {
		game.Start = game.SafeStart() // version 1 could have its start on a mine
	}
	return &State{
		Game: &play.Game{
			Game: game, Hint: head.Hint, Given: int(rest.Given),
			Odds: head.Bits&oddsBit != 0, Recorded: head.Bits&recordedBit != 0, FairPractice: head.Bits&fairPracticeBit != 0,
		},
		first: head.Bits&firstBit != 0, history: rest.History,
	}, nil
}
