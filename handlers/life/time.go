package life

import (
	"cmp"
	"math/big"
	"strings"
	"time"

	"github.com/cellar-games/cellar/games/life/workbench"
)

// quickRun is how long a post runs the rule itself, with the session locked,
// before it leaves the rest to a job.
const quickRun = 20 * time.Millisecond

// targetGeneration returns the generation that the universe is at, or is going to.
// Steps add to it, so that none is lost when they come faster than they run.
func (req *request) targetGeneration() *big.Int {
	if req.Job != nil && req.Job.Task == workbench.Running {
		return req.Job.Target
	}
	return req.Now().Generation
}

func step(req *request) error {
	by, err := req.countOrOne("by")
	if err != nil {
		return err
	}
	return req.goToGeneration(by.Add(by, req.targetGeneration()), false)
}

func back(req *request) error {
	by, err := req.countOrOne("by")
	if err != nil {
		return err
	}
	from := req.Now().Generation
	if req.Job != nil && req.Job.Back {
		from = req.targetGeneration()
	}
	return req.goToGeneration(by.Sub(from, by), false)
}

// goTo goes to a generation or, after + or -, by so many.
func goTo(req *request) error {
	text := req.r.Word("generation")
	unsigned, negative := strings.CutPrefix(text, "-")
	target, err := parseCount(unsigned)
	switch {
	case err != nil:
		return err
	case negative:
		target.Sub(req.Now().Generation, target)
	case strings.HasPrefix(text, "+"):
		target.Add(req.Now().Generation, target)
	}
	return req.goToGeneration(target, true)
}

// scrub goes to a notch of a slider that runs from one generation to another.
func scrub(req *request) error {
	first, errFirst := parseCount(req.r.Field("first"))
	last, errLast := parseCount(req.r.Field("last"))
	notch, errNotch := parseCount(req.r.Field("notch"))
	notches, errNotches := parseCount(req.r.Field("notches"))
	if err := cmp.Or(errFirst, errLast, errNotch, errNotches); err != nil {
		return err
	}
	if notches.Sign() == 0 {
		return nil
	}
	target := last.Sub(last, first)
	target.Mul(target, notch).Div(target, notches).Add(target, first)
	if edited, _ := req.Timeline(); target.Cmp(edited) < 0 {
		target = edited
	}
	return req.goToGeneration(target, false)
}

// goToGeneration goes there at once if that is quick, or else by a job.
// With reveal, the view then finds the pattern if it has lost it.
func (req *request) goToGeneration(target *big.Int, reveal bool) error {
	req.Playing = ""
	req.Dismiss()
	backwards := target.Cmp(req.Now().Generation) < 0
	if err := req.Approach(req.ctx, target); err != nil {
		return err
	}
	underWay := req.Job != nil
	req.Job = &workbench.Job{
		Task: workbench.Running, From: req.Now().Generation, Target: target,
		Back: backwards, Reveal: reveal, Beat: req.h.site.Now().Unix(),
	}
	if !underWay || target.Cmp(req.Now().Generation) == 0 {
		if err := req.runBriefly(); err != nil {
			return err
		}
	}
	return req.announceFigures("")
}

// runBriefly does the start of the bench's job, which is often all of it.
func (req *request) runBriefly() error {
	from, err := req.snapshot(req.ctx)
	if err != nil {
		return err
	}
	goal := req.jobGoal()
	goal.Within = quickRun
	progress, err := req.run(req.ctx, from, goal)
	if err != nil {
		return err
	}
	return req.applySegments(req.ctx, progress.Segments)
}

func stop(req *request) error {
	// A search for where the pattern settles stores nothing as it goes, so it must be asked.
	// A second Stop only asks again, since halting it would lose what it has reached.
	if job := req.Job; job != nil && job.Task == workbench.Settling && req.Selection == nil {
		job.Ending = true
		req.announce("Stopping.")
		return nil
	}
	req.Halt()
	return req.announceFigures("Stopped. ")
}
