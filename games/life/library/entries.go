package library

var stillLifes = []Entry{
	{Slug: "block", Name: "Block", Kind: StillLife, Period: 1, apgcode: "xs4_33", About: "The commonest thing that a soup leaves behind."},
}

var oscillators = []Entry{
	{Slug: "blinker", Name: "Blinker", Kind: Oscillator, Period: 2, apgcode: "xp2_7", About: "Three cells in a row that turn back and forth."},
}

var spaceships = []Entry{
	{Slug: "glider", Name: "Glider", Kind: Spaceship, Period: 4, DX: 1, DY: 1, apgcode: "xq4_153", About: "The smallest spaceship."},
}

var guns = []Entry{
	{Slug: "gosper-glider-gun", Name: "Gosper glider gun", Kind: Gun, Period: 30, Discoverer: "Bill Gosper", Year: 1970, About: "The first proof that a pattern can grow for ever."},
}

var puffers, methuselahs, otherRules []Entry
