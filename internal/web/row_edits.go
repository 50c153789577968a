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
	list, filter, edit, err := typedEdit(v)
	if err != nil {
		return err
	}
	result, editErr := v.analyst.Coverage.Triage(v.ctx(), filter, chosenRows(v), edit)
	if editErr != nil && !errors.Is(editErr, model.ErrNotFound) { // what has been taken down meanwhile is answered as gone
		return editErr
	}
	rows, err := readRow(v, list)
	if err != nil {
		return err
	} else if editErr != nil && rows != nil {
		return v.refuse("A colleague has changed this event meanwhile, so that was not saved. Load the list again.")
	}
	return v.render(http.StatusOK, "row", "", rowAnswer{rows, result.Undo.String()})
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
	rows, err := readRow(v, list)
	if err != nil {
		return err
	}
	return v.render(http.StatusOK, "row", "", rowAnswer{Rows: rows})
}

// readRow finds the row by its reports, because their event may have been decided or merged since.
func readRow(v *visit, list selection) (rows []row, err error) {
	page, filter := &mentionsPage{visit: v, selection: list}, list.Filter
	if filter.Hidden || filter.Shown.Reports == nil {
		return nil, nil
	}
	filter.Customer, filter.OwnFirst = v.value("customer"), true
	events, _, err := v.service.Coverage.Events(v.ctx(), filter, 0, eventsPerPage)
	if err != nil || len(events) == 0 {
		return nil, err
	}
	event := events[max(slices.IndexFunc(events, func(e coverage.Event) bool { return e.ID == v.value("row") }), 0)]
	page.Customers, err = v.service.Customers.Choices(v.ctx(), mostChoices)
	if err := cmp.Or(err, addExcerpts(v.ctx(), v, event)); err != nil {
		return nil, err
	}
	return []row{page.Row(0, event)}, nil
}
