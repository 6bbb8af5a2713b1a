package workbench

import "math/big"

// A Job is work that goes on after its request has been answered.
type Job struct {
	Task     Task     `json:"task"`
	From     *big.Int `json:"from"`               // the generation at which it began
	Target   *big.Int `json:"target,omitempty"`   // the generation to reach
	Searched *big.Int `json:"searched,omitempty"` // the generation that a search has looked up to
	Back     bool     `json:"back,omitempty"`     // it is replaying up to an earlier generation
	Reveal   bool     `json:"reveal,omitempty"`   // it ends by bringing the pattern into view
	Ending   bool     `json:"ending,omitempty"`   // it is to store what it has reached, and end
	Beat     int64    `json:"beat"`               // when a server last worked on it, in Unix seconds
}

// A Task is a kind of job.
type Task string

// The tasks. Their names are stored.
const (
	Running     Task = "run"
	Identifying Task = "identify"
	Settling    Task = "settle"
)
