package library

var otherRules = []Entry{
	{
		Slug: "highlife-replicator", Name: "HighLife replicator", Kind: Replicator, Period: 12,
		Discoverer: "Nathan Thompson", Year: 1994,
		About: "Becomes two of itself along a diagonal, again and again.",
	},
	{
		Slug: "highlife-bomber", Name: "Bomber", Kind: Spaceship, Period: 48, DX: -8, DY: -8,
		Discoverer: "Nathan Thompson",
		About:      "A blinker kills one copy of a replicator each time, so the other travels.",
		apgcode:    "xq48_07z8ca7zy1e531",
	},
	{
		Slug: "replicator-letter", Name: "Copying letter", Kind: Replicator, Period: 8,
		About: "Under this rule anything at all turns into eight copies of itself. Draw your own.",
	},
	{
		Slug: "day-and-night-spinner", Name: "Day & Night spinner", Kind: Oscillator, Period: 16,
		About:   "Six cells from a rule that treats life and death alike.",
		apgcode: "xp16_37",
	},
	{
		Slug: "seeds-moon", Name: "Moon", Kind: Spaceship, Period: 1, DY: 1,
		About:   "All its cells die at each step, and it is reborn one cell on: nothing can be faster.",
		apgcode: "xq1_69",
	},
	{
		Slug: "2x2-crawler", Name: "2x2 crawler", Kind: Spaceship, Period: 8, DX: 1, DY: 1,
		About:   "This rule's answer to the glider, at half the pace.",
		apgcode: "xq8_2je4",
	},
	{
		Slug: "morley-glider", Name: "Morley glider", Kind: Spaceship, Period: 7, DX: -1, DY: 1,
		About:   "Five cells that inch along a diagonal.",
		apgcode: "xq7_137",
		aliases: "jellyfish move",
	},
	{
		Slug: "just-friends-glider", Name: "Just Friends glider", Kind: Spaceship, Period: 6, DX: 1, DY: 1,
		About:   "A spaceship of only three cells, in a rule where the neighbours' places matter.",
		apgcode: "xq6_15",
	},
	{
		Slug: "tlife-t", Name: "Flying T", Kind: Spaceship, Period: 5, DX: -1,
		About:   "In Life this shape becomes four blinkers. Here it flies.",
		apgcode: "xq5_27",
		aliases: "tetromino",
	},
	{
		Slug: "ink-blot", Name: "Ink blot", Kind: Growth,
		About: "An R-pentomino where nothing dies: a stain that shoots out ladders.",
	},
	{
		Slug: "maze-seed", Name: "Maze seed", Kind: Growth,
		About:   "A few cells that build corridors without end.",
		aliases: "labyrinth",
	},
}
