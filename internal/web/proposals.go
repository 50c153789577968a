package web

import (
	"context"
)

func readProposals(ctx context.Context, page *mentionsPage) (err error) {
	if page.Watch.ID != 0 && page.IsStaff {
		page.Proposals, err = page.analyst.Coverage.Proposals(ctx, page.Watch)
	}
	return err
}

// addException adds to a watch the exception that it proposed.
func addException(v *visit) error {
	w, err := v.watch(v.value("watch"))
	if err != nil {
		return err
	}
	_, err = v.analyst.Coverage.AcceptProposal(v.ctx(), w, v.value("phrase"))
	return toList(v, err, nil, "excepted")
}
