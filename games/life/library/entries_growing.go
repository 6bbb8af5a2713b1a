package library

var guns = []Entry{
	{
		Slug: "gosper-glider-gun", Name: "Gosper glider gun", Kind: Gun, Period: 30,
		Discoverer: "Bill Gosper", Year: 1970,
		About: "The first proof that a pattern can grow for ever. It won a prize of $50 from Conway.",
	},
	{
		Slug: "simkin-glider-gun", Name: "Simkin glider gun", Kind: Gun, Period: 120,
		Discoverer: "Michael Simkin", Year: 2015,
		About: "One burst circles among some blocks and sheds gliders. It has as few cells as Gosper's.",
	},
	{
		Slug: "new-gun", Name: "New gun", Kind: Gun, Period: 46,
		Discoverer: "Bill Gosper", Year: 1971,
		About: "Two twin bees shuttles meet at a corner, and their sparks become gliders.",
	},
	{
		Slug: "period-22-gun", Name: "Period-22 gun", Kind: Gun, Period: 22,
		Discoverer: "David Eppstein", Year: 2000,
		About: "Two copies of one oscillator strike gliders off each other.",
	},
	{
		Slug: "ak-94", Name: "AK-94", Kind: Gun, Period: 94,
		Discoverer: "Mike Playle", Year: 2013,
		About:   "Eaters fence in a reaction that would otherwise run wild.",
		aliases: "ak94",
	},
	{
		Slug: "b-52-bomber", Name: "B-52 bomber", Kind: Gun, Period: 104,
		Discoverer: "Noam Elkies", Year: 1996,
		About:   "Fires in two directions by turns, a glider every 52 generations.",
		aliases: "b52",
	},
	{
		Slug: "period-44-mwss-gun", Name: "Middleweight spaceship gun", Kind: Gun, Period: 44,
		Discoverer: "Dieter Leithner", Year: 1997,
		About:   "Makes whole spaceships directly, where most guns build them out of gliders.",
		aliases: "mwss",
	},
}

var puffers = []Entry{
	{
		Slug: "first-puffer", Name: "The first puffer", Kind: Puffer, Period: 128, DY: -64,
		Discoverer: "Bill Gosper", Year: 1971,
		About: "The first pattern seen to travel and leave a trail.",
	},
	{
		Slug: "puffer-train", Name: "Puffer train", Kind: Puffer, Period: 20, DY: -10,
		Discoverer: "Bill Gosper",
		About:      "Two ships escort an engine whose smoke boils for thousands of generations. The engine has period 20, and its debris 140.",
	},
	{
		Slug: "blinker-puffer", Name: "Blinker puffer", Kind: Puffer, Period: 8, DX: -4,
		Discoverer: "Robert Wainwright", Year: 1984,
		About: "Lays a tidy line of blinkers.",
	},
	{
		Slug: "pufferfish", Name: "Pufferfish", Kind: Puffer, Period: 12, DY: -6,
		Discoverer: "Richard Schank", Year: 2014,
		About: "Leaves pairs of blocks. It swam out of a symmetric soup.",
	},
	{
		Slug: "space-rake", Name: "Space rake", Kind: Puffer, Period: 20, DX: 10, rake: true,
		About: "A gun on the move: its exhaust is a stream of gliders.",
	},
	{
		Slug: "backrake", Name: "Backrake", Kind: Puffer, Period: 8, DY: -4, rake: true,
		Discoverer: "Jason Summers",
		About:      "Throws gliders over its shoulder as it flies.",
	},
	{
		Slug: "noahs-ark", Name: "Noah's ark", Kind: Puffer, Period: 96, DX: -8, DY: -8,
		Discoverer: "Charles Corderman", Year: 1971,
		About: "Two switch engines side by side, strewing a little of everything. They have period 96, and their debris 1,344.",
	},
	{
		Slug: "tubstretcher", Name: "Tubstretcher", Kind: Puffer, Period: 4, DX: -1, DY: -1,
		Discoverer: "Nicolay Beluchenko", Year: 2005,
		About: "Draws a tub out into a barge that never stops getting longer.",
	},
	{
		Slug: "ten-cell-growth", Name: "Ten-cell growth", Kind: Growth,
		Discoverer: "Paul Callahan", Year: 1997,
		About:   "No fewer cells can grow for ever. These become a switch engine that lays blocks.",
		aliases: "infinite",
	},
	{
		Slug: "one-row-growth", Name: "One-row growth", Kind: Growth,
		Discoverer: "Paul Callahan", Year: 1998,
		About:   "A single row of cells that launches two switch engines.",
		aliases: "infinite",
	},
	{
		Slug: "spacefiller", Name: "Spacefiller", Kind: Growth,
		Discoverer: "Tim Coe",
		About:      "Spreads four ways at once, and fills the plane with stripes.",
		aliases:    "max infinite quadratic",
	},
}

var methuselahs = []Entry{
	{
		Slug: "r-pentomino", Name: "R-pentomino", Kind: Methuselah, Lifespan: 1103,
		Discoverer: "John Conway",
		About:      "Five cells that end as 116, six gliders among them. The best first thing to try.",
	},
	{
		Slug: "acorn", Name: "Acorn", Kind: Methuselah, Lifespan: 5206,
		Discoverer: "Charles Corderman",
		About:      "Seven cells that grow into a tree of 633.",
	},
	{
		Slug: "diehard", Name: "Diehard", Kind: Methuselah, Lifespan: 130, Vanishes: true,
		About: "Struggles for a long while, then vanishes without a trace.",
	},
	{
		Slug: "b-heptomino", Name: "B-heptomino", Kind: Methuselah, Lifespan: 148,
		About: "A burst that lunges forward. Many puffers and guns are built on it.",
	},
	{
		Slug: "pi-heptomino", Name: "Pi-heptomino", Kind: Methuselah, Lifespan: 173,
		About: "An arch that appears in almost any soup, and opens like a flower.",
	},
	{
		Slug: "herschel", Name: "Herschel", Kind: Methuselah, Lifespan: 128,
		About: "The signal that runs along Life's tracks of still lifes, here with no track.",
	},
	{
		Slug: "thunderbird", Name: "Thunderbird", Kind: Methuselah, Lifespan: 243,
		About: "Two bars of three that spread a pair of wings.",
	},
	{
		Slug: "rabbits", Name: "Rabbits", Kind: Methuselah, Lifespan: 17331,
		Discoverer: "Andrew Trevorrow", Year: 1986,
		About: "Nine cells that multiply as their name suggests.",
	},
	{
		Slug: "lidka", Name: "Lidka", Kind: Methuselah, Lifespan: 29055,
		Discoverer: "Andrzej Okrasinski and David Bell", Year: 2005,
		About: "Thirteen cells with a very long story. Turn the speed up.",
	},
}
