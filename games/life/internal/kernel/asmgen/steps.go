package main

import "fmt"

// A method sets up its constants, and returns them with the code that makes
// four new rows. That code finds its phase at R8.
type method func(a *assembler) (constants []value, step func(above, centre, below value) value)

// stepper wraps a method in the loops of runWords: over generations, and over
// the rows that may be alive.
func (a *assembler) stepper(name string, m method) {
	constants, step := m(a)
	a.do("MOVQ rows+0(FP), DI")
	a.do("MOVQ count+8(FP), CX")
	a.do("MOVQ first+16(FP), BX")
	a.do("MOVQ end+24(FP), DX")
	a.do("MOVQ generations+32(FP), R10")
	a.do("MOVQ now+40(FP), R8")
	a.do("MOVQ next+48(FP), R9")
	a.do("XORL R11, R11")
	a.do("generation:")
	a.do("SUBQ $2, BX")
	a.do("CMOVQLT R11, BX")
	a.do("SUBQ $2, CX")
	a.do("CMPQ CX, DX")
	a.do("CMOVQLT CX, DX")
	a.do("MOVQ BX, AX")
	a.do("ANDQ $-4, AX")
	a.do("LEAQ (DI)(AX*8), SI")
	a.do("LEAQ (DI)(DX*8), AX")
	a.do("PCALIGN $32")
	a.do("vector:")
	a.do("VMOVDQU", step(a.load("(SI)"), a.load("8(SI)"), a.load("16(SI)")), "(SI)")
	a.do("done:")
	a.do("ADDQ $32, SI")
	a.do("CMPQ SI, AX")
	a.do("JCS vector")
	a.do("XCHGQ R8, R9")
	a.do("DECQ R10")
	a.do("JNE generation")
	a.hold(constants...)
	a.finish(name, 56)
}

// count adds up the neighbours as far as the lowest digit and four signals worth two each.
func (a *assembler) count(above, centre, below value) (ones, west, east, middle, carry value) {
	outer, middle := a.xor(above, below), a.and(above, below)
	low, high := a.xor(outer, centre), a.or(middle, a.and(outer, centre))
	lowWest, lowEast := a.shift(low, 1), a.shift(low, -1)
	sides := a.xor(lowWest, lowEast)
	carry = a.or(a.and(lowWest, lowEast), a.and(sides, outer))
	return a.xor(sides, outer), a.shift(high, 1), a.shift(high, -1), middle, carry
}

func conway(a *assembler) ([]value, func(above, centre, below value) value) {
	return nil, func(above, centre, below value) value {
		ones, west, east, middle, carry := a.count(above, centre, below)
		onePair := a.xor(
			a.or(a.or(west, east), a.and(middle, carry)),
			a.or(a.or(middle, carry), a.and(west, east)))
		return a.and(onePair, a.or(ones, centre))
	}
}

func counting(a *assembler) ([]value, func(above, centre, below value) value) {
	return nil, func(above, centre, below value) value {
		ones, west, east, middle, carry := a.count(above, centre, below)
		sides, bothSides := a.xor(west, east), a.and(west, east)
		inner, bothInner := a.xor(middle, carry), a.and(middle, carry)
		twos, eights := a.xor(sides, inner), a.and(bothSides, bothInner)
		fours := a.or(a.xor(bothSides, bothInner), a.and(sides, inner))

		// polynomial sums the terms from m on that use only the given digits.
		var polynomial func(m int, digits ...value) value
		polynomial = func(m int, digits ...value) value {
			if len(digits) == 0 {
				term := func(c int) value { return fmt.Sprintf("(phase_terms+%d)(R8)", 32*(2*m+c)) }
				return a.xor(a.and(centre, term(1)), term(0))
			}
			top := len(digits) - 1
			return a.xor(polynomial(m, digits[:top]...), a.and(digits[top], polynomial(m+1<<top, digits[:top]...)))
		}
		return a.xor(polynomial(0, ones, twos, fours), a.and(eights, polynomial(8)))
	}
}

// lookup works on one bit position of every byte at a time. The three cells
// above and the centre index four shuffle tables, west and east choose among
// them, and the three cells below pick a bit of the chosen byte.
func lookup(a *assembler) ([]value, func(above, centre, below value) value) {
	const everyByte = 0x0101010101010101
	three, fourth, powers := a.constant(7*everyByte), a.constant(8*everyByte), a.constant(0x8040201008040201)
	return []value{three, fourth, powers}, func(above, centre, below value) value {
		occupied := a.or(a.or(above, centre), below)
		a.do("VPTEST", occupied, occupied)
		a.do("JEQ done")
		rows := a.xor(three, three)
		west, here := a.shift(centre, 8), a.shift(centre, 7) // a blend reads each byte's top bit
		for bit := range 8 {
			east := a.shift(centre, 6-bit)
			index := a.or(a.and(a.shift(above, 1-bit), three), a.and(a.shift(centre, 3-bit), fourth))
			entry := func(table int) value {
				return a.op("VPSHUFB", index, a.load(fmt.Sprintf("(phase_shuffles+%d)(R8)", 32*table)))
			}
			chosen := a.op("VPBLENDVB", east,
				a.op("VPBLENDVB", west, entry(3), entry(2)),
				a.op("VPBLENDVB", west, entry(1), entry(0)))
			pick := a.op("VPSHUFB", a.and(a.shift(below, 1-bit), three), powers)
			// Averaging with 0 or 255 shifts a byte down and puts the new cell on top.
			rows = a.op("VPAVGB", a.op("VPCMPEQB", a.and(chosen, pick), pick), rows)
			west, here = here, east
		}
		return rows
	}
}
