// Package notation reads and writes the files that Minesweeper programs share.
//
// A position is what a player sees, in JSMinesweeper's .mine text. A [Board]
// says where the mines are: as MBF bytes or their hex paste, as a game ID of
// Simon Tatham's Mines, or as a .mine file that shows every mine. [ReadBoard]
// tells these apart by their content.
package notation
