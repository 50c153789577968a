package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"medya/internal/coverage"
	"medya/internal/model"
)

// The list's script posts here, and is answered with the one row as it is now. An answer without a row says that it has left the list.

type rowAnswer struct {
	Rows []row
	// Undo is what takes the edit back, if anything does.
	Undo string
}

func triageRow(v *visit) error {
	list, listErr := shownList(v)
	edit, editErr := typedTriage(v)
	if err := cmp.Or(listErr, editErr); err != nil {
		return err
	}
	result, err := v.analyst.Coverage.Triage(v.ctx(), list.Filter, chosenRows(v), edit)
	if err != nil && !errors.Is(err, model.ErrNotFound) { // what has been taken down meanwhile is answered as gone
		return err
	}
	return answerWithRow(v, list, result.Undo.String())
}

func undoRow(v *visit) error {
	if err := v.analyst.Coverage.Undo(v.ctx(), v.value("undo")); err != nil {
		return err
	}
	return showRow(v)
}

func showRow(v *visit) error {
	list, err := shownList(v)
	if err != nil {
		return err
	}
	return answerWithRow(v, list, "")
}

// answerWithRow finds the row by its reports, because their event may have been decided or merged since.
func answerWithRow(v *visit, list selection, undo string) (err error) {
	page, filter, answer := &mentionsPage{visit: v, selection: list}, list.Filter, rowAnswer{Undo: undo}
	if filter.Hidden || filter.Shown.Reports == nil {
		return v.render(http.StatusOK, "row", "", answer)
	}
	filter.Customer, filter.OwnFirst = v.value("customer"), true
	events, _, eventsErr := v.service.Coverage.Events(v.ctx(), filter, 0, eventsPerPage)
	page.Customers, err = v.service.Customers.Choices(v.ctx(), mostChoices)
	if at := max(slices.IndexFunc(events, func(e coverage.Event) bool { return e.ID == v.value("row") }), 0); at < len(events) {
		err = cmp.Or(err, addExcerpts(v.ctx(), v, events[at]))
		answer.Rows = []row{page.Row(0, events[at])}
	}
	if err := cmp.Or(eventsErr, err); err != nil {
		return err
	}
	return v.render(http.StatusOK, "row", "", answer)
}
