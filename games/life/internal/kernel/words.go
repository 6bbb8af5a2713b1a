package kernel

import "math/bits"

// runWords is the plain Go twin of runVectors.
func (m method) runWords(rows []uint64, live span, generations int, now, next *phase) {
	for range generations {
		live = span{max(live.first-2, 0), min(live.end, len(rows)-2)}
		busy := rows[min(live.first, live.end) : live.end+2]
		switch m {
		case conway:
			stepConway(busy)
		case counting:
			now.stepCounting(busy)
		case lookup:
			now.stepLookup(busy)
		}
		rows, now, next = rows[:len(rows)-2], next, now
	}
}

// add is 64 full adders side by side.
func add(a, b, c uint64) (sum, carry uint64) {
	return a ^ b ^ c, a&b | (a^b)&c
}

func stepConway(rows []uint64) {
	for i := range len(rows) - 2 {
		above, centre, below := rows[i], rows[i+1], rows[i+2]
		low, high := add(above, below, centre)
		ones, carry := add(low<<1, low>>1, above^below)
		// There are two or three neighbours if exactly one of these four pairs is present.
		west, east, middle := high<<1, high>>1, above&below
		onePair := (west | east | middle&carry) ^ (middle | carry | west&east)
		rows[i] = onePair & (ones | centre)
	}
}

func (p *phase) stepCounting(rows []uint64) {
	for i := range len(rows) - 2 {
		above, centre, below := rows[i], rows[i+1], rows[i+2]
		low, high := add(above, below, centre)
		ones, carry := add(low<<1, low>>1, above^below)
		pairs, quads := add(high<<1, high>>1, above&below)
		twos, fours, eights := pairs^carry, quads^pairs&carry, quads&pairs&carry
		term := func(m int) uint64 { return p.terms[m][0][0] ^ p.terms[m][1][0]&centre }
		belowFour := term(0) ^ ones&term(1) ^ twos&(term(2)^ones&term(3))
		fromFour := term(4) ^ ones&term(5) ^ twos&(term(6)^ones&term(7))
		rows[i] = belowFour ^ fours&fromFour ^ eights&term(8)
	}
}

func (p *phase) stepLookup(rows []uint64) {
	for i := range len(rows) - 2 {
		above, centre, below := rows[i], rows[i+1], rows[i+2]
		var row uint64
		occupied := above | centre | below
		for blocks := occupied | occupied>>1 | occupied>>2; blocks != 0; blocks &= blocks - 1 {
			left := bits.TrailingZeros64(blocks) % Side
			if p.table[above>>left&7|centre>>left&7<<3|below>>left&7<<6] {
				row |= 2 << left
			}
		}
		rows[i] = row
	}
}
