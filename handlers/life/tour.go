package life

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/cellar-games/cellar/games/life/tour"
	"github.com/cellar-games/cellar/handlers/web"
	"github.com/cellar-games/cellar/templates"
)

// The tour never opens the visitor's workbench, and stores nothing. Each request
// brings the whole attempt in its fields.

func readAttempt(r *web.Request) (tour.Attempt, error) {
	attempt, err := tour.Begin(cmp.Or(r.Word("lesson"), tour.Lessons()[0].Slug))
	if err != nil {
		return attempt, web.Refuse(http.StatusNotFound, "%v", err)
	}
	var generation int
	if r.Has("generation") {
		generation, err = r.Int("generation")
		if err != nil {
			return attempt, err
		}
	}
	attempt, err = attempt.Resume(cmp.Or(r.Word("cells"), attempt.Start()), generation)
	return attempt, web.Invalid(err)
}

func showTour(r *web.Request) error {
	attempt, err := readAttempt(r)
	if err != nil {
		return err
	}
	result, err := attempt.Run(r.Context())
	if err != nil {
		return err
	}
	page := r.Page(attempt.Lesson().Title+" · A tour of Life", "life")
	page.Description = "Learn Conway's Life by doing: the rules, still lifes, oscillators, the glider, a gun, and chaos from five cells."
	page.Styles = []string{"site/sheet.css", "life/picture.css", "life/why.css", "life/tour.css"}
	page.Scripts = []string{"life/tour.js", "site/address.js"}
	return r.Render("life-tour-page", templates.LifeTour{Page: page, Attempt: attempt, Result: result})
}

func actInTour(r *web.Request) error {
	attempt, err := readAttempt(r)
	if err != nil {
		return err
	}
	attempt, playing, err := applyTourAction(r, attempt)
	if err != nil {
		return err
	}
	if !r.FromScript() {
		return redirectToAttempt(r, attempt, playing)
	}
	result, err := attempt.Run(r.Context())
	if err != nil {
		return err
	}
	playing = playing && !result.Stuck && !attempt.Ended()
	return r.Render("life-tour-answer", templates.LifeTour{Attempt: attempt, Result: result, Playing: playing})
}

func applyTourAction(r *web.Request, attempt tour.Attempt) (_ tour.Attempt, playing bool, err error) {
	if r.Has("cell") {
		cell, err := parsePair("cell", r.Field("cell"))
		if err != nil {
			return attempt, false, err
		}
		attempt, err = attempt.Toggle(r.Context(), cell.X, cell.Y)
		return attempt, false, err
	}
	switch action := r.Word("do"); action {
	case "step":
		return attempt.Step(), false, nil
	case "play":
		return attempt.Stride(), true, nil
	case "frame":
		// A frame may have been queued behind a pause.
		if r.Word("playing") != "on" {
			return attempt, false, nil
		}
		return attempt.Stride(), true, nil
	case "pause":
		return attempt, false, nil
	case "answer":
		return attempt.Answer(), false, nil
	case "restart":
		attempt, err = tour.Begin(attempt.Lesson().Slug)
		return attempt, false, err
	default:
		return attempt, false, invalid(`the field "do" must be step, play, frame, pause, answer or restart, not %.40q`, action)
	}
}

// redirectToAttempt serves a page without script. That cannot show frames, so Play
// goes straight to its outcome.
func redirectToAttempt(r *web.Request, attempt tour.Attempt, playing bool) error {
	for playing && !attempt.Ended() {
		result, err := attempt.Run(r.Context())
		if err != nil {
			return err
		}
		if result.Done || result.Stuck {
			break
		}
		attempt = attempt.Stride()
	}
	query := url.Values{"lesson": {attempt.Lesson().Slug}, "cells": {attempt.Start()}, "generation": {strconv.Itoa(attempt.Generation())}}
	return r.Redirect("/life/tour?" + query.Encode())
}
