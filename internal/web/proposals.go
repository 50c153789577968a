package web

import "context"

func (s *site) readProposals(ctx context.Context, page *mentionsPage) (err error) {
	if page.Watch.ID != 0 && page.IsStaff {
		page.Proposals, err = page.analyst.Proposals(ctx, page.Watch)
	}
	return err
}

// except adds to a watch the exception that it proposed.
func (s *site) except(v *visit) error {
	w, err := v.watch(v.value("watch"))
	if err != nil {
		return err
	}
	_, err = v.analyst.AcceptProposal(v.ctx(), w, v.value("phrase"))
	return v.toList(err, nil, "excepted")
}
